/** Trains what is missing or out of date. The map's models and the others go side by side, if memory allows. */
import { signal } from "@preact/signals";
import type { Model, RankingLive, Settings } from "../engine/types";
import { layOut, layoutWork } from "./layout";
import { MATCH_WORK, trainMatch } from "./matching";
import { ask, change, summary } from "./project";
import { TOPIC_WORK, trainTopics } from "./topics";
import { cancelWork, doWork } from "./work";

const RANKING_WORK = "Ranking model";
/** Above this, two jobs at once would take the tab towards 3 GB. */
const MOST_PAPERS_ABREAST = 150_000;

/** The loss curve and the authors' positions while the ranking model trains. */
export const rankingLive = signal<RankingLive | undefined>(undefined);

/** Says whether the model was trained to its end. */
async function trainRanking(resume: boolean): Promise<boolean | undefined> {
  return doWork(RANKING_WORK, async (work) => {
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

export async function train(): Promise<void> {
  if (!summary.value?.papers) return;
  const needs = (model: Model): boolean => summary.value?.toTrain.includes(model) ?? false;
  const others = async (): Promise<void> => {
    const goOn = !needs("match") || (await trainMatch());
    if (goOn && needs("topics")) await trainTopics();
  };
  const map = needs("ranking") || summary.value.rankingStopped ? trainMap(true) : true;
  if (summary.value.papers <= MOST_PAPERS_ABREAST) await Promise.all([map, others()]);
  else if (await map) await others();
}

/** Takes new settings, or throws if they are refused. Training under the old ones is called off. */
export async function applySettings(settings: Settings): Promise<void> {
  await change("setSettings", settings);
  cancelWork(({ label }) => [RANKING_WORK, MATCH_WORK, TOPIC_WORK].includes(label));
  if (summary.value?.toTrain.includes("ranking")) layoutWork()?.cancel();
  void train();
}
