/** Reading files into records, and asking about the columns of doubtful tables. */
import { signal } from "@preact/signals";
import { Cancelled } from "../../engine/connection";
import type { Correction, FilesRead, ImportOptions, PapersRead, Preview } from "../../engine/types";
import { runJob } from "../jobs";
import { notify } from "../notices";
import type { Work } from "../work";

export interface ColumnQuestion {
  table: Preview;
  /** Without a correction, the reading is called off. */
  answer: (correction?: Correction) => void;
}

export const DEFAULT_IMPORT: ImportOptions = { passageWords: undefined, corrections: [], asListed: false };

/** The tables whose columns the user is asked about, in turn. */
export const columnQuestions = signal<ColumnQuestion[]>([]);

/** The packed records of some files. The corpus stays as it is. */
export async function readRecords(work: Work, files: File[]): Promise<PapersRead> {
  const read = await runImport(work, files, { ...DEFAULT_IMPORT, asListed: true });
  reportProblems(read, "");
  return read.papers;
}

/** Reads once, and again if a table's columns had to be asked about. */
export async function runImport(
  work: Work,
  files: File[],
  options: ImportOptions,
): Promise<FilesRead & { options: ImportOptions }> {
  const paths = files.map((file) => file.webkitRelativePath || file.name);
  const read = await runJob(work, "readFiles", [paths, files, options]);
  const doubtful = read.tables.filter((table) => table.doubt);
  if (doubtful.length > 0) {
    const corrections = [...options.corrections, ...(await settle(doubtful, work.signal))];
    return runImport(work, files, { ...options, corrections });
  }
  if (read.refusal) throw new Error(read.refusal);
  return { ...read, options };
}

/** Asks once for all tables with the same columns. */
async function settle(tables: Preview[], stop: AbortSignal): Promise<Correction[]> {
  const answers = new Map<string, Correction>();
  const corrections = [];
  for (const table of tables) {
    const header = JSON.stringify(table.columns.map((column) => column.name));
    const answer = answers.get(header) ?? (await askAboutColumns(table, stop));
    if (!answer) throw new Cancelled();
    answers.set(header, answer);
    corrections.push({ ...answer, table: table.table });
  }
  return corrections;
}

export function askAboutColumns(table: Preview, stop?: AbortSignal): Promise<Correction | undefined> {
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

/** Databases give every export the same name, so that alone does not show a repeated drop. */
export function fingerprint(files: File[]): string {
  return files.map(({ name, size }) => `${name} ${size}`).join();
}
