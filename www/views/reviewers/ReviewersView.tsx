import type { JSX } from "preact";

export function ReviewersView(): JSX.Element | null {
  return null;
}
