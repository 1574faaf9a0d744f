import type { JSX } from "preact";

export function MiniMap(_props: {
  label: string;
  near: { author: number; weight: number }[];
}): JSX.Element | null {
  return null;
}
