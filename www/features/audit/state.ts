/** The audit, whose findings live in the project, and the trials with planted faults, which last until an edit. */

import type { Treated, Trial } from "../../engine/types";
import { download } from "../../runtime/files/download";
import { runInParallel, runJob, upTo } from "../../runtime/jobs";
import { attempt } from "../../runtime/notices";
import { ask, corpusVersion } from "../../runtime/project";
import { resettingSignal } from "../../runtime/resettingSignal";
import { WorkKind } from "../../runtime/work";

export const AUDIT_WORK = new WorkKind("Audit");
export const PLANTING_WORK = new WorkKind("Planted faults");
export const TRIM_TRIAL_WORK = new WorkKind("Trimming with planted faults");

export const trials = resettingSignal<Trial[]>(corpusVersion, []);
export const trimTrial = resettingSignal<{ percent: number; results: Treated[] }>(corpusVersion);

export async function runAudit(): Promise<void> {
  await AUDIT_WORK.start((work) => runJob(work, "audit", [], { busyCores: 0 }));
}

/** The results of each seed show as they come, and stay after Stop. */
export async function plantFaults(seeds: number, withPerplexity: boolean): Promise<void> {
  trials.value = [];
  await PLANTING_WORK.start(async (work) =>
    runInParallel(work, upTo(seeds), await ask("faultTrialsAtOnce"), async (round, onProgress) => {
      const more = await runJob(work, "faultTrial", [round, withPerplexity], { onProgress });
      trials.value = [...trials.value, ...more].sort((one, other) => one.seed - other.seed);
    }),
  );
}

export async function runTrimTrial(percent: number): Promise<void> {
  await TRIM_TRIAL_WORK.start(async (work) => {
    trimTrial.value = { percent, results: await runJob(work, "trimTrial", [percent]) };
  });
}

export async function saveReport(): Promise<void> {
  await attempt(async () => download("Audit report.csv", await ask("auditReport"), "text/csv"));
}
