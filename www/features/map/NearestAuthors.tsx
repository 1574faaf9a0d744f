import type { JSX } from "preact";
import type { TermScore } from "../../engine/types";
import { navigate } from "../../runtime/address";
import { useAnswer } from "../../runtime/useAnswer";
import { Answered } from "../../ui/Answered";
import { AuthorSearch } from "../../ui/AuthorSearch";
import { counted, whole } from "../../ui/format";
import { MetricChoice, NeighbourTable, SheetHeader } from "./sheetParts";
import { comparedAuthor, metric, NEIGHBOURS } from "./state";

export function NearestAuthors({ author }: { author: number }): JSX.Element {
  const other = comparedAuthor.value;
  return (
    <section class="stack">
      <div class="row apart">
        <h3>Similar people</h3>
        <MetricChoice />
      </div>
      <Answered asked={useAnswer("mapNeighbours", [{ author }, metric.value, NEIGHBOURS])}>
        {({ authors }) => <NeighbourTable kind="Author" measure={metric.value} rows={authors} />}
      </Answered>
      <AuthorSearch label="Compare with another author" onPick={({ id }) => navigate({ compare: id })} />
      {other !== undefined && <Comparison key={other} first={author} second={other} />}
    </section>
  );
}

function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}

function Comparison({ first, second }: { first: number; second: number }): JSX.Element {
  const terms = (list: TermScore[]): string =>
    list.map(({ term, papers }) => `${term} (${whole(papers)})`).join(", ") || "Nothing stands out.";
  return (
    <Answered asked={useAnswer("compareAuthors", [first, second])}>
      {({ names, cosine, distance, rank, sharedPapers, sharedCoauthors, sharedTerms, ownTerms }) => (
        <section class="map-comparison stack" aria-label="Comparison" ref={reveal}>
          <SheetHeader title={names.join(" and ")} onClose={() => navigate({ compare: undefined })} />
          <p>
            {names[1]} is number {whole(rank)} among those nearest to {names[0]} (cosine {cosine.toFixed(2)},
            distance {distance.toFixed(2)}). They share {counted(sharedPapers, "paper")} and{" "}
            {counted(sharedCoauthors, "co-author")}.
          </p>
          <dl>
            <dt>Both write about</dt>
            <dd>{terms(sharedTerms)}</dd>
            <dt>More in {names[0]}</dt>
            <dd>{terms(ownTerms[0])}</dd>
            <dt>More in {names[1]}</dt>
            <dd>{terms(ownTerms[1])}</dd>
          </dl>
          <p class="small muted">In brackets, the number of papers with the term.</p>
        </section>
      )}
    </Answered>
  );
}
