/** Adding files to the corpus. */
import type { FilesRead, StopList } from "../../engine/types";
import { notify } from "../notices";
import { ask, change, hasCorpus, projectVersion, summary } from "../project";
import { resettingSignal } from "../resettingSignal";
import { train } from "../training";
import { type Work, WorkKind } from "../work";
import { reportProblems, runImport } from "./readRecords";

const IMPORT_WORK = new WorkKind("Reading files", "project");

const FEW_PAPERS = 200;
const NO_AUTHORS =
  "None of these papers has an author, so there is nothing to learn from. Export the authors too, or name each text Author_Title, or put each author’s texts in a folder named after them.";

/** Files that were added together, and the sources that they became. */
interface Added {
  files: File[];
  passageWords?: number;
  encodings: [path: string, encoding: string][];
  sources: number[];
}

/** By source, the files that were not read as UTF-8. The page keeps them so that they can be read again. */
export const decodedFiles = resettingSignal<Map<number, Added>>(projectVersion);

/** Files are read side by side, but join the corpus in the order in which they came. */
let lastImport: Promise<unknown> = Promise.resolve();

/** Reads files into the corpus, then starts training. Resolves once the papers are in. */
export function importFiles(files: File[], passageWords?: number): Promise<void> {
  return addInPlaceOf({ files, passageWords, encodings: [], sources: [] });
}

export async function decodeAgain(source: number, path: string, encoding: string): Promise<void> {
  const added = decodedFiles.value?.get(source);
  if (added) await addInPlaceOf({ ...added, encodings: [...added.encodings, [path, encoding]] });
}

async function addInPlaceOf(earlier: Added): Promise<void> {
  const { files, passageWords, encodings } = earlier;
  const turn = lastImport;
  const add = async (work: Work): Promise<void> => {
    const read = await runImport(work, files, {
      corrections: [],
      asListed: false,
      keepsRows: true,
      encodings,
    });
    await work.unlessStopped(turn);
    const isFirst = !hasCorpus.value;
    if (isFirst && read.withoutAuthors === read.records) throw new Error(NO_AUTHORS);
    const before = summary.value?.duplicates ?? 0;
    const known = read.encodings.length > 0 ? await presentSources() : undefined;
    const stopList = await change("addImport", read.papers, passageWords, earlier.sources);
    if (known) {
      const added = {
        ...earlier,
        sources: (await presentSources()).filter((source) => !known.includes(source)),
      };
      decodedFiles.value = new Map([
        ...(decodedFiles.value ?? []),
        ...added.sources.map((source) => [source, added] as const),
      ]);
    }
    const merged = (summary.value?.duplicates ?? 0) - before;
    void train();
    // A first import has been looked at for its language already.
    if (stopList || !isFirst) await mentionStopList(stopList);
    if (merged > 0 || read.withoutAuthors > 0 || !isFirst) acknowledge(read, merged);
    reportProblems(read, " Corpus › Papers lists them all.");
    if (isFirst && !passageWords && read.records < FEW_PAPERS) await suggestPassages(read.records);
  };
  lastImport = IMPORT_WORK.start(add, { label: `Reading ${describe(files)}`, subject: files });
  await lastImport;
}

async function presentSources(): Promise<number[]> {
  return (await ask("sourcesOverview")).files.map((file) => file.source);
}

async function mentionStopList(chosen: StopList | undefined): Promise<void> {
  const list = chosen ?? (await ask("suggestStopList"));
  const outcome = chosen ? "Its stop list is now on; see" : "Turn on its stop list under";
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

function acknowledge({ records, withoutAuthors }: FilesRead, merged: number): void {
  const counts = [`Papers added: ${(records - merged).toLocaleString("en")}.`];
  if (merged > 0) counts.push(`Duplicates merged: ${merged.toLocaleString("en")}.`);
  if (withoutAuthors > 0) {
    counts.push(`Without authors: ${withoutAuthors.toLocaleString("en")}; Ask shows whom they fit.`);
  }
  notify(counts.join(" "));
}

function describe(files: File[]): string {
  return files.length === 1 ? `${files[0]?.name}` : `${files[0]?.name} and ${files.length - 1} more`;
}
