import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { linkTo } from "../runtime/address";
import { redo, undo } from "../runtime/history";
import { summary } from "../runtime/project";

/** Typing has an undo of its own, and a dialog holds a draft of the state that it opened on. */
const HAS_OWN_UNDO =
  "textarea, input:not([type=checkbox], [type=radio], [type=range], [type=file]), dialog *";

function onKeyDown(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  const isTaken = event.target instanceof Element && event.target.matches(HAS_OWN_UNDO);
  if (!(event.ctrlKey || event.metaKey) || event.altKey || isTaken || !["z", "y"].includes(key)) return;
  event.preventDefault();
  void (key === "y" || event.shiftKey ? redo() : undo());
}

export function UndoButtons(): JSX.Element {
  useLayoutEffect(() => {
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
  const steps = [
    {
      verb: "Undo",
      line: summary.value?.undo,
      act: undo,
      arrow: "M6 3 2.5 6.5 6 10M3 6.5h7a3.5 3.5 0 0 1 0 7H8",
    },
    {
      verb: "Redo",
      line: summary.value?.redo,
      act: redo,
      arrow: "M10 3l3.5 3.5L10 10M13 6.5H6a3.5 3.5 0 0 0 0 7h2",
    },
  ];
  return (
    <div class="undo">
      {steps.map(({ verb, line, act, arrow }) => (
        <button
          key={verb}
          type="button"
          class="quiet small"
          aria-label={`${verb} the last change`}
          title={line ? `${verb}: ${line.description}` : `Nothing to ${verb.toLowerCase()}`}
          disabled={!line}
          onClick={act}
        >
          <svg viewBox="0 0 16 16" width="16" height="16" aria-hidden="true">
            <path d={arrow} fill="none" stroke="currentColor" stroke-width="1.5" />
          </svg>
        </button>
      ))}
      <a class="small" href={linkTo({ view: "corpus", part: "changes" })}>
        Changes
      </a>
    </div>
  );
}
