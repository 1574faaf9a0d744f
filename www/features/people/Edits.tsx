import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { attempt } from "../../runtime/notices";
import { change } from "../../runtime/project";
import { useAnswer } from "../../runtime/useAnswer";
import { ShowMore } from "../../ui/ShowMore";

export function Edits(): JSX.Element {
  const edits = useAnswer("nameEdits", []).value ?? [];
  const [count, setCount] = useState(5);
  return (
    <section class="card stack">
      <h2>Your changes</h2>
      {edits.length === 0 && <p class="muted">None yet.</p>}
      <ul class="plain stack edits" aria-label="Changes to names" aria-live="polite">
        {edits.slice(0, count).map(({ number, description }) => (
          <li key={number}>
            <span class="small">{description}</span>
            <button
              type="button"
              class="quiet small"
              aria-label={`Undo: ${description}`}
              onClick={() => attempt(() => change("undoNameEdit", number))}
            >
              Undo
            </button>
          </li>
        ))}
      </ul>
      <ShowMore shown={count} all={edits.length} onShow={setCount} />
    </section>
  );
}
