/** Reading files, for the corpus or for a view's own use. */
import { computed, signal } from "@preact/signals";
import { Cancelled } from "../engine/connection";
import type { Correction, ImportOptions, Preview, Reading, Receipt } from "../engine/types";
import { onPage } from "../engine/wasm";
import { stillKeeping } from "./keeping";
import { notify } from "./notices";
import { ask, change, hasCorpus, projectVersion } from "./project";
import { clearSelection } from "./route";
import { setStopList } from "./stopWords";
import { train } from "./training";
import { doWork, type Work } from "./work";

/** The files that went into the open project since the page loaded. They can be read again in another way. */
interface Added {
  project: number;
  firstBatch: number;
  files: File[];
  tables: Preview[];
  options: ImportOptions;
}

export interface ColumnQuestion {
  table: Preview;
  /** Without a correction, the reading is called off. */
  answer: (correction?: Correction) => void;
}

const DEFAULTS: ImportOptions = { passageWords: undefined, corrections: [], asListed: false };
const FEW_PAPERS = 200;
const NO_AUTHORS =
  "None of these papers has an author, so there is nothing to learn from. Export the authors too, or put each author’s texts in a folder named after them and add the folders.";

const lastAdded = signal<Added | undefined>(undefined);

export const added = computed(() =>
  lastAdded.value?.project === projectVersion.value ? lastAdded.value : undefined,
);
/** The tables whose columns the user is asked about, in turn. */
export const columnQuestions = signal<ColumnQuestion[]>([]);

/** Reads files into the corpus, then starts training. Resolves once the papers are in. */
export async function importFiles(
  files: File[],
  { passageWords }: { passageWords?: number } = added.value?.options ?? {},
): Promise<void> {
  const add = async (work: Work): Promise<void> => {
    const { bytes, reading, options } = await read(work, files, { ...DEFAULTS, passageWords }, true);
    const isFirst = !hasCorpus.value;
    if (isFirst && !reading.hasAuthors) throw new Error(NO_AUTHORS);
    const receipt = await change("addImport", bytes);
    const earlier = added.value;
    lastAdded.value = {
      project: projectVersion.value,
      firstBatch: earlier?.firstBatch ?? receipt.batch,
      files: [...(earlier?.files ?? []), ...files],
      tables: [...(earlier?.tables ?? []), ...reading.tables],
      options: { ...options, corrections: [...(earlier?.options.corrections ?? []), ...options.corrections] },
    };
    await suitStopLists(isFirst);
    void train();
    if (receipt.merged > 0 || receipt.withoutAuthors > 0 || !isFirst) acknowledge(receipt);
    warn(reading, " Corpus › Papers lists them all.");
    if (isFirst && !passageWords && receipt.added < FEW_PAPERS) await suggestPassages(receipt.added);
  };
  await doWork(`Reading ${describe(files)}`, add, { subject: fingerprint(files), needsCorpus: false });
}

/** A new corpus gets the stop list of its language. Later on, the lists are the user's choice. */
async function suitStopLists(isNewCorpus: boolean): Promise<void> {
  const list = await ask("suggestStopList");
  if (!list) return;
  if (isNewCorpus) await setStopList(list.code, true);
  const outcome = isNewCorpus ? "Its stop list is now on; see" : "Turn on its stop list under";
  notify(`Many texts seem to be in ${list.language}. ${outcome} Corpus › Vocabulary.`);
}

async function suggestPassages(papers: number): Promise<void> {
  const { longTexts } = await ask("sourcesOverview");
  if (longTexts * 2 > papers) {
    notify(
      "These texts are few and long. Cutting them into passages, under Corpus › Papers, gives the map and the topics more to learn from.",
    );
  }
}

/** Builds the corpus anew from the files added so far, with a table corrected or another passage length. */
export async function readAgain(changes: { correction?: Correction; passageWords?: number }): Promise<void> {
  const earlier = added.value;
  if (!earlier) return;
  const { correction, ...others } = changes;
  const corrections = [...earlier.options.corrections, ...(correction ? [correction] : [])];
  await doWork("Reading the files again", async (work) => {
    const wanted = { ...earlier.options, ...others, corrections };
    const { bytes, reading, options } = await read(work, earlier.files, wanted, true);
    const project = await ask("withImportReplaced", earlier.firstBatch, bytes);
    work.signal.throwIfAborted();
    clearSelection();
    await stillKeeping(() => change("open", project));
    lastAdded.value = { ...earlier, project: projectVersion.value, tables: reading.tables, options };
    void train();
  });
}

/** The packed records of some files. The corpus stays as it is. */
export async function readRecords(work: Work, files: File[]): Promise<Uint8Array> {
  const { bytes, reading } = await read(work, files, { ...DEFAULTS, asListed: true }, false);
  warn(reading, "");
  return bytes;
}

/** Reads once, and again if a table's columns had to be asked about. */
async function read(
  work: Work,
  files: File[],
  options: ImportOptions,
  withReport: boolean,
): Promise<{ bytes: Uint8Array; reading: Reading; options: ImportOptions }> {
  let reading: Reading | undefined;
  const paths = files.map((file) => file.webkitRelativePath || file.name);
  const bytes = await work.run("ImportJob", [paths, files, options, withReport], {
    onLive: (live) => {
      reading = live;
    },
  });
  if (!reading) throw new Cancelled();
  const doubtful = reading.tables.filter((table) => table.doubt);
  if (doubtful.length > 0) {
    const corrections = [...options.corrections, ...(await settle(doubtful, work.signal))];
    return read(work, files, { ...options, corrections }, withReport);
  }
  if (reading.refusal) throw new Error(reading.refusal);
  return { bytes, reading, options };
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

function acknowledge({ added, merged, withoutAuthors }: Receipt): void {
  const counts = [`Papers added: ${added.toLocaleString("en")}.`];
  if (merged > 0) counts.push(`Duplicates merged: ${merged.toLocaleString("en")}.`);
  if (withoutAuthors > 0) {
    counts.push(`Without authors: ${withoutAuthors.toLocaleString("en")}; Ask shows whom they fit.`);
  }
  notify(counts.join(" "));
}

function warn({ firstProblem, problems, remark }: Reading, whereToLook: string): void {
  const others =
    problems > 1 ? ` That is one of ${problems.toLocaleString("en")} problems.${whereToLook}` : "";
  if (firstProblem) notify(`Not everything could be read. ${firstProblem}${others}`);
  if (remark) notify(remark);
}

/** Databases give every export the same name, so that alone does not show a repeated drop. */
export function fingerprint(files: File[]): string {
  return files.map(({ name, size }) => `${name} ${size}`).join();
}

function describe(files: File[]): string {
  return files.length === 1 ? `${files[0]?.name}` : `${files[0]?.name} and ${files.length - 1} more`;
}

/** The people that a table's cell gives with a separator. */
export const { splitByline } = onPage;
