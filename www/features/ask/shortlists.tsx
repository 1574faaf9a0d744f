/** The columns of a table that has a text, or a section of one, in each row. */
import type { JSX } from "preact";
import type { Criterion, Shortlist } from "../../engine/types";
import type { Column } from "../../ui/DataTable";
import { AuthorLink } from "../../ui/links";
import { CAVEAT_TITLES, chanceText, headline, savedNumber, verdictColumns } from "./verdicts";

const SHOWN_AUTHORS = 3;

export function shortlistColumns<Row extends { shortlist: Shortlist }>(
  by: Criterion,
  rows: Row[],
): Column<Row>[] {
  const places = rows.reduce((most, row) => Math.max(most, row.shortlist.candidates.length), 0);
  const savedPlace = (_: unknown, place: number): Column<Row>[] => [
    {
      title: `Author ${place + 1}`,
      value: (row) => row.shortlist.candidates[place]?.author.name,
      show: false,
    },
    {
      title: `Chance ${place + 1}`,
      value: (row) => savedNumber(row.shortlist.candidates[place]?.chance),
      show: false,
    },
  ];
  return [
    { title: "Verdict and chances", show: (row) => <Brief {...row.shortlist} /> },
    ...verdictColumns<Row>(by, (row) => row.shortlist),
    ...Array.from({ length: places }, savedPlace).flat(),
  ];
}

function Brief(shortlist: Shortlist): JSX.Element {
  const { candidates, caveat, trackRecord } = shortlist;
  return (
    <div class="ask-entry">
      <div>
        <strong title={trackRecord}>{headline(shortlist)}</strong>{" "}
        {caveat && <span class="chip ask-caveat">{CAVEAT_TITLES[caveat]}</span>}
      </div>
      <div class="row small">
        {candidates.slice(0, SHOWN_AUTHORS).map(({ author, chance }) => (
          <span key={author.id}>
            <AuthorLink author={author} />{" "}
            {chance !== undefined && <span class="muted">{chanceText(chance)}</span>}
          </span>
        ))}
      </div>
    </div>
  );
}
