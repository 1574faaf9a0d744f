import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ThesaurusReceipt } from "../../engine/types";
import { FileButton } from "../../ui/FileButton";
import { counted } from "../../ui/format";
import { loadThesaurus, saveThesaurus } from "./state";

export function Thesaurus(): JSX.Element {
  const [receipt, setReceipt] = useState<ThesaurusReceipt>();
  return (
    <section class="card stack">
      <h2>VOSviewer thesaurus</h2>
      <p class="small muted">
        A table with the columns “label” and “replace by”. It holds merges, but cannot hold splits.
      </p>
      <div class="row">
        <FileButton
          label="Load a thesaurus"
          onFiles={async ([file]) => setReceipt(file && (await loadThesaurus(file)))}
        />
        <button type="button" onClick={saveThesaurus}>
          Save as thesaurus
        </button>
      </div>
      <div aria-live="polite">{receipt && <p class="note small">{account(receipt)}</p>}</div>
    </section>
  );
}

function account({ rows, changed, unknown, unknownExamples }: ThesaurusReceipt): string {
  const done = `Read ${counted(rows, "label")}, and changed ${counted(changed, "name")}.`;
  const examples = unknownExamples.map((label) => `“${label}”`).join(", ");
  return unknown > 0
    ? `${done} ${counted(unknown, "label")} matched nobody, or several people: ${examples}${unknown > unknownExamples.length ? "…" : "."}`
    : done;
}
