import { ask, change } from "./project";
import { doWork } from "./work";

export const MATCH_WORK = "Match model";

/** Says whether the model was trained to its end. */
export async function trainMatch(): Promise<boolean | undefined> {
  return doWork(MATCH_WORK, async (work) => {
    await change("installMatch", await work.run("MatchJob", [await ask("matchTask")]));
    return true;
  });
}
