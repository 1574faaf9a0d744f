import "./audit.css";
import type { ComponentChildren, JSX } from "preact";
import type { FindingHead } from "../../engine/types";
import { setUndone } from "../../runtime/history";
import { attempt } from "../../runtime/notices";
import { change } from "../../runtime/project";

const STATUS = { accepted: "Accepted", dismissed: "Dismissed", overtaken: "Overtaken by another edit" };

interface Props {
  head: FindingHead;
  /** The share of such findings that are right, going by the corpus’s trial. */
  reliability?: number;
  /** What it is about, which stays on show once it is decided. */
  subject?: ComponentChildren;
  /** The buttons that accept it. */
  actions: ComponentChildren;
  children: ComponentChildren;
}

/** One thing to check. Once decided, it shrinks to its outcome and Undo. */
export function FindingCard({ head, reliability, subject, actions, children }: Props): JSX.Element {
  const { number, status, question, score, outcome } = head;
  const isOpen = status === "open";

  return (
    <li class={`card stack finding ${status}`}>
      <div class="row apart">
        <h2>{question}</h2>
        <span class="chip">{isOpen ? strength(score, reliability) : STATUS[status]}</span>
      </div>
      {subject}
      {isOpen && children}
      {status !== "overtaken" && (
        <div class="row">
          {isOpen ? actions : outcome && <p>{outcome}</p>}
          <button
            data-takes-focus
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

function strength(score: number, reliability?: number): string {
  if (reliability === undefined) return `Score ${Math.min(score, 0.99).toFixed(2)}`;
  const word = reliability >= 0.75 ? "Strong" : reliability >= 0.45 ? "Some" : "Slight";
  return `${word} doubt · right about ${Math.round(reliability * 10)} times in 10`;
}
