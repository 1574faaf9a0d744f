/** The selected paper or author, beside any view. */
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { WordScore } from "../engine/types";
import { PaperActions } from "../features/corpus/PaperDialog";
import { NearestAuthors } from "../features/map/NearestAuthors";
import { CareerFacts, CareerSubjects, Coauthors, SimilarPapers } from "../features/overview/sidePanel";
import { PersonFacts } from "../features/people/PersonFacts";
import { AuthorTerms } from "../features/terms/AuthorTerms";
import { AuthorTopics, PaperTopics } from "../features/topics/sidePanel";
import { linkTo, navigate, selectedAuthor, selectedPaper } from "../runtime/address";
import { downloadCsv } from "../runtime/files/download";
import { isTrained } from "../runtime/project";
import { useAnswer } from "../runtime/useAnswer";
import { Answered } from "../ui/Answered";
import { WordList } from "../ui/Chart";
import { DataTable } from "../ui/DataTable";
import { whole } from "../ui/format";
import { HowItWorks } from "../ui/HowItWorks";
import { AuthorLinks, PaperItem } from "../ui/links";

const WORDS = 12;

export function SidePanel(): JSX.Element | null {
  const [author, paper] = [selectedAuthor.value, selectedPaper.value];
  const panel = useRef<HTMLElement>(null);
  useLayoutEffect(() => panel.current?.scrollTo(0, 0), [author, paper]);
  if (author === undefined && paper === undefined) return null;
  const isPaper = paper !== undefined;
  return (
    <aside class="panel" aria-label={isPaper ? "Selected paper" : "Selected author"} ref={panel}>
      <button
        type="button"
        class="quiet small close"
        onClick={() => navigate({ [isPaper ? "paper" : "author"]: undefined })}
      >
        {isPaper && author !== undefined ? "Back" : "Close"}
      </button>
      {isPaper ? (
        <PaperPanel key={paper} paper={paper} />
      ) : (
        author !== undefined && <AuthorPanel key={author} author={author} />
      )}
    </aside>
  );
}

function AuthorPanel({ author }: { author: number }): JSX.Element {
  const profile = useAnswer("authorProfile", [author, WORDS]);
  const career = useAnswer("career", [author]).value;
  return (
    <Answered asked={profile}>
      {({ author: { name }, words, papers }) => (
        <>
          <header>
            <h2>{name}</h2>
            {career && <CareerFacts author={author} career={career} />}
            <p class="muted small">
              <a href={linkTo({ view: "ask", part: "read", for: author })}>What to read</a> ·{" "}
              <a href={linkTo({ view: "ask", part: "meet", for: author })}>Whom to meet</a>
            </p>
          </header>
          <PersonFacts author={author} />
          <AuthorTerms author={author} />
          {career && <CareerSubjects author={author} career={career} />}
          {career && <Coauthors author={author} career={career} />}
          {words.length > 0 && <NearestAuthors author={author} />}
          <AuthorTopics author={author} />
          <DataTable
            name={`Papers of ${name}`}
            rows={papers}
            pageSize={8}
            columns={[
              {
                title: "Papers",
                value: (paper) => paper.title,
                show: (paper) => <PaperItem paper={paper} />,
              },
              { title: "Year", value: (paper) => paper.year, show: false },
              { title: "Id", value: (paper) => paper.sourceId, show: false },
            ]}
          />
          <ModelWords name={name} words={words} />
        </>
      )}
    </Answered>
  );
}

function ModelWords({ name, words }: { name: string; words: WordScore[] }): JSX.Element {
  return words.length > 0 ? (
    <section class="stack">
      <WordList title="Words the model associates" words={words} />
      <div class="row apart">
        <HowItWorks
          formula={
            "score(word, author) = word vector · author vector\nloss = max(0, 1 + w′·a − w·a) + max(0, 1 + w·a′ − w·a)"
          }
        >
          <p>
            Every word and author has 20 numbers. Training moves a paper’s words (w) towards its authors (a),
            away from everyone else (a′), and moves another paper’s words (w′) away. An author’s words fit
            their subject; they need not have used each one.
          </p>
        </HowItWorks>
        <button
          type="button"
          class="quiet small"
          onClick={() =>
            downloadCsv(`Words associated with ${name}`, [
              ["word", "score", "papers"],
              ...words.map(({ word, score, papers }) => [word, score, papers]),
            ])
          }
        >
          Words as CSV
        </button>
      </div>
    </section>
  ) : (
    <p class="note">
      {isTrained("ranking")
        ? "The models have not seen a usable paper under this name."
        : "Their words appear when the ranking model is ready."}
    </p>
  );
}

function PaperPanel({ paper }: { paper: number }): JSX.Element {
  const [part, setPart] = useState(0);
  return (
    <Answered asked={useAnswer("paperProfile", [paper, part], { keepPrevious: true })}>
      {({ paper: { title, authors, year, sourceId }, text, parts, isLeftOut, doi, fields }) => (
        <>
          <header>
            <h2>{title}</h2>
            <p>
              {authors.length > 0 ? <AuthorLinks authors={authors} most={30} /> : "No authors are given."}
            </p>
          </header>
          <PaperActions paper={paper} />
          {isLeftOut && <p class="note">The text was left out of this page.</p>}
          {(parts > 1 || part > 0) && <Parts part={part} parts={parts} onChange={setPart} />}
          <PaperTopics paper={paper} part={part} text={text} />
          <dl class="facts small">
            {[["year", year], ["id", sourceId], ["DOI", doi], ...fields]
              .filter(([, value]) => value)
              .map(([name, value]) => (
                <div key={name}>
                  <dt class="muted">{name}</dt>
                  <dd>{value}</dd>
                </div>
              ))}
          </dl>
          <SimilarPapers paper={paper} />
        </>
      )}
    </Answered>
  );
}

function Parts({
  part,
  parts,
  onChange,
}: {
  part: number;
  parts: number;
  onChange: (part: number) => void;
}): JSX.Element {
  return (
    <div class="row small">
      <button type="button" class="small" disabled={part === 0} onClick={() => onChange(part - 1)}>
        Previous
      </button>
      <span aria-live="polite">
        Part {whole(part + 1)} of {whole(parts)}
      </span>
      <button type="button" class="small" disabled={part + 1 >= parts} onClick={() => onChange(part + 1)}>
        Next
      </button>
    </div>
  );
}
