/** The audit, whose findings live in the project, and the trials with planted faults, which last until an edit. */

import type { CorpusFormat, Treated, Trial } from "../../engine/types";
import { download } from "../../runtime/files/download";
import { attempt } from "../../runtime/notices";
import { runInParallel } from "../../runtime/parallel";
import { ask, change, corpusVersion, summary } from "../../runtime/project";
import { resettingSignal } from "../../runtime/resettingSignal";
import { WorkKind } from "../../runtime/work";

export const AUDIT_WORK = new WorkKind("Audit");
export const PLANTING_WORK = new WorkKind("Planted faults");
export const TRIM_TRIAL_WORK = new WorkKind("Trimming with planted faults");

/** Each seed's worker holds the whole corpus, so a large one has fewer at a time. */
const MOST_PAPERS_AT_ONCE = 200_000;

export const trials = resettingSignal<Trial[]>(corpusVersion, []);
export const trimTrial = resettingSignal<{ percent: number; results: Treated[] }>(corpusVersion);

export async function runAudit(): Promise<void> {
  await AUDIT_WORK.start(async (work) =>
    change("installAudit", await work.run("AuditJob", [await ask("auditTask")])),
  );
}

/** The results of each seed show as they come, and stay after Stop. */
export async function plantFaults(seeds: number, withPerplexity: boolean): Promise<void> {
  trials.value = [];
  await PLANTING_WORK.start((work) =>
    runInParallel(
      work,
      { count: seeds, atOnce: Math.max(1, Math.floor(MOST_PAPERS_AT_ONCE / (summary.value?.papers ?? 1))) },
      async (round, onProgress) =>
        work.run("FaultTrialJob", [await ask("faultTrialTask", round, withPerplexity)], { onProgress }),
      async (parcel) => {
        const more = await ask("faultTrials", parcel);
        trials.value = [...trials.value, ...more];
      },
    ),
  );
}

export async function runTrimTrial(percent: number): Promise<void> {
  await TRIM_TRIAL_WORK.start(async (work) => {
    const parcel = await work.run("TrimTrialJob", [await ask("trimTrialTask", percent)]);
    trimTrial.value = { percent, results: await ask("trimTrials", parcel) };
  });
}

export async function saveReport(): Promise<void> {
  await attempt(async () => download("Audit report.csv", await ask("auditReport"), "text/csv"));
}

export async function saveCorrected(format: CorpusFormat): Promise<void> {
  await attempt(async () => download(`Corrected corpus.${format}`, await ask("correctedCorpus", format)));
}
