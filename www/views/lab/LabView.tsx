import type { JSX } from "preact";

export function LabView(): JSX.Element | null {
  return null;
}
