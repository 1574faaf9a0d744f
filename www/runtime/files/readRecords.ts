/** Reading files into records, and asking about the columns of doubtful tables. */
import { signal } from "@preact/signals";
import { Cancelled } from "../../engine/connection";
import type { ColumnChoice, FilesRead, ImportOptions, PapersRead, Preview } from "../../engine/types";
import { runJob } from "../jobs";
import { notify } from "../notices";
import { readable } from "../project";
import type { Work } from "../work";

export interface ColumnQuestion {
  table: Preview;
  /** Without a correction, the table is left out or stays as it was. */
  answer: (correction?: ColumnChoice) => void;
}

const SKIPPED: ColumnChoice = { table: undefined, isSkipped: true, columns: [], separator: undefined };

/** The tables whose columns the user is asked about, in turn. */
export const columnQuestions = signal<ColumnQuestion[]>([]);

/** The packed records of some files. The corpus stays as it is. */
export async function readRecords(work: Work, files: File[]): Promise<PapersRead> {
  const read = await runImport(work, files, { corrections: [], asListed: true, keepsRows: false });
  reportProblems(read, "");
  return read.papers;
}

/** Reads once, and again if a table's columns had to be asked about. */
export async function runImport(work: Work, files: File[], options: ImportOptions): Promise<FilesRead> {
  const paths = files.map((file) => file.webkitRelativePath || file.name);
  const read = await runJob(work, "readFiles", [paths, await Promise.all(files.map(readable)), options]);
  if (read.tables.some((table) => table.doubt)) {
    const corrections = [...options.corrections, ...(await settle(read.tables, work.signal))];
    return runImport(work, files, { ...options, corrections });
  }
  if (read.refusal)
    throw options.corrections.some((choice) => choice.isSkipped) ? new Cancelled() : new Error(read.refusal);
  return read;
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

export function askAboutColumns(table: Preview, stop?: AbortSignal): Promise<ColumnChoice | undefined> {
  return new Promise((resolve) => {
    const question: ColumnQuestion = {
      table,
      answer: (correction) => {
        columnQuestions.value = columnQuestions.value.filter((other) => other !== question);
        resolve(correction);
      },
    };
    stop?.addEventListener("abort", () => question.answer());
    columnQuestions.value = [...columnQuestions.value, question];
  });
}

export function reportProblems(
  { firstProblem, problems, remark }: Omit<FilesRead, "papers">,
  whereToLook: string,
): void {
  const others =
    problems > 1 ? ` That is one of ${problems.toLocaleString("en")} problems.${whereToLook}` : "";
  if (firstProblem) notify(`Not everything could be read. ${firstProblem}${others}`);
  if (remark) notify(remark);
}
