/** Adding files to the corpus. */

import type { Correction, ImportOptions, Preview, Receipt } from "../../engine/types";
import { clearSelection } from "../address";
import { notify } from "../notices";
import { ask, change, hasCorpus, projectVersion } from "../project";
import { resettingSignal } from "../resettingSignal";
import { train } from "../training";
import { type Work, WorkKind } from "../work";
import { replaceKeptProject } from "./browserCopy";
import { DEFAULT_IMPORT, fingerprint, reportProblems, runImport } from "./readRecords";

const IMPORT_WORK = new WorkKind("Reading files", "project");
const REREAD_WORK = new WorkKind("Reading the files again");

/** The files that went into the open project since the page loaded. They can be read again in another way. */
interface Added {
  firstBatch: number;
  files: File[];
  tables: Preview[];
  options: ImportOptions;
}

const FEW_PAPERS = 200;
const NO_AUTHORS =
  "None of these papers has an author, so there is nothing to learn from. Export the authors too, or put each author’s texts in a folder named after them and add the folders.";

export const added = resettingSignal<Added>(projectVersion);

/** Reads files into the corpus, then starts training. Resolves once the papers are in. */
export async function importFiles(
  files: File[],
  { passageWords }: { passageWords?: number } = added.value?.options ?? {},
): Promise<void> {
  const add = async (work: Work): Promise<void> => {
    const { papers, options, ...reading } = await runImport(work, files, { ...DEFAULT_IMPORT, passageWords });
    const isFirst = !hasCorpus.value;
    if (isFirst && !reading.hasAuthors) throw new Error(NO_AUTHORS);
    const receipt = await change("addImport", papers);
    const earlier = added.value;
    added.value = {
      firstBatch: earlier?.firstBatch ?? receipt.batch,
      files: [...(earlier?.files ?? []), ...files],
      tables: [...(earlier?.tables ?? []), ...reading.tables],
      options: { ...options, corrections: [...(earlier?.options.corrections ?? []), ...options.corrections] },
    };
    void train();
    await mentionStopList(receipt);
    if (receipt.merged > 0 || receipt.withoutAuthors > 0 || !isFirst) acknowledge(receipt);
    reportProblems(reading, " Corpus › Papers lists them all.");
    if (isFirst && !passageWords && receipt.added < FEW_PAPERS) await suggestPassages(receipt.added);
  };
  await IMPORT_WORK.start(add, { label: `Reading ${describe(files)}`, subject: fingerprint(files) });
}

async function mentionStopList({ stopList }: Receipt): Promise<void> {
  const list = stopList ?? (await ask("suggestStopList"));
  const outcome = stopList ? "Its stop list is now on; see" : "Turn on its stop list under";
  if (list) notify(`Many texts seem to be in ${list.language}. ${outcome} Corpus › Vocabulary.`);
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
  await REREAD_WORK.start(async (work) => {
    const wanted = { ...earlier.options, ...others, corrections };
    const { papers, tables, options } = await runImport(work, earlier.files, wanted);
    const project = await ask("withImportReplaced", earlier.firstBatch, papers);
    work.signal.throwIfAborted();
    clearSelection();
    await replaceKeptProject(() => change("open", project));
    added.value = { ...earlier, tables, options };
    void train();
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

function describe(files: File[]): string {
  return files.length === 1 ? `${files[0]?.name}` : `${files[0]?.name} and ${files.length - 1} more`;
}
