/** Reading files into records, and asking about doubtful tables and about documents. */
import { Cancelled, Crash } from "../../engine/connection";
import type { ColumnChoice, FilesRead, ImportOptions, PapersRead, Preview } from "../../engine/types";
import { runJob } from "../jobs";
import { notify } from "../notices";
import { readable } from "../project";
import type { Work } from "../work";
import { askAboutColumns, askAboutDocuments } from "./questions";

const SKIPPED: ColumnChoice = { table: undefined, isSkipped: true, columns: [], separator: undefined };

/** A further reason to ask about a table's columns. */
type Doubt = (table: Preview) => string | undefined;

/** The packed records of some files. The corpus stays as it is. */
export async function readRecords(work: Work, files: File[], doubt?: Doubt): Promise<PapersRead> {
  const read = await runImport(work, files, { corrections: [], asListed: true, keepsRows: false }, doubt);
  reportProblems(read, "");
  return read.papers;
}

/** Reads once, and again if a file ended the worker, or a table's columns had to be asked about. */
export async function runImport(
  work: Work,
  files: File[],
  options: ImportOptions,
  doubt?: Doubt,
): Promise<FilesRead> {
  const paths = files.map((file) => file.webkitRelativePath || file.name);
  const contents = await Promise.all(files.map(readable));
  const read = await runJob(work, "readFiles", [paths, contents, options]).catch((error) => {
    if (error instanceof Crash && error.file) return error.file;
    throw error;
  });
  if (typeof read === "string")
    return runImport(work, files, { ...options, damaged: [...(options.damaged ?? []), read] }, doubt);
  for (const table of read.tables) table.doubt ??= doubt?.(table);
  if (read.tables.some((table) => table.doubt)) {
    const corrections = [...options.corrections, ...(await settle(read.tables, work.signal))];
    return runImport(work, files, { ...options, corrections });
  }
  if (read.refusal)
    throw options.corrections.some((choice) => choice.isSkipped) ? new Cancelled() : new Error(read.refusal);
  const corrected =
    read.documents.length > 0 ? await askAboutDocuments(read.documents, work.signal) : undefined;
  work.signal.throwIfAborted();
  return corrected
    ? runJob(work, "correctDocuments", [read.papers, corrected.documents, corrected.abstractsOnly])
    : read;
}

/** Asks once for all tables with the same columns. A table whose question is closed is left out. */
async function settle(tables: Preview[], stop: AbortSignal): Promise<ColumnChoice[]> {
  const answers = new Map<string, ColumnChoice>();
  const choices = [];
  for (const [number, table] of tables.entries()) {
    if (!table.doubt) continue;
    const header = JSON.stringify(table.columns.map((column) => column.name));
    const answer = answers.get(header) ?? (await askAboutColumns(table, stop)) ?? SKIPPED;
    stop.throwIfAborted();
    answers.set(header, answer);
    choices.push({ ...answer, table: number });
  }
  return choices;
}

export function reportProblems(
  { firstProblem, problems, remark, notes, encodings: [decoding] }: Omit<FilesRead, "papers">,
  whereToLook: string,
): void {
  const others =
    problems > 1 ? ` That is one of ${problems.toLocaleString("en")} problems.${whereToLook}` : "";
  if (firstProblem) notify(`Not everything could be read. ${firstProblem}${others}`);
  const [note] = notes;
  if (note) notify(notes.length > 1 ? `${note} There are ${notes.length} such notes.${whereToLook}` : note);
  if (decoding) {
    const remedy = whereToLook ? "choose another encoding under Corpus › Papers" : "save the file as UTF-8";
    notify(
      `${decoding.file} was read as ${decoding.encoding}. If “${decoding.sample}” looks wrong, ${remedy}.`,
    );
  }
  if (remark) notify(remark);
}
