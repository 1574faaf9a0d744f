import type { JSX } from "preact";

export function NamesSection(): JSX.Element | null {
  return null;
}
