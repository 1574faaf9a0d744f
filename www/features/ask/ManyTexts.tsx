/** The likely authors of a file's texts, and of the corpus's records without authors. */
import type { JSX } from "preact";
import type { AskedText } from "../../engine/types";
import { summary } from "../../runtime/project";
import { type Column, DataTable } from "../../ui/DataTable";
import { counted } from "../../ui/format";
import { LongAnswer } from "./LongAnswer";
import { shortlistColumns } from "./shortlists";
import {
  type AttributedText,
  askedFiles,
  authorsOfFiles,
  authorsOfUnsigned,
  criterion,
  fileNames,
} from "./state";
import { CRITERIA } from "./verdicts";

/** More records than this are ranked only on request. */
const RANKED_UNASKED = 500;
const OPENING_LENGTH = 90;

interface Props {
  onOpen: (text: AskedText) => void;
}

export function ManyTexts({ onOpen }: Props): JSX.Element {
  const files = askedFiles.value;
  const unsigned = summary.value?.unsignedTexts ?? 0;
  return (
    <>
      {files && (
        <div class="stack">
          <div class="row">
            <h2>Texts of {fileNames(files)}</h2>
            <button
              type="button"
              class="quiet small"
              onClick={() => {
                askedFiles.value = undefined;
              }}
            >
              Put away
            </button>
          </div>
          <LongAnswer question={authorsOfFiles} args={[criterion.value, files]}>
            {(texts) => <TextTable name="Authors for the file's texts" texts={texts} onOpen={onOpen} />}
          </LongAnswer>
        </div>
      )}
      {unsigned > 0 && (
        <div class="stack">
          <h2>{counted(unsigned, "text")} of the corpus without authors</h2>
          <LongAnswer question={authorsOfUnsigned} args={[criterion.value]} waits={unsigned > RANKED_UNASKED}>
            {(texts) => <TextTable name="Authors for unsigned records" texts={texts} onOpen={onOpen} />}
          </LongAnswer>
        </div>
      )}
    </>
  );
}

function heading({ title, text }: AskedText): string {
  return title || (text.length > OPENING_LENGTH ? `${text.slice(0, OPENING_LENGTH)}…` : text);
}

function TextTable({ name, texts, onOpen }: Props & { name: string; texts: AttributedText[] }): JSX.Element {
  const columns: Column<AttributedText>[] = [
    { title: "Id", value: (row) => row.text.id, show: false },
    {
      title: "Text",
      value: (row) => heading(row.text),
      show: ({ text }) => (
        <>
          <div>{heading(text)}</div>
          <div class="row small muted">
            {text.id}
            <button
              type="button"
              class="quiet small"
              aria-label={`Show why: ${text.id}`}
              onClick={() => onOpen(text)}
            >
              Show why
            </button>
          </div>
        </>
      ),
    },
    ...shortlistColumns(criterion.value, texts),
  ];
  return (
    <>
      <p class="small muted">
        Judged by {criterion.value === "delta" ? CRITERIA.delta : CRITERIA[criterion.value].toLowerCase()}.
        “Show why” gives the evidence, and how often such a verdict was right.
        {criterion.value === "subject" && " For long texts by one writer each, style is the better test."}
      </p>
      <DataTable name={name} rows={texts} columns={columns} />
    </>
  );
}
