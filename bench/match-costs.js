/** What the match model costs in Chromium. Training and questions each have a worker of their own, as in the page. */
import { writeFileSync } from "node:fs";

/**
 * Trains on a file, and asks about some texts.
 * @param {import("./harness.js").Bench} bench @param {string} file @param {object[]} texts
 */
export async function matchCosts(bench, file, texts) {
  const address = bench.serve(bench.project(file));
  const { model, ...training } = await bench.inWasm(
    async ({ open, saved, runJob, peakMegabytes }, address) => {
      await open(address);
      const { seconds } = runJob("train", { kind: "match" });
      return { seconds, "peak MB": peakMegabytes(), model: await saved() };
    },
    address,
  );
  const modelPath = bench.scratch("matched.byline");
  writeFileSync(modelPath, model, "base64");

  const asking = await bench.inWasm(
    async ({ ask, open, peakMegabytes }, { model, texts }) => {
      await open(model);
      const milliseconds = (action) => {
        const start = performance.now();
        action();
        return performance.now() - start;
      };
      const median = (question) =>
        texts.map((text, row) => milliseconds(() => question(text, row))).sort((a, b) => a - b)[
          texts.length >> 1
        ];
      const steps = [];
      for (let goOn = true; goOn; ) steps.push(milliseconds(() => (goOn = Boolean(ask("prepareMatch")))));
      return {
        "indexing s": steps.reduce((sum, step) => sum + step) / 1000,
        "longest step ms": Math.max(...steps),
        "ranking ms": median((text) => ask("shortlist", text, "subject")),
        "with reasons ms": median((text) => ask("whoWrote", text, "subject")),
        "whom to meet ms": median((_, author) => ask("whomToMeet", author, true)),
        "peak MB": peakMegabytes(),
      };
    },
    { model: bench.serve(modelPath), texts },
  );
  return { training, asking };
}
