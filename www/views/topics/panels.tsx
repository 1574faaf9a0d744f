import type { JSX } from "preact";

export function AuthorTopics(_props: { author: number }): JSX.Element | null {
  return null;
}

export function PaperTopics(_props: { paper: number; text: string }): JSX.Element | null {
  return null;
}
