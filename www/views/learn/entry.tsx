import type { JSX } from "preact";

export function SyntheticSample(): JSX.Element | null {
  return null;
}

export function Tour(): JSX.Element | null {
  return null;
}
