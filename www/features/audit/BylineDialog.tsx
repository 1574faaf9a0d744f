import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { BylineFinding } from "../../engine/types";
import { attempt } from "../../runtime/notices";
import { change } from "../../runtime/project";
import { Dialog } from "../../ui/Dialog";
import { Field } from "../../ui/fields";
import { TickList } from "../../ui/TickList";

export function BylineDialog({
  finding,
  onClose,
}: {
  finding: BylineFinding;
  onClose: () => void;
}): JSX.Element {
  const { head, paper, doubted } = finding;
  const [wrong, setWrong] = useState(doubted);
  const [missing, setMissing] = useState("");
  const accept = () =>
    attempt(async () => {
      await change("acceptByline", head.number, [...wrong], missing.split(/[\n;]/));
      onClose();
    });
  return (
    <Dialog title="Correct the byline" onClose={onClose}>
      <p>{paper.title}</p>
      <TickList legend="Names to remove" items={paper.authors} ticked={wrong} onChange={setWrong}>
        {(author) => author.name}
      </TickList>
      <Field
        label="Names to add"
        hint="One a line. A name that the corpus already has is taken for that person."
      >
        {(attributes) => (
          <textarea
            {...attributes}
            rows={3}
            value={missing}
            onInput={(event) => setMissing(event.currentTarget.value)}
          />
        )}
      </Field>
      <div class="row">
        <button type="button" class="primary" onClick={accept}>
          Accept with these changes
        </button>
      </div>
    </Dialog>
  );
}
