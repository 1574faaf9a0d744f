/** What the match model costs in Chromium. Training and questions each have a worker of their own, as in the page. */
import { writeFileSync } from "node:fs";

/**
 * Trains on a file, and asks about some texts.
 * @param {import("./harness.js").Bench} bench @param {string} file @param {object[]} texts
 */
export async function matchCosts(bench, file, texts) {
  const address = bench.serve(bench.project(file));
  const { model, ...training } = await bench.inWasm(
    async ({ glue, open, runJob, peakMegabytes }, address) => {
      const owner = await open(address);
      const task = owner.matchTask();
      owner.free();
      const { result, seconds } = runJob(() => new glue.MatchJob(task));
      return {
        model: result.toBase64(),
        seconds,
        "peak MB": peakMegabytes(),
        "model MB": result.length / 1e6,
      };
    },
    address,
  );
  const modelPath = bench.scratch("match-model");
  writeFileSync(modelPath, model, "base64");

  const asking = await bench.inWasm(
    async ({ open, bytes, peakMegabytes }, { address, model, texts }) => {
      const owner = await open(address);
      owner.installMatch(await bytes(model));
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
      for (let goOn = true; goOn; ) steps.push(milliseconds(() => (goOn = Boolean(owner.prepareMatch()))));
      return {
        "indexing s": steps.reduce((sum, step) => sum + step) / 1000,
        "longest step ms": Math.max(...steps),
        "ranking ms": median((text) => owner.shortlist(text, "subject")),
        "with reasons ms": median((text) => owner.whoWrote(text, "subject")),
        "whom to meet ms": median((_, author) => owner.whomToMeet(author, true)),
        "peak MB": peakMegabytes(),
      };
    },
    { address, model: bench.serve(modelPath), texts },
  );
  return { training, asking };
}
