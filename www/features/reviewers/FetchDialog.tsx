import type { JSX } from "preact";
import type { ReviewerLine } from "../../engine/types";
import type { Entity } from "../../runtime/openAlex";
import type { Column } from "../../ui/DataTable";
import { Dialog } from "../../ui/Dialog";
import { counted } from "../../ui/format";
import { OpenAlexAccess } from "../../ui/OpenAlexAccess";
import { FilteredTable, Running } from "./controls";
import {
  chooseCandidate,
  FETCH_WORK,
  type Found,
  fetchPapers,
  found,
  WORKS_PER_REVIEWER,
} from "./openAlexSearch";

const COLUMNS: Column<Found>[] = [
  { title: "Reviewer", value: ({ name }) => name },
  {
    title: "Taken for",
    value: ({ chosen }) => chosen && describe(chosen),
    show: (row) => <Candidates row={row} />,
  },
  { title: "Papers", value: ({ papers }) => papers.length, numeric: true },
];

export function FetchDialog({
  reviewers,
  onClose,
}: {
  reviewers: ReviewerLine[];
  onClose: () => void;
}): JSX.Element {
  const work = FETCH_WORK.current;
  return (
    <Dialog title="Fetch papers from OpenAlex" onClose={onClose}>
      <p>
        This sends the names of reviewers without papers to OpenAlex, and nothing else. Each gets their{" "}
        {WORKS_PER_REVIEWER} newest papers that have an abstract.
      </p>
      <OpenAlexAccess />
      <div class="row">
        {work && <Running work={work} stop="Stop fetching" />}
        {!work && reviewers.length > 0 && (
          <button type="button" class="primary" onClick={() => fetchPapers(reviewers)}>
            Send {counted(reviewers.length, "name")}
          </button>
        )}
      </div>
      {found.value.length > 0 && (
        <>
          <p class="note">People share names. Check whom each reviewer was taken for.</p>
          <FilteredTable name="Reviewers in OpenAlex" columns={COLUMNS} rows={found.value} />
        </>
      )}
    </Dialog>
  );
}

function describe({ name, hint, worksCount }: Entity): string {
  return [name, hint, worksCount !== undefined && counted(worksCount, "work")].filter(Boolean).join(" · ");
}

function Candidates({ row }: { row: Found }): JSX.Element {
  if (row.candidates.length === 0) return <span class="muted">Not in OpenAlex</span>;
  return (
    <select
      class="review-candidates"
      aria-label={`Taken for: ${row.name}`}
      disabled={FETCH_WORK.isRunning}
      value={row.chosen?.id ?? ""}
      onChange={({ currentTarget }) =>
        chooseCandidate(
          row,
          row.candidates.find(({ id }) => id === currentTarget.value),
        )
      }
    >
      <option value="">None of these</option>
      {row.candidates.map((candidate) => (
        <option key={candidate.id} value={candidate.id}>
          {describe(candidate)}
        </option>
      ))}
    </select>
  );
}
