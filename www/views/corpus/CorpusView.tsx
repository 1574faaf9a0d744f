import type { JSX } from "preact";

export function CorpusView(): JSX.Element | null {
  return null;
}
