/** The lab's settings and results. They outlast a visit to another view, but are no part of the project. */

import { signal } from "@preact/signals";
import type { FinishedStudy, Lineup, Standings, StudyFindings, TrialPlan } from "../../engine/types";
import { onPage } from "../../engine/wasm";
import { readRecords } from "../../runtime/files/readRecords";
import { ask, corpusVersion } from "../../runtime/project";
import { resettingSignal } from "../../runtime/resettingSignal";
import { type Work, WorkKind } from "../../runtime/work";

export const EVALUATION_WORK = new WorkKind("Comparing scorers");
export const STUDY_WORK = new WorkKind("The λc study");

export const DEFAULT_MIN_PAPERS = 3;

export const plan = signal<TrialPlan>({
  method: "random",
  minPapers: DEFAULT_MIN_PAPERS,
  validFrom: undefined,
  testFrom: undefined,
  measureOn: "test",
  mostMeasured: 3000,
});
export const validFiles = signal<File[]>([]);
export const testFiles = signal<File[]>([]);

export const lineup = signal<Lineup>({
  contestants: ["match", "ranking", "topics", "shares", "tfidf", "tree", "forest", "prolific"],
  trees: 5,
  withYears: true,
});
/** The last evaluation, finished or not, and its scorers. */
export const evaluation = resettingSignal<Standings & { lineup: Lineup }>(corpusVersion);

export const lambdaValues = signal("0, 0.1, 1");
export const study = resettingSignal<{ findings: StudyFindings; lists: FinishedStudy }>(corpusVersion);
/** Whose word lists are shown. */
export const studiedAuthors = resettingSignal<StudyFindings["suggested"]>(corpusVersion);

async function heldOutRecords(work: Work): Promise<[valid?: Uint8Array, test?: Uint8Array]> {
  if (plan.value.method !== "files") return [];
  const { measureOn } = plan.value;
  if (measureOn !== "training" && (measureOn === "test" ? testFiles : validFiles).value.length === 0)
    throw new Error(`Choose the files of ${measureOn} papers first.`);
  const read = (files: File[]) => (files.length > 0 ? readRecords(work, files) : undefined);
  return [await read(validFiles.value), await read(testFiles.value)];
}

export async function runEvaluation(): Promise<void> {
  const entered = lineup.value;
  await EVALUATION_WORK.start(async (work) => {
    const task = await ask("contestTask", plan.value, entered, ...(await heldOutRecords(work)));
    await work.run("ContestJob", [task], {
      onLive: (standings) => {
        evaluation.value = { ...standings, lineup: entered };
      },
    });
  });
}

/** Numbers apart by commas or spaces, ascending and without repeats. */
function parseValues(text: string): Float32Array {
  const parts = text.split(/[\s,;]+/).filter(Boolean);
  const unreadable = parts.find((part) => !Number.isFinite(Number(part)));
  if (unreadable)
    throw new Error(`“${unreadable}” is not a number. Write the λc values like this: 0, 0.1, 1.`);
  return Float32Array.from(new Set(parts.map(Number))).sort();
}

export async function runStudy(): Promise<void> {
  await STUDY_WORK.start(async (work) => {
    const values = parseValues(lambdaValues.value);
    const task = await ask("studyTask", plan.value, values, ...(await heldOutRecords(work)));
    const lists = new onPage.FinishedStudy(await work.run("StudyJob", [task]));
    study.value = { findings: lists.findings(), lists };
  });
}
