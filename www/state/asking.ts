/** What has been typed or dropped into the questions. It outlasts a visit to another view. */
import { computed, type Signal, signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import type { AskedText, AttributedText, Likeness, NewReading } from "../engine/types";
import { readRecords } from "./importing";
import { ask, corpusVersion, summary } from "./project";
import { doWork, type Work, workOn } from "./work";

const TYPING_PAUSE_MS = 250;

export function pasted(text: string): AskedText {
  return { id: "", title: "", text, year: undefined };
}

export const askedText = signal(pasted(""));
export const likeness = signal<Likeness>("subject");
export const askedFiles = signal<File[] | undefined>(undefined);
export const readingFiles = signal<File[] | undefined>(undefined);
export const askedPhrase = signal("");
export const newcomerText = signal("");
export const newcomerFile = signal<{ name: string; papers: AskedText[] } | undefined>(undefined);

/** The value once it has stopped changing. */
export function useSettled<T>(value: T): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}

/** Changes whenever the match model may answer differently. */
const modelState = computed(() => `${corpusVersion.value} ${summary.value?.toTrain.includes("match")}`);

/** A question that takes a job. Its answer is kept for as long as the question and the model stay the same. */
export class LongQuestion<Args extends unknown[], T> {
  readonly #last: Signal<{ asked: unknown[]; answer: T } | undefined> = signal(undefined);

  constructor(
    private readonly label: string,
    private readonly work: (work: Work, ...args: Args) => Promise<T>,
  ) {}

  get isRunning(): boolean {
    return workOn(this.label) !== undefined;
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
    await doWork(this.label, async (work) => {
      const answer = await this.work(work, ...args);
      if (!work.signal.aborted) this.#last.value = { asked, answer };
    });
  }
}

async function attribute(work: Work, by: Likeness, files?: File[]): Promise<AttributedText[]> {
  const task = await ask("attributionTask", by, files && (await readRecords(work, files)));
  return ask("attributedTexts", await work.run("AttributionJob", [task]));
}

export const authorsOfUnsigned = new LongQuestion("Records without authors", (work, by: Likeness) =>
  attribute(work, by),
);
export const authorsOfFiles = new LongQuestion("Texts of a file", attribute);

export const readingInFiles = new LongQuestion(
  "New papers",
  async (work, reader: number, files: File[]): Promise<NewReading> => {
    const task = await ask("readingTask", reader, await readRecords(work, files));
    return ask("newReading", await work.run("ReadingJob", [task]));
  },
);

export function fileNames(files: File[]): string {
  return files.length === 1 ? (files[0]?.name ?? "") : `${files.length} files`;
}

export async function readNewcomer(files: File[]): Promise<void> {
  const read = async (work: Work): Promise<void> => {
    const papers = await ask("newcomerPapers", await readRecords(work, files));
    newcomerFile.value = { name: fileNames(files), papers };
  };
  await doWork("A newcomer's papers", read, { needsCorpus: false });
}
