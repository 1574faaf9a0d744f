import type { JSX } from "preact";

export function LearnView(): JSX.Element | null {
  return null;
}
