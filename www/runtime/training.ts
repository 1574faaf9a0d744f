/** Trains what is missing or out of date. The map's models and the others go side by side, if memory allows. */
import { signal } from "@preact/signals";
import type { Model, RankingLive, Settings } from "../engine/types";
import { LAYOUT_WORK, layOut } from "./mapScene";
import { runInParallel } from "./parallel";
import { ask, change, summary } from "./project";
import { running, WorkKind } from "./work";

const RANKING_WORK = new WorkKind("Ranking model");
const MATCH_WORK = new WorkKind("Match model");
export const TOPIC_WORK = new WorkKind("Topic model");
/** Above this, two jobs at once would take the tab towards 3 GB. */
const MOST_PAPERS_IN_PARALLEL = 150_000;

/** The loss curve and the authors' positions while the ranking model trains. */
export const rankingLive = signal<RankingLive | undefined>(undefined);

/** Says whether the model was trained to its end. */
async function trainRanking(resume: boolean): Promise<boolean | undefined> {
  return RANKING_WORK.start(async (work) => {
    try {
      const model = await work.run("RankingJob", [await ask("rankingTask", resume)], {
        keepPartial: true,
        onLive: (live) => {
          rankingLive.value = live;
        },
      });
      await change("installRanking", model);
      return !work.signal.aborted;
    } finally {
      rankingLive.value = undefined;
    }
  });
}

/** Says whether the map was made to its end. */
export async function trainMap(resume = false): Promise<boolean | undefined> {
  return (await trainRanking(resume)) && layOut();
}

/** Says whether the model was trained to its end. */
async function trainMatch(): Promise<boolean | undefined> {
  return MATCH_WORK.start(async (work) => {
    await change("installMatch", await work.run("MatchJob", [await ask("matchTask")]));
    return true;
  });
}

/** With `resume`, up-to-date chains are sampled further. Topics show as soon as the first chain ends. */
export async function trainTopics(resume = false): Promise<void> {
  await TOPIC_WORK.start(async (work) => {
    const { chains, sweeps, chainsAbreast } = await ask("topicSchedule", resume);
    await runInParallel(
      work,
      { count: chains, atOnce: chainsAbreast },
      async (chain, onProgress) =>
        work.run("ChainJob", [await ask("chainTask", chain, sweeps)], { keepPartial: true, onProgress }),
      (chain) => running.value.includes(work) && change("installChain", chain),
    );
  });
}

export async function train(): Promise<void> {
  if (!summary.value?.papers) return;
  const needs = (model: Model): boolean => summary.value?.toTrain.includes(model) ?? false;
  const others = async (): Promise<void> => {
    const goOn = !needs("match") || (await trainMatch());
    if (goOn && needs("topics")) await trainTopics();
  };
  const map = needs("ranking") || summary.value.rankingStopped ? trainMap(true) : true;
  if (summary.value.papers <= MOST_PAPERS_IN_PARALLEL) await Promise.all([map, others()]);
  else if (await map) await others();
}

/** Takes new settings, or throws if they are refused. Training under the old ones is called off. */
export async function applySettings(settings: Settings): Promise<void> {
  await change("setSettings", settings);
  for (const kind of [RANKING_WORK, MATCH_WORK, TOPIC_WORK]) kind.cancel();
  if (summary.value?.toTrain.includes("ranking")) LAYOUT_WORK.cancel();
  void train();
}
