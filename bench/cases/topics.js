/** The Author-Topic sampler on NIPS: against tomotopy, MALLET and gensim, and on two workers against one. */
import { writeFileSync } from "node:fs";
import { nipsPart, nipsProject, openAt } from "../nips.js";
import { peakMegabytes, secondsOf, status } from "../page-probes.js";

/** @typedef {import("../harness.js").Bench} Bench */

/** Each target perplexity, and the sweeps after which one chain of seed 0 has reached it. Every run checks that. */
const RACES = /** @type {const} */ ([
  { part: "train", target: 1500, sweeps: 46, peers: ["tomotopy", "mallet"] },
  { part: "test", target: 2609, sweeps: 9, peers: ["gensim"] },
]);
/** A shared machine changes pace from minute to minute, so one pair of runs says little. */
const ROUNDS = 3;
const ABREAST = { "Topics (T)": "100", Chains: "6", Sweeps: "40" };

/** @param {Bench} bench */
export default async function topics(bench) {
  const project = nipsProject(bench);
  for (const { part, target, sweeps, peers } of RACES) {
    const { seconds, megabytes, file } = await oneChain(bench, project, sweeps);
    const perplexity = meanPerplexity(bench, file, part);
    if (!(perplexity <= target))
      throw new Error(`${sweeps} sweeps give ${perplexity}, and no longer ${target}.`);
    const figures = { seconds, sweeps, perplexity, "peak MB": megabytes };
    bench.report(`One chain of 100 topics to a mean ${part} perplexity ≤ ${target}`, figures);
    for (const name of peers) {
      const [peer] = bench.peer("topic_models", name, bench.data("nips-1999"));
      bench.report(name, { ...peer, "times slower": peer.seconds / seconds });
    }
  }
  for (let round = 0; round < ROUNDS; round++) {
    const [one, two] = [await inWorkers(bench, project, 1), await inWorkers(bench, project, 2)];
    bench.report("Six chains of 40 sweeps in the page, one worker", one);
    bench.report("The same, two workers", { ...two, "times faster": one.seconds / two.seconds });
  }
}

/** @param {Bench} bench @param {string} project @param {number} sweeps */
async function oneChain(bench, project, sweeps) {
  const { base64, ...figures } = await bench.inWasm(
    async ({ ask, change, open, saved, runJob, peakMegabytes }, { address, sweeps }) => {
      await open(address);
      const { settings } = ask("summary");
      change("setSettings", {
        ...settings,
        topics: { ...settings.topics, topics: 100, sweeps, sampling: "quick" },
      });
      const { seconds } = runJob("train", { kind: "chain", number: 0, sweeps });
      return { seconds, megabytes: peakMegabytes(), base64: await saved() };
    },
    { address: bench.serve(project), sweeps },
  );
  const file = bench.scratch("chain.byline");
  writeFileSync(file, base64, "base64");
  return { ...figures, file };
}

/** @param {Bench} bench @param {string} project @param {"train" | "test"} part */
function meanPerplexity(bench, project, part) {
  const table = bench.byline(
    "outliers",
    project,
    "--valid",
    nipsPart(bench, "valid"),
    "--test",
    nipsPart(bench, part),
  );
  const perplexities = table
    .trim()
    .split("\n")
    .slice(1)
    .map((row) => Number.parseFloat(row.split(",")[1]));
  return perplexities.reduce((sum, perplexity) => sum + perplexity) / perplexities.length;
}

/** From “Apply and train” to “Ready”, in a page that believes in so many cores. @param {Bench} bench @param {string} project @param {number} cores */
function inWorkers(bench, project, cores) {
  return bench.inPage(async (page) => {
    await page.addInitScript(
      (value) => Object.defineProperty(navigator, "hardwareConcurrency", { value }),
      cores,
    );
    await page.reload();
    await openAt(page, project, "corpus");
    await page.getByRole("button", { name: "Settings", exact: true }).click();
    await page.getByLabel("Sampling", { exact: true }).selectOption("quick");
    for (const [label, value] of Object.entries(ABREAST))
      await page.getByLabel(label, { exact: true }).fill(value);
    await page.getByRole("button", { name: "Apply and train" }).click();
    await status(page, "Working");
    return {
      seconds: await secondsOf(() => status(page, "Ready", 250)),
      "peak MB of the tab": await peakMegabytes(page),
    };
  });
}
