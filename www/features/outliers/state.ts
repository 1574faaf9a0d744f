/** The outlier experiment. It trains its own models, and the project keeps its results. */

import { signal } from "@preact/signals";
import type { CurvePoint, Schedule, TopicSettings, TrimPoint } from "../../engine/types";
import { onPage } from "../../engine/wasm";
import { readRecords } from "../../runtime/files/readRecords";
import { runInParallel, runJob, upTo } from "../../runtime/jobs";
import { ask, change } from "../../runtime/project";
import { type Work, WorkKind } from "../../runtime/work";

export const EXPERIMENT_WORK = new WorkKind("Outlier experiment");
export const TRIMMING_WORK = new WorkKind("Trimming");

/** The user's own parts. Without training files, the whole corpus is trained on. */
export interface OwnParts {
  train: File[];
  valid: File[];
  test: File[];
}

/** The curve of the earliest chain that is still running. */
export const liveCurve = signal<{ chain: number; chains: number; curve: CurvePoint[] } | undefined>(
  undefined,
);

async function setUp(work: Work, topics: TopicSettings, own: OwnParts | undefined): Promise<Schedule> {
  if (!own) return change("startOnSplit", topics);
  const [valid, test] = await Promise.all([readRecords(work, own.valid), readRecords(work, own.test)]);
  if (own.train.length === 0) return change("startOnHeldOut", topics, valid, test);
  return runJob(work, "startOnFiles", [topics, await readRecords(work, own.train), valid, test]);
}

/** After Stop, the chains are kept as far as they came. */
async function sample(work: Work, { chains, chainsAtOnce }: Schedule): Promise<void> {
  const unfinished = new Set(upTo(chains));
  await runInParallel(work, [...unfinished], chainsAtOnce, async (chain, onProgress) => {
    const onLive = (curve: CurvePoint[]): void => {
      if (chain === Math.min(...unfinished)) liveCurve.value = { chain, chains, curve };
    };
    await runJob(work, "outlierChain", [chain], { keepPartial: true, onProgress, onLive });
    unfinished.delete(chain);
  }).finally(() => {
    liveCurve.value = undefined;
  });
}

export async function runExperiment(topics: TopicSettings, own?: OwnParts): Promise<void> {
  TRIMMING_WORK.cancel();
  const start = performance.now();
  const isSampled = await EXPERIMENT_WORK.start(async (work) => {
    await sample(work, await setUp(work, topics, own));
    return !work.cancelled.aborted;
  });
  if (!isSampled) return;
  // Work of its own, so that it also follows a Stop.
  await EXPERIMENT_WORK.start((work) => runJob(work, "outlierReport", [(performance.now() - start) / 1000]));
}

export function untriedPercents(tried: TrimPoint[]): number[] {
  return onPage.trimPercents().filter((percent) => !tried.some((point) => point.percent === percent));
}

export async function runTrimming(percents: number[]): Promise<void> {
  await TRIMMING_WORK.start(async (work) => {
    const { modelsAtOnce } = await ask("outlierSchedule");
    await runInParallel(work, percents, modelsAtOnce, async (percent, onProgress) => {
      await runJob(work, "trim", [percent], { onProgress });
    });
  });
}
