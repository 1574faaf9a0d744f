import { Fragment, type JSX } from "preact";
import { useState } from "preact/hooks";
import type { ListedPaper, PartOverview, Person, ScoredPaper } from "../../engine/types";
import { linkTo } from "../../runtime/address";
import { useAnswer } from "../../runtime/useAnswer";
import { type Column, DataTable } from "../../ui/DataTable";
import { Field } from "../../ui/fields";
import { counted, whole } from "../../ui/format";
import { AuthorLink } from "../../ui/links";
import { PERPLEXITY_COLUMN, perplexityText } from "../../ui/shares";
import { PART_NAMES } from "./charts";

const MOST_NAMES = 6;

/** Papers and people from the user's own files have no panel to link to. */
function Title({ paper }: { paper: ListedPaper }): JSX.Element {
  const title = paper.title || paper.sourceId;
  if (paper.id === undefined) return <>{title}</>;
  return (
    <a class="paper-link" href={linkTo({ paper: paper.id })}>
      {title}
    </a>
  );
}

function Name({ person: { id, name } }: { person: Person }): JSX.Element {
  return id === undefined ? <span>{name}</span> : <AuthorLink author={{ id, name }} />;
}

const PAPER_COLUMNS: Column<ScoredPaper>[] = [
  { title: "Id", value: ({ paper }) => paper.sourceId, show: false },
  PERPLEXITY_COLUMN,
  {
    title: "Paper",
    value: ({ paper }) => paper.title,
    show: ({ paper, authors }) => (
      <>
        <Title paper={paper} />
        <div class="small muted">
          {authors.slice(0, MOST_NAMES).map((person, place) => (
            <Fragment key={person.row}>
              {place > 0 && " · "}
              <Name person={person} />
            </Fragment>
          ))}
          {authors.length > MOST_NAMES && ` and ${whole(authors.length - MOST_NAMES)} more`}
        </div>
      </>
    ),
  },
  {
    title: "Claimed authors",
    value: ({ authors }) => authors.map(({ name }) => name).join("; "),
    show: false,
  },
];

export function TestPapers({
  papers,
  threshold,
}: {
  papers: ScoredPaper[];
  threshold?: number;
}): JSX.Element {
  return (
    <div class="flagged">
      <DataTable
        name="Flagged papers"
        rows={papers}
        pageSize={12}
        columns={[
          ...PAPER_COLUMNS,
          { title: "Threshold", value: () => threshold?.toFixed(1), show: false },
          {
            title: "Flagged",
            value: ({ perplexity }) => threshold !== undefined && perplexity > threshold,
            show: false,
          },
          { title: "Unknown words", value: ({ paper }) => paper.unknownWords, show: false },
          { title: "Most surprising words", value: ({ explanation }) => explanation?.words.join(", ") },
          {
            title: "Would fit better (perplexity)",
            value: ({ explanation }) => explanation?.betterFits?.map(([{ name }]) => name).join("; "),
            show: ({ explanation }) =>
              explanation?.betterFits?.length === 0
                ? "No one"
                : explanation?.betterFits?.map(([person, perplexity]) => (
                    <div key={person.row}>
                      <Name person={person} /> <span class="small muted">({perplexityText(perplexity)})</span>
                    </div>
                  )),
          },
        ]}
      />
    </div>
  );
}

export function Unscorable({ parts }: { parts: PartOverview[] }): JSX.Element | null {
  const rows = parts.flatMap(({ unscorable }, part) =>
    unscorable.map(([paper, reason]) => ({ paper, reason, part })),
  );
  if (rows.length === 0) return null;
  return (
    <details>
      <summary>{counted(rows.length, "paper")} could not be scored</summary>
      <DataTable
        name="Papers that could not be scored"
        rows={rows}
        pageSize={10}
        columns={[
          { title: "Id", value: ({ paper }) => paper.sourceId, show: false },
          { title: "Paper", value: ({ paper }) => paper.title, show: ({ paper }) => <Title paper={paper} /> },
          { title: "Part", value: ({ part }) => PART_NAMES[part] },
          { title: "Reason", value: ({ reason }) => reason },
        ]}
      />
    </details>
  );
}

interface AuthorProps {
  person: Person | undefined;
  onPick: (person: Person) => void;
}

export function AuthorPapers({ person, onPick }: AuthorProps): JSX.Element {
  const [query, setQuery] = useState("");
  const hits = useAnswer("outlierPeople", query.trim() ? [query, 8] : undefined).value;
  const papers = useAnswer("outlierPapersOf", person && [person.row]).value;
  const pick = (hit: Person | undefined): void => {
    if (!hit) return;
    setQuery("");
    onPick(hit);
  };
  return (
    <section class="card stack">
      <h2>{person ? `The papers of ${person.name}` : "One author’s papers"}</h2>
      <p class="muted">
        Ranked as if this author had written each alone. Those at the top fit their topics least.
      </p>
      <Field label="Find an author">
        {(attributes) => (
          <input
            type="text"
            {...attributes}
            value={query}
            onInput={(event) => setQuery(event.currentTarget.value)}
            onKeyDown={(event) => event.key === "Enter" && pick(hits?.[0])}
          />
        )}
      </Field>
      {hits && (
        <div class="row">
          {hits.map((hit) => (
            <button key={hit.row} type="button" class="small" onClick={() => pick(hit)}>
              {hit.name}
            </button>
          ))}
          {hits.length === 0 && <span class="small muted">No training paper has that name.</span>}
        </div>
      )}
      {papers && (
        <DataTable
          name={`Papers of ${person?.name}, each as if written alone`}
          rows={papers}
          pageSize={8}
          columns={[...PAPER_COLUMNS, { title: "Part", value: ({ part }) => PART_NAMES[part] }]}
        />
      )}
    </section>
  );
}
