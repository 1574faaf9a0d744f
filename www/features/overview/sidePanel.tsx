/** The overview's parts of the panel of a person or a paper. */
import type { JSX } from "preact";
import type { Career } from "../../engine/types";
import { useAnswer } from "../../runtime/useAnswer";
import { DataTable } from "../../ui/DataTable";
import { counted, whole, yearsInWords } from "../../ui/format";
import { PaperItem } from "../../ui/links";
import { linkToPapers } from "./address";
import { TermLinks, YearColumns } from "./parts";
import { contributorsTable } from "./tables";

const SIMILAR_PAPERS = 8;

interface Props {
  author: number;
  career: Career;
}

export function CareerFacts({ author, career }: Props): JSX.Element {
  const { papers, citations, institution, years, team } = career;
  const facts = [
    yearsInWords({ from: years[0]?.from, to: years.at(-1)?.to }),
    citations !== undefined && `cited ${counted(citations, "time")}`,
  ];
  return (
    <>
      {institution && (
        <p>
          {institution.value}{" "}
          <span class="small muted">
            (an address on {whole(institution.papers)} of {counted(papers, "paper")})
          </span>
        </p>
      )}
      <p class="muted small">
        <a href={linkToPapers({ people: [author] })}>{counted(papers, "paper")}</a>
        {facts.map((fact) => fact && ` · ${fact}`)}
      </p>
      {team && (
        <p class="muted small">
          Team: <a href={linkToPapers({ team: [author, "usual"] })}>{team}</a>
        </p>
      )}
    </>
  );
}

export function CareerSubjects({ author, career: { years, phases } }: Props): JSX.Element {
  const moves = phases.filter(([, names]) => names.length > 0);
  return (
    <>
      {years.length > 1 && <YearColumns years={years} subject={{ people: [author] }} />}
      {moves.length > 1 && (
        <section class="stack">
          <h3>Subjects over time</h3>
          <dl class="facts small">
            {moves.map(([period, names]) => (
              <div key={period.from}>
                <dt>
                  <a href={linkToPapers({ people: [author] }, period)}>{yearsInWords(period)}</a>
                </dt>
                <dd>
                  <TermLinks terms={names} />
                </dd>
              </div>
            ))}
          </dl>
        </section>
      )}
    </>
  );
}

export function Coauthors({ author, career: { coauthors } }: Props): JSX.Element | null {
  if (coauthors.length === 0) return null;
  return (
    <section class="stack overview-table">
      <h3>Co-authors</h3>
      <DataTable {...contributorsTable("Co-authors", coauthors, author)} pageSize={6} />
    </section>
  );
}

export function SimilarPapers({ paper }: { paper: number }): JSX.Element | null {
  const similar = useAnswer("similarPapers", [paper, SIMILAR_PAPERS]).value;
  if (!similar?.length) return null;
  return (
    <section class="stack" aria-label="Similar papers">
      <h3>Similar papers</h3>
      {similar.map(({ paper: other, terms }) => (
        <div key={other.id}>
          <PaperItem paper={other} />
          {terms.length > 0 && <div class="small muted">Shares {terms.join(", ")}</div>}
        </div>
      ))}
    </section>
  );
}
