/** Runs the plan of training that Rust makes. */
import { signal } from "@preact/signals";
import { Cancelled } from "../engine/connection";
import type { Model, RankingLive, Settings } from "../engine/types";
import { runInParallel, runJob } from "./jobs";
import { LAYOUT_WORK, layOut } from "./mapScene";
import { findTerms } from "./preparation";
import { ask, change, isTrained, summary } from "./project";
import { WorkKind } from "./work";

export const TRAINING_WORK: Record<Model, WorkKind> = {
  ranking: new WorkKind("Ranking model"),
  match: new WorkKind("Match model"),
  topics: new WorkKind("Topic model"),
};

export const PEOPLE_WORK = new WorkKind("Who is who");

/** The loss curve and the authors' positions while the ranking model trains. */
export const rankingLive = signal<RankingLive | undefined>(undefined);

/** With `resume`, an up-to-date model is trained further. Says whether it was trained to its end. */
export async function trainModel(model: Model, resume: boolean): Promise<boolean | undefined> {
  const isWhole = await runSteps(model, resume);
  if (isWhole && model === "ranking") void layOut();
  return isWhole;
}

/** Gives `undefined` for a failure, and false for Stop. */
function runSteps(model: Model, resume: boolean): Promise<boolean | undefined> {
  const onLive = (live?: RankingLive): void => {
    if (model === "ranking") rankingLive.value = live;
  };
  const options = model === "match" ? { busyCores: coresBesideMatch() } : { keepPartial: true };
  return TRAINING_WORK[model].start(async (work) => {
    const { steps, atOnce } = await ask("trainingSteps", model, resume);
    await runInParallel(work, steps, atOnce, (step, onProgress) =>
      runJob(work, "train", [step], { ...options, onProgress, onLive }),
    )
      .catch((error) => {
        if (!(error instanceof Cancelled)) throw error;
      })
      .finally(onLive);
    return !work.signal.aborted;
  });
}

/** The map takes one, with its ranking model, and the topics another. */
function coresBesideMatch(): number {
  const due = summary.value?.toTrain ?? [];
  return (
    Number(due.includes("ranking") || LAYOUT_WORK.current !== undefined) + Number(due.includes("topics"))
  );
}

/**
 * Tells people apart, after a first map if there is none. That is not arranged yet, since a change of people ends it.
 * Says whether to train on, as it does if the job fails.
 */
async function tellPeopleApart(): Promise<boolean> {
  const [isFirst, revision] = [!isTrained("ranking"), summary.value?.revision];
  // A corpus that no model can learn from still has people.
  if (isFirst && (await runSteps("ranking", true)) === false) return false;
  if (summary.value?.revision !== revision) return false;
  let isCalledOff = false;
  // A first map has its terms found meanwhile.
  await PEOPLE_WORK.start((work) =>
    runJob(work, "resolvePeople", [], { busyCores: isFirst ? 1 : 0 }).catch((error) => {
      isCalledOff = work.signal.aborted;
      throw error;
    }),
  );
  const keepsMap = isFirst && isTrained("ranking") && summary.value?.revision === revision;
  if (keepsMap && !isCalledOff) void layOut();
  return !isCalledOff && (!isFirst || isTrained("ranking"));
}

/** Trains what is missing or out of date. */
export async function train(): Promise<void> {
  if (summary.value?.peopleDue && !(await tellPeopleApart())) return;
  if (!summary.value?.papers) return;
  const inTurn = async (models: Model[]): Promise<void> => {
    for (const model of models) {
      const revision = summary.value?.revision;
      if (model === "topics" && !((await findTerms()) && summary.value?.revision === revision)) return;
      if (!(await trainModel(model, model === "ranking"))) return;
    }
  };
  await Promise.all(summary.value.trainingPlan.map(inTurn));
}

/** Takes new settings, or throws if they are refused. Training under the old ones is called off. */
export async function applySettings(settings: Settings): Promise<void> {
  await change("setSettings", settings);
  for (const kind of [PEOPLE_WORK, ...Object.values(TRAINING_WORK)]) kind.cancel();
  if (summary.value?.toTrain.includes("ranking")) LAYOUT_WORK.cancel();
  void train();
}
