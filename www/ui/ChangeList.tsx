import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { setUndone } from "../runtime/history";
import { useAnswer } from "../runtime/useAnswer";

/** Everything that the user has changed, in any view, the latest first. */
export function ChangeList({ pageSize = 25 }: { pageSize?: number }): JSX.Element {
  const [count, setCount] = useState(pageSize);
  const changes = useAnswer("changes", [count + 1], { keepPrevious: true }).value;
  return (
    <section class="card stack">
      <h2>Your changes</h2>
      <p class="small muted">
        {changes?.length === 0
          ? "None yet."
          : "Ctrl+Z undoes the latest, and Ctrl+Shift+Z redoes it. The list is saved with the project."}
      </p>
      <ul class="plain stack changes" aria-label="Changes">
        {changes?.slice(0, count).map(({ number, description, isUndone }) => {
          const verb = isUndone ? "Redo" : "Undo";
          return (
            <li key={number}>
              {isUndone ? (
                <del class="small muted">{description}</del>
              ) : (
                <span class="small">{description}</span>
              )}
              <button
                type="button"
                class="quiet small"
                aria-label={`${verb}: ${description}`}
                onClick={() => setUndone(number, !isUndone)}
              >
                {verb}
              </button>
            </li>
          );
        })}
      </ul>
      {changes && changes.length > count && (
        <div>
          <button type="button" class="small" onClick={() => setCount(count * 3)}>
            Show more
          </button>
        </div>
      )}
    </section>
  );
}
