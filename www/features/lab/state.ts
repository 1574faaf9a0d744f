/** The lab's settings, which outlast a visit to another view, and its runs, whose results the project keeps. */

import { signal } from "@preact/signals";
import type { Evaluation, PapersRead, Scorer, ScorerResult, StudyFindings } from "../../engine/types";
import { onPage } from "../../engine/wasm";
import { readRecords } from "../../runtime/files/readRecords";
import { runInLots, runJob } from "../../runtime/jobs";
import { ask, corpusVersion } from "../../runtime/project";
import { resettingSignal, withDefault } from "../../runtime/resettingSignal";
import { type Work, WorkKind } from "../../runtime/work";
import { SCORER_IDS } from "./scorers";

export const EVALUATION_WORK = new WorkKind("Comparing scorers");
export const STUDY_WORK = new WorkKind("The λc study");

export const plan = withDefault(() => onPage.defaultSplitPlan());
export const validFiles = signal<File[]>([]);
export const testFiles = signal<File[]>([]);

export const choice = withDefault(() => onPage.defaultScorers());
/** The rows so far, while an evaluation runs. */
export const liveEvaluation = signal<Evaluation | undefined>(undefined);

export const lambdaValues = withDefault(() => onPage.defaultLambdaValues().join(", "));
/** Whose word lists are shown. */
export const studiedAuthors = resettingSignal<StudyFindings["suggested"]>(corpusVersion);

async function heldOutRecords(work: Work): Promise<[PapersRead | undefined, PapersRead | undefined]> {
  if (plan.value.method !== "files") return [undefined, undefined];
  const { measureOn } = plan.value;
  if (measureOn !== "training" && (measureOn === "test" ? testFiles : validFiles).value.length === 0)
    throw new Error(`Choose the files of ${measureOn} papers first.`);
  const read = (files: File[]) => (files.length > 0 ? readRecords(work, files) : undefined);
  return [await read(validFiles.value), await read(testFiles.value)];
}

export async function runEvaluation(): Promise<void> {
  const entered = choice.value;
  liveEvaluation.value = undefined;
  await EVALUATION_WORK.start(async (work) => {
    const [split, heldOut, live] = [plan.value, await heldOutRecords(work), new Map<Scorer, ScorerResult>()];
    const onLive = (part: Evaluation): void => {
      for (const row of part.rows) live.set(row.scorer, row);
      const rows = SCORER_IDS.flatMap((scorer) => live.get(scorer) ?? []);
      if (part.split) liveEvaluation.value = { ...part, rows };
    };
    await runInLots(work, Math.min(await ask("labWorkers"), entered.scorers.length), (lot, onProgress) =>
      runJob(work, "evaluate", [lot, split, entered, ...heldOut], { keepPartial: true, onProgress, onLive }),
    );
  });
}

/** Numbers apart by commas or spaces, ascending and without repeats. */
function parseValues(text: string): number[] {
  // "0,5" is one value to half the world, and two to the rest.
  const unclear = text.match(/[^\s,;]*\d,\d[^\s,;]*/)?.[0];
  const isPlainList = /^[^\s;]+$/.test(text.trim()) && /[.,].*[.,]/.test(text);
  if (unclear && !isPlainList)
    throw new Error(`“${unclear}” could be one value or two. Write the λc values like this: 0, 0.5, 1.`);
  const parts = text.split(/[\s,;]+/).filter(Boolean);
  const unreadable = parts.find((part) => !Number.isFinite(Number(part)));
  if (unreadable)
    throw new Error(`“${unreadable}” is not a number. Write the λc values like this: 0, 0.1, 1.`);
  return [...new Set(parts.map(Number))].sort((one, other) => one - other);
}

export async function runStudy(): Promise<void> {
  await STUDY_WORK.start(async (work) => {
    const values = parseValues(lambdaValues.value);
    const [split, heldOut] = [plan.value, await heldOutRecords(work)];
    await runInLots(work, Math.min(await ask("labWorkers"), values.length), (lot, onProgress) =>
      runJob(work, "study", [lot, split, values, ...heldOut], { keepPartial: true, onProgress }),
    );
  });
}
