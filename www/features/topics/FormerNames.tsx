import type { JSX } from "preact";
import { attempt } from "../../runtime/notices";
import { change } from "../../runtime/project";
import { useAnswer } from "../../runtime/useAnswer";

/** The names that the user gave to topics of which the present model has no successor. */
export function FormerNames(): JSX.Element | null {
  const former = useAnswer("formerTopics", []).value;
  if (!former?.length) return null;
  return (
    <section class="card stack">
      <h2>Names without a topic</h2>
      <p class="small muted">
        No topic is now like the ones that had these names. Give a name to another topic, or leave it here: it
        returns if its topic does.
      </p>
      <ul class="plain stack changes">
        {former.map(({ name, words }) => (
          <li key={name}>
            <span>
              <strong>{name}</strong> <span class="small muted">{words.join(", ")}</span>
            </span>
            <button
              type="button"
              class="quiet small"
              aria-label={`Drop the name ${name}`}
              onClick={() => attempt(() => change("forgetTopicName", name))}
            >
              Drop
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
