import type { JSX } from "preact";

export function AskView(): JSX.Element | null {
  return null;
}
