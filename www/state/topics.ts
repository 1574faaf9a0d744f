import type { MixtureRows } from "../engine/types";
import { runAbreast } from "./abreast";
import { download } from "./download";
import { ask, change } from "./project";
import { doWork, running } from "./work";

export const TOPIC_WORK = "Topic model";

/** With `resume`, up-to-date chains are sampled further. Topics show as soon as the first chain ends. */
export async function trainTopics(resume = false): Promise<void> {
  await doWork(TOPIC_WORK, async (work) => {
    const { chains, sweeps, chainsAbreast } = await ask("topicSchedule", resume);
    await runAbreast(
      work,
      { count: chains, abreast: chainsAbreast },
      async (chain, onProgress) =>
        work.run("ChainJob", [await ask("chainTask", chain, sweeps)], { keepPartial: true, onProgress }),
      (chain) => running.value.includes(work) && change("installChain", chain),
    );
  });
}

/** A page at a time, so that the owner stays free for questions. */
export async function downloadMixtures(rows: MixtureRows): Promise<void> {
  await doWork("Topic table", async (work) => {
    const pages: BlobPart[] = ["\uFEFF"];
    for (;;) {
      work.signal.throwIfAborted();
      const page = await ask("mixturePage", rows, pages.length - 1);
      if (page.length === 0) return download(`Topics of ${rows}.csv`, new Blob(pages), "text/csv");
      pages.push(page as BlobPart);
    }
  });
}
