/** Getting the sentence model, and having it read texts. It is held in memory only. */
import { signal } from "@preact/signals";
import type { ModelFile, PackedShortlist } from "../../engine/types";
import { onPage } from "../../engine/wasm";
import { runInParallel, runJob, upTo } from "../../runtime/jobs";
import { ask, change } from "../../runtime/project";
import { type Work, WorkKind, workerCount } from "../../runtime/work";

export const MODEL_WORK = new WorkKind("Getting the sentence model", "page");
/** Measured on one core of a server, for an abstract of 200 tokens. */
const SECONDS_A_TEXT = 0.17;
const CHARACTERS_A_TEXT = 1100;
/** A worker takes half a second to start, and hands in its vectors when it ends. */
const TEXTS_A_JOB = { least: 8, most: 150 };

type Contents = Uint8Array<ArrayBuffer>;

export const hub = signal("https://huggingface.co");
const model = signal<[weights: Contents, tokenizer: Contents] | undefined>(undefined);

export function hasModel(): boolean {
  return model.value !== undefined;
}

export function secondsToRead(texts: string[]): number {
  const size = texts.reduce((sum, text) => sum + Math.min(text.length / CHARACTERS_A_TEXT, 1.2), 0);
  return 1 + (size * SECONDS_A_TEXT) / workerCount;
}

async function take(work: Work, read: (file: ModelFile) => Promise<Contents>): Promise<boolean> {
  const files = [];
  for (const file of onPage.sentenceModelFiles()) files.push(await read(file));
  const [weights = new Uint8Array(), tokenizer = new Uint8Array()] = files;
  await runJob(work, "checkSentenceModel", [weights.slice(), tokenizer.slice()]);
  model.value = [weights, tokenizer];
  return true;
}

async function fetched(work: Work, { repository, path, size }: ModelFile): Promise<Contents> {
  const failed = (cause: string): never => {
    work.signal.throwIfAborted();
    throw new Error(`The sentence model was not downloaded: ${cause}. Try again, or take it from a folder.`);
  };
  const address = `${hub.value.replace(/\/+$/, "")}/${repository}/resolve/main/${path}`;
  const options = { signal: work.signal, credentials: "omit", referrerPolicy: "no-referrer" } as const;
  const response = await fetch(address, options).catch(() => failed(`${hub.value} could not be reached`));
  const reader =
    (response.ok && response.body?.getReader()) || failed(`the host answered ${response.status}`);
  const parts: Contents[] = [];
  // A file that is longer than it should be fails its checksum, so the rest is not needed.
  for (let received = 0; received <= size; ) {
    const { value } = await reader.read().catch(() => failed("the connection broke off"));
    if (!value) break;
    parts.push(value);
    received += value.length;
    work.progress.value = { fraction: received / size, stage: `Downloading ${path}` };
  }
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}

export function downloadModel(): Promise<boolean | undefined> {
  return MODEL_WORK.start((work) => take(work, (file) => fetched(work, file)));
}

export function openModel(files: File[]): Promise<boolean | undefined> {
  const read = async ({ repository, path }: ModelFile): Promise<Contents> => {
    const found = files.find(({ name }) => name === path.split("/").at(-1));
    if (!found) throw new Error(`The folder has no ${path}. Choose a copy of ${repository}.`);
    return new Uint8Array(await found.arrayBuffer());
  };
  return MODEL_WORK.start((work) => take(work, read));
}

/** Reads what a manuscript needs, or without one, the conference. What is done by Stop is kept. */
export async function readForMeaning(work: Work, shortlist?: PackedShortlist): Promise<void> {
  const texts = await ask("unreadTexts", shortlist);
  if (texts.length === 0) return;
  if (!model.value) {
    throw new Error("Matching by meaning needs the sentence model. Get it, or turn “Match by meaning” off.");
  }
  const [weights, tokenizer] = model.value;
  const rounds = Math.ceil(texts.length / (workerCount * TEXTS_A_JOB.most));
  const jobs = Math.min(rounds * workerCount, Math.ceil(texts.length / TEXTS_A_JOB.least));
  await runInParallel(work, upTo(jobs), workerCount, async (job, onProgress) => {
    const own = texts.filter((_, place) => place % jobs === job);
    const options = { keepPartial: true, onProgress };
    await change(
      "keepEmbeddings",
      await runJob(work, "embedTexts", [weights.slice(), tokenizer.slice(), own], options),
    );
  });
  work.signal.throwIfAborted();
}
