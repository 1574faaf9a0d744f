/** Whether trimming helps a topic model when 10 % of its training bylines are wrong. */
const PERCENT = 10;
const SEEDS = [100, 101, 102];

/** @param {import("../harness.js").Bench} bench */
export default async function auditTrimming(bench) {
  for (const corpus of ["nips-1999", "arxiv-2017"]) {
    const flags = ["--topics", "50", "--chains", "1", "--sweeps", "50"];
    /** @type {import("../../www/engine/types").Treated[][]} */
    const runs = await bench.inWasm(
      async ({ ask, change, open, runJob }, { address, seeds, percent }) => {
        await open(address);
        return seeds.map((/** @type {number} */ seed) => {
          change("setSettings", { ...ask("summary").settings, seed });
          return runJob("trimTrial", percent).result;
        });
      },
      {
        address: bench.serve(bench.project(bench.data(`${corpus}/train.jsonl.gz`), ...flags)),
        seeds: SEEDS,
        percent: PERCENT,
      },
    );
    runs[0].forEach(({ treatment }, place) => {
      bench.report(`${corpus}/train with ${PERCENT} % wrong bylines, by seed: ${treatment}`, {
        "test perplexity": runs.map((run) => run[place].testPerplexity.toFixed(1)).join(" "),
        "faults left": runs.map((run) => run[place].faultsLeft).join(" "),
      });
    });
  }
}
