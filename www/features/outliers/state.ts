/** The outlier experiment. It trains its own models, and its results last until the corpus changes. */

import { signal } from "@preact/signals";
import { Cancelled } from "../../engine/connection";
import type {
  CurvePoint,
  OutlierOverview,
  OutlierReport,
  TopicSettings,
  TrimPoint,
} from "../../engine/types";
import { onPage } from "../../engine/wasm";
import { readRecords } from "../../runtime/files/readRecords";
import { runInParallel } from "../../runtime/parallel";
import { ask, corpusVersion } from "../../runtime/project";
import { resettingSignal } from "../../runtime/resettingSignal";
import { running, type Work, WorkKind } from "../../runtime/work";

export const EXPERIMENT_WORK = new WorkKind("Outlier experiment");
export const TRIMMING_WORK = new WorkKind("Trimming");
export const TRIM_PERCENTS = [2, 4, 6, 8, 10, 12, 14, 16];

/** The user's own parts. Without training files, the whole corpus is trained on. */
export interface OwnParts {
  train: File[];
  valid: File[];
  test: File[];
}

export interface Outcome {
  experiment: Uint8Array;
  report: OutlierReport;
  overview: OutlierOverview;
  seconds: number;
}

/** The curve of the earliest chain that is still running. */
export const liveCurve = signal<{ chain: number; chains: number; curve: CurvePoint[] } | undefined>(
  undefined,
);
export const outcome = resettingSignal<Outcome>(corpusVersion);
export const trimPoints = resettingSignal<TrimPoint[]>(corpusVersion, []);

async function setUp(work: Work, topics: TopicSettings, own: OwnParts | undefined): Promise<Uint8Array> {
  if (!own) return ask("outlierSplit", topics);
  const [valid, test] = await Promise.all([readRecords(work, own.valid), readRecords(work, own.test)]);
  if (own.train.length === 0) return ask("outlierHeldOut", topics, valid, test);
  const { settings } = await ask("summary");
  return work.run("OutlierSetupJob", [
    { ...settings, topics },
    await readRecords(work, own.train),
    valid,
    test,
  ]);
}

/** After Stop, the chains as far as they came. */
async function sample(work: Work, experiment: Uint8Array): Promise<Uint8Array[]> {
  const { chains, chainsAbreast } = await ask("outlierSchedule", experiment);
  const sampled: Uint8Array[] = [];
  try {
    await runInParallel(
      work,
      { count: chains, atOnce: chainsAbreast },
      (chain, onProgress) =>
        work.run("OutlierChainJob", [experiment.slice(), chain], {
          keepPartial: true,
          onProgress,
          onLive: (curve) => {
            if (chain === sampled.length) liveCurve.value = { chain, chains, curve };
          },
        }),
      (chain) => sampled.push(chain),
    );
  } finally {
    liveCurve.value = undefined;
  }
  if (!running.value.includes(work)) throw new Cancelled();
  return sampled;
}

export async function runExperiment(topics: TopicSettings, own?: OwnParts): Promise<void> {
  TRIMMING_WORK.cancel();
  outcome.value = undefined;
  trimPoints.value = [];
  const start = performance.now();
  const sampled = await EXPERIMENT_WORK.start(async (work) => {
    const experiment = await setUp(work, topics, own);
    return { experiment, chains: await sample(work, experiment) };
  });
  if (!sampled) return;
  // Work of its own, so that it also follows a Stop.
  await EXPERIMENT_WORK.start(async (work) => {
    const { experiment, chains } = sampled;
    const report = new onPage.OutlierReport(await work.run("OutlierReportJob", [experiment.slice(), chains]));
    const seconds = (performance.now() - start) / 1000;
    outcome.value = { experiment, report, overview: report.overview(), seconds };
  });
}

/** Retrains for each percentage that has no point yet. */
export async function runTrimming({ experiment, report }: Outcome): Promise<void> {
  const percents = TRIM_PERCENTS.slice(trimPoints.value.length);
  await TRIMMING_WORK.start(async (work) =>
    runInParallel(
      work,
      { count: percents.length, atOnce: (await ask("outlierSchedule", experiment)).modelsAbreast },
      (place, onProgress) =>
        work.run("TrimJob", [experiment.slice(), report.trainingPerplexities(), percents[place] ?? 0], {
          onProgress,
        }),
      (point) => {
        trimPoints.value = [...trimPoints.value, onPage.trimPoint(point)];
      },
    ),
  );
}
