import type { JSX } from "preact";

export function NearestAuthors(_props: { author: number }): JSX.Element | null {
  return null;
}
