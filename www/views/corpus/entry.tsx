import type { JSX } from "preact";

export function OtherSources(): JSX.Element | null {
  return null;
}

export function ImportPrompts(): JSX.Element | null {
  return null;
}
