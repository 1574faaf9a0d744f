import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { FrontMatter } from "../../engine/types";
import type { DocumentsQuestion } from "../../runtime/files/questions";
import { Dialog } from "../../ui/Dialog";
import { CheckField, Field, NumberField, TextField } from "../../ui/fields";
import { counted } from "../../ui/format";

/** What was taken from each document's first page. Those that lack an author come first. */
export function DocumentsDialog({ documents: found, answer }: DocumentsQuestion): JSX.Element {
  const [documents, setDocuments] = useState(found);
  const [abstractsOnly, setAbstractsOnly] = useState(false);
  const isUnsigned = (place: number): number => Number(found[place]?.authors.length === 0);
  const order = [...found.keys()].sort((one, other) => isUnsigned(other) - isUnsigned(one));
  const confirm = (): void =>
    answer(documents === found && !abstractsOnly ? undefined : { documents, abstractsOnly });
  return (
    <Dialog title="Check the documents" onClose={confirm}>
      <form class="stack documents" onSubmit={confirm}>
        <p>Titles, authors and abstracts were taken from the first pages. Correct any that are wrong.</p>
        <div class="document-list">
          {order.map((place) => (
            <DocumentFields
              key={place}
              isOpen={found.length === 1}
              value={documents[place] as FrontMatter}
              onChange={(document) => setDocuments(documents.with(place, document))}
            />
          ))}
        </div>
        {documents.some((document) => document.summary) && (
          <CheckField
            label="Keep only the abstracts"
            hint="Best beside papers that have only an abstract. Judging style needs the whole text."
            value={abstractsOnly}
            onChange={setAbstractsOnly}
          />
        )}
        <div class="row">
          <button type="submit" class="primary">
            Use {counted(documents.length, "document")}
          </button>
        </div>
      </form>
    </Dialog>
  );
}

interface FieldsProps {
  isOpen: boolean;
  value: FrontMatter;
  onChange: (value: FrontMatter) => void;
}

function DocumentFields({ isOpen: startsOpen, value, onChange }: FieldsProps): JSX.Element {
  const [isOpen, setOpen] = useState(startsOpen);
  const { file, title, authors, year, doi, summary, opening } = value;
  const update = (changes: Partial<FrontMatter>): void => onChange({ ...value, ...changes });
  const [byline, setByline] = useState(authors.join("; "));
  return (
    <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <strong>{title}</strong>
        <span>{byline || <em>No authors found</em>}</span>
        <small class="muted">{[file, year, !summary && "no abstract"].filter(Boolean).join(" · ")}</small>
      </summary>
      {isOpen && (
        <div class="stack">
          <TextField label="Title" value={title} onChange={(title) => update({ title })} />
          <TextField
            label="Authors"
            hint="With semicolons between them."
            value={byline}
            onChange={(text) => {
              setByline(text);
              update({ authors: text.split(";") });
            }}
          />
          <div class="row">
            <NumberField
              label="Year"
              placeholder="unknown"
              min={-3000}
              max={2200}
              value={year}
              onChange={(year) => update({ year })}
            />
            <TextField label="DOI" value={doi ?? ""} onChange={(doi) => update({ doi })} />
          </div>
          <Field label="Abstract">
            {(attributes) => (
              <textarea
                {...attributes}
                rows={5}
                value={summary}
                onInput={(event) => update({ summary: event.currentTarget.value })}
              />
            )}
          </Field>
          {opening && <p class="small muted clamped">The text goes on: {opening}…</p>}
        </div>
      )}
    </details>
  );
}
