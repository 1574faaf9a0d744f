import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import type { PairMark } from "../../engine/types";
import { notify } from "../../runtime/notices";
import { Field, SelectField } from "../../ui/fields";
import { type Roster, titleOf } from "./roster";
import { edit } from "./state";

const SUGGESTED = 30;

const MARKS = {
  "has a conflict": { kind: "forbidden" },
  "must review it": { kind: "forced" },
  "is eager": { kind: "bid", value: 1 },
  "is willing": { kind: "bid", value: 0.5 },
  "is reluctant": { kind: "bid", value: -0.5 },
  "is unwilling": { kind: "bid", value: -1 },
} satisfies Record<string, PairMark>;

type Relation = keyof typeof MARKS;
type Choice = [id: number, label: string];

/** Declares a conflict, a forced pair or a bid by hand. */
export function PairForm({ roster }: { roster: Roster }): JSX.Element {
  const [paper, setPaper] = useState("");
  const [name, setName] = useState("");
  const [relation, setRelation] = useState<Relation>("has a conflict");
  const papers = [...roster.submissions.keys()].map((id): Choice => [id, titleOf(roster, id)]);
  const names = [...roster.reviewers.values()].map((reviewer): Choice => [reviewer.id, reviewer.name]);

  async function add(): Promise<void> {
    const bySourceId = [...roster.submissions.values()].find(({ sourceId }) => sourceId === paper.trim());
    const [submission, reviewer] = [bySourceId?.id ?? chosen(papers, paper), chosen(names, name)];
    if (submission === undefined)
      notify(`“${paper}” does not name one submission. Pick it from the list.`, "error");
    else if (reviewer === undefined)
      notify(`“${name}” does not name one reviewer. Pick them from the list.`, "error");
    else if (await edit({ kind: "mark", submission, reviewer, mark: MARKS[relation] })) setName("");
  }

  return (
    <form class="row review-form" onSubmit={add}>
      <Picker label="Submission" choices={papers} typed={paper} onType={setPaper} />
      <Picker label="Reviewer" choices={names} typed={name} onType={setName} />
      <SelectField
        label="This reviewer"
        value={relation}
        onChange={setRelation}
        options={(Object.keys(MARKS) as Relation[]).map((key) => [key, key])}
      />
      <button type="submit">Add pair</button>
    </form>
  );
}

function matching(choices: Choice[], typed: string): Choice[] {
  const wanted = typed.trim().toLowerCase();
  return choices.filter(([, label]) => label.toLowerCase().includes(wanted));
}

/** The choice that was typed in full, or the only one that fits. */
function chosen(choices: Choice[], typed: string): number | undefined {
  const fitting = matching(choices, typed);
  return (fitting.length === 1 ? fitting[0] : fitting.find(([, label]) => label === typed.trim()))?.[0];
}

interface PickerProps {
  label: string;
  choices: Choice[];
  typed: string;
  onType: (typed: string) => void;
}

function Picker({ label, choices, typed, onType }: PickerProps): JSX.Element {
  const list = useId();
  return (
    <Field label={label}>
      {(attributes) => (
        <>
          <input
            {...attributes}
            list={list}
            required
            autocomplete="off"
            value={typed}
            onInput={(event) => onType(event.currentTarget.value)}
          />
          <datalist id={list}>
            {matching(choices, typed)
              .slice(0, SUGGESTED)
              .map(([id, text]) => (
                <option key={id} value={text} />
              ))}
          </datalist>
        </>
      )}
    </Field>
  );
}
