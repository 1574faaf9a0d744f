import type { JSX } from "preact";
import type { Problem, SourceLine, SourcesOverview } from "../../engine/types";
import { askAboutColumns } from "../../runtime/files/questions";
import { runJob } from "../../runtime/jobs";
import { attempt } from "../../runtime/notices";
import { change } from "../../runtime/project";
import { train } from "../../runtime/training";
import { WorkKind } from "../../runtime/work";
import { type Column, DataTable } from "../../ui/DataTable";
import { counted, whole } from "../../ui/format";
import { Duplicates } from "./Duplicates";
import { Encodings } from "./Encodings";

const REREAD_WORK = new WorkKind("Reading the table again", "project");

const COUNTS = [
  ["Read", "read"],
  ["Merged", "merged"],
  ["Without abstract", "withoutAbstract"],
  ["Without authors", "withoutAuthors"],
  ["Skipped", "skipped"],
] as const;

const FILE_COLUMNS: Column<SourceLine>[] = [
  { title: "File", value: ({ report }) => report.name },
  { title: "Format", value: ({ report }) => report.format },
  ...COUNTS.map(
    ([title, key]): Column<SourceLine> => ({
      title,
      numeric: true,
      value: ({ report }) => report[key],
      show: ({ report }) => whole(report[key]),
    }),
  ),
  { title: "Change", show: (line) => <Actions {...line} /> },
];

const PROBLEM_COLUMNS: Column<Problem>[] = [
  { title: "File", value: (problem) => problem.file },
  { title: "Line", value: (problem) => problem.line, numeric: true },
  { title: "Why", value: (problem) => problem.reason },
];

export function ImportReport({ files, problems, unlistedProblems }: SourcesOverview): JSX.Element {
  const notes = files.flatMap(({ report }) => (report.notes ?? []).map((note) => `${report.name}: ${note}`));
  return (
    <section class="card stack import-report">
      <h2>Import report</h2>
      <DataTable name="import report" columns={FILE_COLUMNS} rows={files} pageSize={10} />
      {notes.map((note) => (
        <p key={note} class="note warning">
          {note}
        </p>
      ))}
      <Encodings files={files} />
      {files.some(({ report }) => report.merged > 0) && <Duplicates />}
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

function Actions({ source, report, table }: SourceLine): JSX.Element {
  const correct = async (): Promise<void> => {
    const choice = table && (await askAboutColumns({ ...table, doubt: undefined }));
    if (choice)
      await REREAD_WORK.start((work) => runJob(work, "reread", [source, choice]).then(() => void train()), {
        subject: source,
      });
  };
  const remove = (): Promise<unknown> => attempt(() => change("removeFile", source).then(() => void train()));
  return (
    <div class="row">
      {table && (
        <button type="button" class="small" aria-label={`Check columns: ${report.name}`} onClick={correct}>
          Check columns
        </button>
      )}
      <button type="button" class="quiet small" aria-label={`Remove file: ${report.name}`} onClick={remove}>
        Remove
      </button>
    </div>
  );
}
