/** Terms with their numbers of papers. A click lists those papers. */
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Description } from "../engine/types";
import { downloadCsv } from "../runtime/files/download";
import { attempt } from "../runtime/notices";
import { change } from "../runtime/project";
import { useAnswer } from "../runtime/useAnswer";
import { Answered } from "./Answered";
import { DataTable } from "./DataTable";
import { counted, whole } from "./format";
import { PaperItem } from "./links";
import "./terms.css";

interface Props {
  title: string;
  description: Description;
}

export function TermList({ title, description: { terms, papers } }: Props): JSX.Element {
  const [chosen, setChosen] = useState<string>();
  const open = terms.find(({ term }) => term === chosen);
  const save = (): void =>
    downloadCsv(title, [
      ["term", "papers", "score"],
      ...terms.map((row) => [row.term, row.papers, row.score]),
    ]);
  return (
    <section class="stack" aria-label={title}>
      <div class="row apart">
        <h3>{title}</h3>
        <button type="button" class="quiet small" disabled={terms.length === 0} onClick={save}>
          Terms as CSV
        </button>
      </div>
      {terms.length === 0 && <p class="muted small">No term stands out.</p>}
      <ul class="plain terms">
        {terms.map(({ term, papers }) => (
          <li key={term}>
            <button
              type="button"
              aria-expanded={term === chosen}
              aria-label={`${term}, ${counted(papers, "paper")}`}
              title={`In ${counted(papers, "paper")}`}
              onClick={() => setChosen(term === chosen ? undefined : term)}
            >
              <span>{term}</span> <small>{whole(papers)}</small>
            </button>
          </li>
        ))}
      </ul>
      {open && <TermPapers key={open.term} term={open.term} among={papers} />}
    </section>
  );
}

function TermPapers({ term, among }: { term: string; among: number[] }): JSX.Element {
  return (
    <div class="stack term-papers">
      <Answered asked={useAnswer("papersWithTerm", [term, among])}>
        {(papers) => (
          <DataTable
            name={`Papers with “${term}”`}
            rows={papers}
            pageSize={5}
            columns={[
              {
                title: `Papers with “${term}”`,
                value: (paper) => paper.title,
                show: (paper) => <PaperItem paper={paper} />,
              },
              { title: "Year", value: (paper) => paper.year, show: false },
              { title: "Id", value: (paper) => paper.sourceId, show: false },
            ]}
          />
        )}
      </Answered>
      <div class="row">
        <button type="button" class="quiet small" onClick={() => attempt(() => change("stopTerm", term))}>
          Stop this term everywhere
        </button>
      </div>
    </div>
  );
}
