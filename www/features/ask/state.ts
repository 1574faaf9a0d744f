/** What has been typed or dropped into the questions. It outlasts a visit to another view. */
import { computed, type Signal, signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import type { AskedText, Criterion, ReadingList, Shortlist } from "../../engine/types";
import { readRecords } from "../../runtime/files/readRecords";
import { runJob } from "../../runtime/jobs";
import { prepare } from "../../runtime/preparation";
import { ask, corpusVersion, projectVersion, summary } from "../../runtime/project";
import { resettingSignal } from "../../runtime/resettingSignal";
import { trainModel } from "../../runtime/training";
import { type Work, WorkKind } from "../../runtime/work";

const NEWCOMER_WORK = new WorkKind("A newcomer's papers", "project");
const TYPING_PAUSE_MS = 250;
const MOST_NEWCOMER_PAPERS = 300;

export type AttributedText = { text: AskedText; shortlist: Shortlist };

export function pasted(text: string): AskedText {
  return { id: "", title: "", text, year: undefined };
}

export const askedText = resettingSignal(projectVersion, pasted(""));
export const chosenCriterion = resettingSignal<Criterion>(projectVersion);
/** About a hundred words. A sentence or two have a subject, but hardly a style. */
const LETTERS_FOR_STYLE = 600;
export const criterion = computed((): Criterion => {
  const { length } = askedText.value.text.trim();
  const isShort = length > 0 && length < LETTERS_FOR_STYLE;
  return chosenCriterion.value ?? (isShort ? "subject" : (summary.value?.criterion ?? "subject"));
});
export const askedFiles = resettingSignal<File[]>(projectVersion);
export const readingFiles = resettingSignal<File[]>(projectVersion);
export const askedPhrase = resettingSignal(projectVersion, "");
export const newcomerText = resettingSignal(projectVersion, "");
export const newcomerFile = resettingSignal<{ name: string; papers: AskedText[] }>(projectVersion);

/** The value once it has stopped changing. */
export function useSettled<T>(value: T): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}

const retrainings = signal(0);

export async function retrainMatch(): Promise<void> {
  if (await trainModel("match", false)) retrainings.value++;
}

/** Changes whenever the match or style model may answer differently. */
const modelState = computed(
  () => `${corpusVersion.value} ${summary.value?.toTrain.includes("match")} ${retrainings.value}`,
);

/** A question that takes long. Its answer is kept for as long as the question and the model stay the same. */
export class LongQuestion<Args extends unknown[], T> {
  readonly kind: WorkKind;
  readonly #last: Signal<{ asked: unknown[]; answer: T } | undefined> = signal(undefined);

  constructor(
    label: string,
    private readonly work: (work: Work, ...args: Args) => Promise<T>,
  ) {
    this.kind = new WorkKind(label);
  }

  /** Everything that the answer depends on. */
  key(args: Args): unknown[] {
    return [modelState.value, ...args];
  }

  answer(args: Args): T | undefined {
    const last = this.#last.value;
    return this.key(args).every((part, place) => part === last?.asked[place]) ? last?.answer : undefined;
  }

  async start(args: Args): Promise<void> {
    const asked = this.key(args);
    await this.kind.start(async (work) => {
      const answer = await this.work(work, ...args);
      if (!work.signal.aborted) this.#last.value = { asked, answer };
    });
  }
}

export const indexing = new LongQuestion("Indexing the papers", (work) => prepare(work, "prepareMatch"));
export const learningStyles = new LongQuestion("Learning the authors' styles", (work) =>
  prepare(work, "prepareStyle"),
);
export const styleMap = new LongQuestion("Arranging the texts by style", (work) =>
  runJob(work, "styleMap", []),
);

/** Text by text, so that other questions get their turn. */
async function attribute(work: Work, by: Criterion, texts: AskedText[]): Promise<AttributedText[]> {
  const attributed = [];
  for (const text of texts) {
    work.signal.throwIfAborted();
    attributed.push({ text, shortlist: await ask("shortlist", text, by) });
    work.progress.value = { fraction: attributed.length / texts.length, stage: "Ranking authors" };
  }
  return attributed;
}

async function textsOf(work: Work, files: File[]): Promise<AskedText[]> {
  return ask("askedTexts", await readRecords(work, files));
}

export const authorsOfUnsigned = new LongQuestion("Ranking unsigned records", async (work, by: Criterion) =>
  attribute(work, by, await ask("unsignedTexts")),
);
export const authorsOfFiles = new LongQuestion(
  "Ranking a file's texts",
  async (work, by: Criterion, files: File[]) => attribute(work, by, await textsOf(work, files)),
);

export const readingInFiles = new LongQuestion(
  "Ranking new papers",
  async (work, reader: number, files: File[]): Promise<ReadingList> =>
    runJob(work, "readingList", [reader, await readRecords(work, files)]),
);

export function fileNames(files: File[]): string {
  return files.length === 1 ? (files[0]?.name ?? "") : `${files.length} files`;
}

export async function readNewcomer(files: File[]): Promise<void> {
  const read = async (work: Work): Promise<void> => {
    const papers = await textsOf(work, files);
    if (papers.length > MOST_NEWCOMER_PAPERS) {
      throw new Error(
        `A newcomer's profile takes ${MOST_NEWCOMER_PAPERS} papers at most, not the ${papers.length} of ${fileNames(files)}. Choose a file with only their papers.`,
      );
    }
    newcomerFile.value = { name: fileNames(files), papers };
  };
  await NEWCOMER_WORK.start(read);
}
