import type { JSX } from "preact";
import type { Citation, Duplicate } from "../../engine/types";
import { attempt } from "../../runtime/notices";
import { change } from "../../runtime/project";
import { train } from "../../runtime/training";
import { useAnswer } from "../../runtime/useAnswer";
import { Answered } from "../../ui/Answered";
import { type Column, DataTable } from "../../ui/DataTable";
import { counted } from "../../ui/format";

const MOST_LISTED = 2000;

function citationColumn(title: string, of: (duplicate: Duplicate) => Citation): Column<Duplicate> {
  const details = ({ authors, year, doi }: Citation): string =>
    [year, doi, authors].filter(Boolean).join(" · ");
  return {
    title,
    value: (duplicate) => `${of(duplicate).title} · ${details(of(duplicate))}`,
    show: (duplicate) => (
      <>
        {of(duplicate).title}
        <div class="small muted clamped">{details(of(duplicate))}</div>
      </>
    ),
  };
}

const COLUMNS: Column<Duplicate>[] = [
  citationColumn("Record", (duplicate) => duplicate.record),
  citationColumn("Merged into", (duplicate) => duplicate.kept),
  {
    title: "Change",
    show: ({ id, record }) => (
      <button
        type="button"
        class="small"
        aria-label={`Keep apart: ${record.title}`}
        onClick={() => attempt(() => change("separateDuplicate", id).then(() => void train()))}
      >
        Keep apart
      </button>
    ),
  },
];

export function Duplicates(): JSX.Element {
  return (
    <Answered asked={useAnswer("listDuplicates", [MOST_LISTED], { keepPrevious: true })}>
      {({ rows, total }) => (
        <>
          <h3>What was merged</h3>
          <DataTable name="merged records" columns={COLUMNS} rows={rows} pageSize={5} />
          {total > rows.length && <p class="muted">And {counted(total - rows.length, "more record")}.</p>}
        </>
      )}
    </Answered>
  );
}
