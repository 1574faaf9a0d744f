/** Runs the plan of training that Rust makes. */
import { signal } from "@preact/signals";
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

/** People who are told apart this soon are worth starting the first map again for. */
const PATIENCE_MS = 1000;

/** The loss curve and the authors' positions while the ranking model trains. */
export const rankingLive = signal<RankingLive | undefined>(undefined);

/** With `resume`, an up-to-date model is trained further. Says whether it was trained to its end. */
export async function trainModel(model: Model, resume: boolean): Promise<boolean | undefined> {
  const onLive = (live?: RankingLive): void => {
    if (model === "ranking") rankingLive.value = live;
  };
  const isWhole = await TRAINING_WORK[model].start(async (work) => {
    const { steps, atOnce } = await ask("trainingSteps", model, resume);
    await runInParallel(work, steps, atOnce, (step, onProgress) =>
      runJob(work, "train", [step], { keepPartial: model !== "match", onProgress, onLive }),
    ).finally(onLive);
    return !work.signal.aborted;
  });
  if (isWhole && model === "ranking") void layOut();
  return isWhole;
}

/**
 * Tells people apart. A change of people ends all training, so only the first map is drawn meanwhile.
 * Says whether to train on, which is also so after Stop: the names then stay as they are.
 */
async function tellPeopleApart(): Promise<boolean> {
  let firstMap: Promise<unknown> | undefined;
  let isCalledOff = false;
  const revision = summary.value?.revision;
  const done = PEOPLE_WORK.start(async (work) => {
    const beforeInstall = () => performance.now() - work.startedAt > PATIENCE_MS && firstMap;
    await runJob(work, "resolvePeople", [], { beforeInstall }).catch((error) => {
      isCalledOff = work.cancelled.aborted;
      throw error;
    });
  });
  if (!isTrained("ranking")) firstMap = trainModel("ranking", true);
  await done;
  if (isCalledOff) return false;
  // Where nobody changed, the first map goes on, and must not be started again.
  return !firstMap || summary.value?.revision !== revision || Boolean(await firstMap);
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
