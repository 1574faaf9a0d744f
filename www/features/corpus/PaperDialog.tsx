/** Adding, correcting and removing one paper. */
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { PaperDraft } from "../../engine/types";
import { navigate } from "../../runtime/address";
import { attempt } from "../../runtime/notices";
import { ask, change } from "../../runtime/project";
import { Dialog } from "../../ui/Dialog";
import { Field, NumberField, TextField } from "../../ui/fields";

const BLANK: PaperDraft = { title: "", authors: [], year: undefined, text: "" };

export function AddPaper(): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="small" onClick={() => setOpen(true)}>
        Add a paper
      </button>
      {isOpen && (
        <PaperDialog
          title="Add a paper"
          start={BLANK}
          save={(draft) => change("addPaper", draft)}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}

export function PaperActions({ paper }: { paper: number }): JSX.Element {
  const [start, setStart] = useState<PaperDraft>();
  const remove = async (): Promise<void> => {
    await change("removePaper", paper);
    navigate({ paper: undefined });
  };
  return (
    <div class="row">
      <button
        type="button"
        class="small"
        onClick={() => attempt(async () => setStart(await ask("paperDraft", paper)))}
      >
        Edit paper
      </button>
      <button type="button" class="quiet small" onClick={() => attempt(remove)}>
        Remove paper
      </button>
      {start && (
        <PaperDialog
          title="Edit the paper"
          start={start}
          save={(draft) => change("correctPaper", paper, draft)}
          onClose={() => setStart(undefined)}
        />
      )}
    </div>
  );
}

interface Props {
  title: string;
  start: PaperDraft;
  save: (draft: PaperDraft) => Promise<unknown>;
  onClose: () => void;
}

function PaperDialog({ title, start, save, onClose }: Props): JSX.Element {
  const [draft, setDraft] = useState(start);
  const update = (changes: Partial<PaperDraft>): void => setDraft((old) => ({ ...old, ...changes }));
  const lines = (
    label: string,
    rows: number,
    value: string,
    onInput: (text: string) => void,
  ): JSX.Element => (
    <Field label={label}>
      {(attributes) => (
        <textarea
          {...attributes}
          rows={rows}
          value={value}
          onInput={(event) => onInput(event.currentTarget.value)}
        />
      )}
    </Field>
  );
  return (
    <Dialog title={title} onClose={onClose}>
      <form class="stack" onSubmit={() => attempt(() => save(draft).then(onClose))}>
        <TextField label="Title" value={draft.title} onChange={(text) => update({ title: text })} />
        {lines("Authors, one a line", 4, draft.authors.join("\n"), (text) =>
          update({ authors: text.split("\n") }),
        )}
        <NumberField
          label="Year"
          placeholder="unknown"
          min={-3000}
          max={3000}
          value={draft.year}
          onChange={(year) => update({ year })}
        />
        {draft.text === undefined ? (
          <p class="small muted">The text is too long to edit here, or was left out of this page.</p>
        ) : (
          lines("Abstract or text", 8, draft.text, (text) => update({ text }))
        )}
        <div>
          <button type="submit" class="primary">
            Save the paper
          </button>
        </div>
      </form>
    </Dialog>
  );
}
