import type { JSX } from "preact";
import type { PhraseUse, PhraseUser } from "../../engine/types";
import { useAnswer } from "../../runtime/useAnswer";
import { Answered } from "../../ui/Answered";
import { type Column, DataTable } from "../../ui/DataTable";
import { Field } from "../../ui/fields";
import { counted, whole } from "../../ui/format";
import { HowItWorks } from "../../ui/HowItWorks";
import { BesideMap } from "./BesideMap";
import { AuthorWithReasons, RANK } from "./columns";
import { askedPhrase, useSettled } from "./state";

const LAST_WORD = /[\p{L}\p{N}\p{M}-]+[^\p{L}\p{N}]*$/u;

const COLUMNS: Column<PhraseUser>[] = [
  RANK,
  { title: "Author", value: (row) => row.author.name, show: (row) => <AuthorWithReasons {...row} /> },
  {
    title: "Papers with it",
    numeric: true,
    value: (row) => row.uses,
    show: (row) => `${whole(row.uses)} of ${whole(row.author.papers)}`,
  },
  { title: "All papers", value: (row) => row.author.papers, show: false },
  { title: "Newest papers", value: (row) => row.papers.map((paper) => paper.title).join("; "), show: false },
];

export function WhoWorksOn(): JSX.Element {
  const phrase = useSettled(askedPhrase.value).trim();
  const asked = useAnswer("whoWorksOn", phrase ? [phrase] : undefined);
  return (
    <>
      <Field label="Word or phrase" hint="Capitals, hyphens and plurals make no difference.">
        {(attributes) => (
          <input
            {...attributes}
            type="text"
            size={36}
            autocomplete="off"
            value={askedPhrase.value}
            onInput={(event) => {
              askedPhrase.value = event.currentTarget.value;
            }}
          />
        )}
      </Field>
      {phrase && <Answered asked={asked}>{(use) => <Users phrase={phrase} use={use} />}</Answered>}
      <HowItWorks formula="order = papers with the phrase × √(their share of the author's papers)">
        <p>
          No model is involved: Byline counts the papers whose title or text has the words in a row. Someone
          with five of six papers on the subject comes before someone with six of a hundred.
        </p>
      </HowItWorks>
    </>
  );
}

function Users({ phrase, use }: { phrase: string; use: PhraseUse }): JSX.Element {
  const { papers, authors, authorCount, completions, isScattered, underOtherNames } = use;
  return (
    <div class="stack">
      {completions.length > 0 && (
        <div class="row small">
          <span class="muted">Also in the corpus:</span>
          {completions.map((word) => (
            <button
              key={word}
              type="button"
              class="small"
              onClick={() => {
                askedPhrase.value = phrase.replace(LAST_WORD, word);
              }}
            >
              {word}
            </button>
          ))}
        </div>
      )}
      {papers === 0 ? (
        <p class="note">No paper has “{phrase}”.</p>
      ) : (
        <h2>
          “{phrase}” is in {counted(papers, "paper")} by {counted(authorCount, "author")}
        </h2>
      )}
      {underOtherNames > 0 && (
        <p class="small muted">
          In {whole(underOtherNames)} of them it has another name, such as its acronym or long form.
        </p>
      )}
      {isScattered && (
        <p class="note">No paper has these words in a row. These papers have all of them somewhere.</p>
      )}
      {authors.length > 0 && (
        <BesideMap label={phrase} near={authors.map(({ author, uses }) => ({ author, score: uses }))}>
          {authorCount > authors.length && <p class="small muted">The first {authors.length} are listed.</p>}
          <DataTable name="Authors who use the phrase" rows={authors} pageSize={10} columns={COLUMNS} />
        </BesideMap>
      )}
    </div>
  );
}
