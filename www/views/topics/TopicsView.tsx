import type { JSX } from "preact";

export function TopicsView(): JSX.Element | null {
  return null;
}
