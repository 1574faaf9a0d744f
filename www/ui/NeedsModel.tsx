import type { ComponentChildren, JSX } from "preact";
import type { Model } from "../engine/types";
import { isTrained } from "../runtime/project";
import { train } from "../runtime/training";
import { running } from "../runtime/work";

const NAMES: Record<Model, string> = { ranking: "ranking", match: "match", topics: "topic" };

/** Its children once the model is trained; until then, what is being waited for. */
export function NeedsModel({ model, children }: { model: Model; children: ComponentChildren }): JSX.Element {
  if (isTrained(model)) return <>{children}</>;
  if (running.value.length > 0)
    return <p class="note">This appears when the {NAMES[model]} model is ready.</p>;
  return (
    <p class="note row">
      This needs the {NAMES[model]} model.
      <button type="button" onClick={train}>
        Train it
      </button>
    </p>
  );
}
