import type { ComponentChildren, JSX } from "preact";

interface Props {
  /** Plain text, one formula a line. */
  formula: string;
  children: ComponentChildren;
}

/** The idea and the formula behind a view, folded away. */
export function HowItWorks({ formula, children }: Props): JSX.Element {
  return (
    <details class="how">
      <summary>How this works</summary>
      <div class="stack">
        {children}
        <p class="formula">{formula}</p>
      </div>
    </details>
  );
}
