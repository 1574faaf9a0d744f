/** The likely authors of a file's texts, and of the corpus's records without authors. */
import type { JSX } from "preact";
import type { AskedText } from "../../engine/types";
import { summary } from "../../runtime/project";
import { type Column, DataTable } from "../../ui/DataTable";
import { counted } from "../../ui/format";
import { AuthorLink } from "../../ui/links";
import { CAVEAT_TITLES } from "./caveats";
import { SHARE_OF_FIT, SIMILARITY } from "./columns";
import { LongAnswer } from "./LongAnswer";
import {
  type AttributedText,
  askedFiles,
  authorsOfFiles,
  authorsOfUnsigned,
  criterion,
  fileNames,
} from "./state";

/** More records than this are ranked only on request. */
const RANKED_UNASKED = 500;
const SHOWN_AUTHORS = 3;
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
  const scale = criterion.value === "style" ? SIMILARITY : SHARE_OF_FIT;
  const places = texts.reduce((most, row) => Math.max(most, row.authors.length), 0);
  const savedPlace = (_: unknown, place: number): Column<AttributedText>[] => [
    { title: `Author ${place + 1}`, value: (row) => row.authors[place]?.[0].name, show: false },
    {
      title: `${scale.title} ${place + 1}`,
      value: (row) => row.authors[place]?.[1].toPrecision(4),
      show: false,
    },
  ];
  const columns: Column<AttributedText>[] = [
    { title: "Id", value: (row) => row.text.id, show: false },
    {
      title: "Text",
      value: (row) => heading(row.text),
      show: ({ text, caveat }) => (
        <>
          <div>{heading(text)}</div>
          <div class="row small muted">
            {text.id}
            {caveat && <span class="chip ask-caveat">{CAVEAT_TITLES[caveat]}</span>}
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
    {
      title: `Best fits (${scale.title.toLowerCase()})`,
      show: (row) =>
        row.authors.slice(0, SHOWN_AUTHORS).map(([author, score]) => (
          <div key={author.id}>
            <AuthorLink author={author} /> <span class="small muted">{scale.format(score)}</span>
          </div>
        )),
    },
    { title: "Caveat", value: (row) => row.caveat && CAVEAT_TITLES[row.caveat], show: false },
    ...Array.from({ length: places }, savedPlace).flat(),
  ];
  return (
    <>
      <p class="small muted">
        Judged by {criterion.value === "style" ? "style" : "subject and wording"}. A good fit does not show
        that someone wrote a text.
        {criterion.value === "subject" && " For long texts by one writer each, style is the better test."}
      </p>
      <DataTable name={name} rows={texts} columns={columns} />
    </>
  );
}
