import type { ComponentChildren, JSX } from "preact";
import type { Asked } from "../runtime/useAnswer";

interface Props<T> {
  asked: Asked<T>;
  children: (value: T) => ComponentChildren;
}

/** An answer from the owner once it is there, or the reason why there is none. */
export function Answered<T>({ asked, children }: Props<T>): JSX.Element {
  if (asked.error) return <p class="note warning">{asked.error}</p>;
  if (asked.value === undefined) return <p class="muted waiting">Working…</p>;
  return <>{children(asked.value)}</>;
}
