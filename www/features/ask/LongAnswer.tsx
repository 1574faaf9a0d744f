import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { LongQuestion } from "./state";

interface Props<Args extends unknown[], T> {
  question: LongQuestion<Args, T>;
  args: Args;
  /** Whether to wait for a click, for work that the user has not asked for and that takes long. */
  waits?: boolean;
  /** The label of the button that starts it. */
  action?: string;
  children: (answer: T) => ComponentChildren;
}

/** Starts a long question, and shows its answer. */
export function LongAnswer<Args extends unknown[], T>({
  question,
  args,
  waits,
  action = "Rank them",
  children,
}: Props<Args, T>): JSX.Element {
  const answer = question.answer(args);
  useEffect(() => {
    if (answer === undefined && !waits) void question.start(args);
  }, question.key(args));
  if (answer !== undefined) return <>{children(answer)}</>;
  if (question.kind.isRunning) return <p class="muted waiting">{question.kind.label}…</p>;
  return (
    <p>
      <button type="button" onClick={() => question.start(args)}>
        {action}
      </button>
    </p>
  );
}
