import "./audit.css";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { FindingHead } from "../../engine/types";
import { setUndone } from "../../runtime/history";
import { attempt } from "../../runtime/notices";
import { change } from "../../runtime/project";

const STATUS = { accepted: "Accepted", dismissed: "Dismissed", overtaken: "Overtaken by another edit" };

interface Props {
  head: FindingHead;
  /** What it is about, which stays on show once it is decided. */
  subject?: ComponentChildren;
  /** The buttons that accept it. */
  actions: ComponentChildren;
  children: ComponentChildren;
}

/** One thing to check. Once decided, it shrinks to its outcome and Undo. */
export function FindingCard({ head, subject, actions, children }: Props): JSX.Element {
  const { number, status, question, score, outcome } = head;
  const isOpen = status === "open";
  const toggle = useRef<HTMLButtonElement>(null);
  const wasUsed = useRef(false);
  // The button that accepted it is gone, and the keyboard would start again from the top.
  useEffect(() => {
    if (wasUsed.current && document.activeElement === document.body) toggle.current?.focus();
    wasUsed.current = false;
  }, [status]);

  return (
    <li
      class={`card stack finding ${status}`}
      onFocusIn={() => {
        wasUsed.current = true;
      }}
    >
      <div class="row apart">
        <h2>{question}</h2>
        <span class="chip">{isOpen ? strength(score) : STATUS[status]}</span>
      </div>
      {subject}
      {isOpen && children}
      {status !== "overtaken" && (
        <div class="row">
          {isOpen ? actions : outcome && <p>{outcome}</p>}
          <button
            ref={toggle}
            type="button"
            class="quiet"
            disabled={!isOpen && head.entry === undefined}
            onClick={() =>
              head.entry === undefined
                ? attempt(() => change("dismissFinding", number))
                : setUndone(head.entry, true)
            }
          >
            {isOpen ? "Dismiss" : "Undo"}
          </button>
        </div>
      )}
    </li>
  );
}

function strength(score: number): string {
  const word = score >= 0.7 ? "Strong" : score >= 0.3 ? "Some" : "Slight";
  return `${word} doubt · ${Math.min(score, 0.99).toFixed(2)}`;
}
