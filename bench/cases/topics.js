/** The Author-Topic sampler on NIPS, against tomotopy, MALLET and gensim. */
import { writeFileSync } from "node:fs";
import { nipsPart, nipsProject } from "../nips.js";
import { secondsOf } from "../page-probes.js";

/** @typedef {import("../harness.js").Bench} Bench */

/** Each target perplexity, and the sweeps after which one chain of seed 0 has reached it. Every run checks that. */
const RACES = /** @type {const} */ ([
  { part: "train", target: 1500, sweeps: 46, peers: ["tomotopy", "mallet"] },
  { part: "test", target: 2609, sweeps: 9, peers: ["gensim"] },
]);
const ROUNDS = 5;
const PLAIN_CHAIN = "--models topics --topics 100 --chains 1 --sampling plain --sweeps 200".split(" ");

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
  // In turns, since a host's speed drifts.
  const ratios = [];
  for (let round = 0; round < ROUNDS; round++) {
    const seconds = await secondsOf(async () => nipsProject(bench, PLAIN_CHAIN));
    const [peer] = bench.runPeer("topic_models", ["tomotopy", bench.data("nips-1999")]);
    ratios.push({ seconds, tomotopy: peer.seconds, "times faster": peer.seconds / seconds });
    bench.report("The same 200 sweeps on the command line, with reading and saving", ratios[round]);
  }
  bench.report("The median round", ratios.sort((a, b) => a["times faster"] - b["times faster"])[ROUNDS >> 1]);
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
