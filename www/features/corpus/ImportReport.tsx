import type { JSX } from "preact";
import type { FileReport, Problem, Report } from "../../engine/types";
import { added, readAgain } from "../../runtime/files/importFiles";
import { askAboutColumns } from "../../runtime/files/readRecords";
import { type Column, DataTable } from "../../ui/DataTable";
import { counted, whole } from "../../ui/format";

const COUNTS = [
  ["Read", "read"],
  ["Merged", "merged"],
  ["Without abstract", "withoutAbstract"],
  ["Without authors", "withoutAuthors"],
  ["Skipped", "skipped"],
] as const;

const FILE_COLUMNS: Column<FileReport>[] = [
  { title: "File", value: (file) => file.name },
  { title: "Format", value: (file) => file.format, show: (file) => <Format file={file} /> },
  ...COUNTS.map(
    ([title, key]): Column<FileReport> => ({
      title,
      numeric: true,
      value: (file) => file[key],
      show: (file) => whole(file[key]),
    }),
  ),
];

const PROBLEM_COLUMNS: Column<Problem>[] = [
  { title: "File", value: (problem) => problem.file },
  { title: "Line", value: (problem) => problem.line, numeric: true },
  { title: "Why", value: (problem) => problem.reason },
];

export function ImportReport({
  report: { files, problems, unlistedProblems },
}: {
  report: Report;
}): JSX.Element {
  return (
    <section class="card stack import-report">
      <h2>Import report</h2>
      <DataTable name="import report" columns={FILE_COLUMNS} rows={files} pageSize={10} />
      {problems.length > 0 && (
        <>
          <h3>What was skipped</h3>
          <DataTable name="skipped records" columns={PROBLEM_COLUMNS} rows={problems} pageSize={10} />
          {unlistedProblems > 0 && <p class="muted">And {counted(unlistedProblems, "more problem")}.</p>}
        </>
      )}
    </section>
  );
}

/** A table can be corrected for as long as the page has its file. */
function Format({ file }: { file: FileReport }): JSX.Element {
  const table = added.value?.tables.findLast((preview) => preview.table === file.name);
  const correct = async (): Promise<void> => {
    const correction = table && (await askAboutColumns(table));
    if (correction) await readAgain({ correction });
  };
  return (
    <>
      {file.format}{" "}
      {table && (
        <button type="button" class="small" aria-label={`Check columns: ${file.name}`} onClick={correct}>
          Check columns
        </button>
      )}
    </>
  );
}
