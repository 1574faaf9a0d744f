/** The ranking model against PyTorch, to the same quality. */
import { writeFileSync } from "node:fs";

const TARGET_RANK = 600;

/** @param {import("../harness.js").Bench} bench */
export default async function ranking(bench) {
  const project = bench.serve(bench.project(bench.data("arxiv-2017/train.jsonl.gz")));
  const { seconds, megabytes, file } = await bench.inWasm(
    async ({ call, change, open, saved, runJob, peakMegabytes }, address) => {
      await open(address);
      change("setSettings", call("defaultSettings"));
      const { seconds } = runJob("train", { kind: "ranking", resume: false });
      return { seconds, megabytes: peakMegabytes(), file: await saved() };
    },
    project,
  );
  const trained = bench.scratch("ranking.byline");
  writeFileSync(trained, file, "base64");
  const test = bench.data("arxiv-2017/test.jsonl.gz");
  const { auc, median_rank } = JSON.parse(bench.byline("evaluate", trained, test, "--scorer", "ranking"));

  const reports = bench.peer("pytorch", bench.data("arxiv-2017"), "0.1");
  const peer = reports.find((report) => report.median_rank <= TARGET_RANK) ?? reports.at(-1);
  bench.report("Ranking model on arxiv-2017, default settings, one worker", {
    seconds,
    auc,
    "median rank": median_rank,
    "peak MB": megabytes,
  });
  bench.report(`PyTorch to median rank ≤ ${TARGET_RANK}`, {
    ...peer,
    "times slower": peer.seconds / seconds,
  });
}
