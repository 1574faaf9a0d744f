/** The audit on planted faults: by its own trial, and planted and scored in Python beside a baseline. */
import { writeFileSync } from "node:fs";

/** The detectors were developed on seeds below this. */
const FIRST_SEED = 100;
const SEEDS = 3;

/** @param {import("../harness.js").Bench} bench */
export default async function audit(bench) {
  const papers = bench.data("arxiv-2017/train.jsonl.gz");
  await ownTrial(bench, papers);
  for (const fault of ["byline", "exchange", "coauthor", "namesakes"]) {
    const [planted, table] = [bench.scratch(`${fault}.jsonl`), bench.scratch(`${fault}.csv`)];
    const [peer] = bench.peer("audit", "plant", papers, fault, String(FIRST_SEED), planted);
    const project = bench.project(planted);
    const start = performance.now();
    writeFileSync(table, bench.byline(fault === "namesakes" ? "namesakes" : "audit", project));
    const seconds = (performance.now() - start) / 1000;
    const [own] = bench.peer("audit", "score", planted, table);
    bench.report(`Planted in Python: ${fault}; the command line, and a scikit-learn baseline`, {
      auc: own.auc,
      "right in top 100": own.top,
      seconds,
      "baseline auc": peer.auc,
      "baseline right in top 100": peer.top,
      "baseline times slower": peer.seconds / seconds,
    });
  }
  wolpert(bench);
}

/** @param {import("../harness.js").Bench} bench @param {string} papers */
async function ownTrial(bench, papers) {
  /** @type {{ seconds: number, megabytes: number, trials: import("../../www/engine/types").Trial[] }} */
  const { seconds, megabytes, trials } = await bench.inWasm(
    async ({ open, runJob, peakMegabytes }, { address, seeds }) => {
      await open(address);
      const { seconds } = runJob("audit");
      const megabytes = peakMegabytes();
      const trials = Array.from({ length: seeds }, (_, round) => runJob("faultTrial", round, false).result);
      return { seconds, megabytes, trials: trials.flat() };
    },
    { address: bench.serve(bench.project(papers, "--seed", String(FIRST_SEED))), seeds: SEEDS },
  );
  bench.report("The whole audit of arxiv-2017/train, one worker", { seconds, "peak MB": megabytes });
  for (const name of new Set(trials.map(({ fault, detector }) => `${fault}, ${detector}`))) {
    const rocs = trials
      .filter(({ fault, detector }) => `${fault}, ${detector}` === name)
      .map(({ roc }) => roc);
    /** @param {"auc" | "topPrecision" | "precision"} figure */
    const mean = (figure) => rocs.reduce((sum, roc) => sum + roc[figure], 0) / rocs.length;
    bench.report(`Plant faults, ${SEEDS} seeds: ${name}`, {
      auc: mean("auc"),
      "lowest auc": Math.min(...rocs.map(({ auc }) => auc)),
      "right in top 20": mean("topPrecision"),
      "right in as many as planted": mean("precision"),
    });
  }
}

/** @param {import("../harness.js").Bench} bench */
function wolpert(bench) {
  const all = bench.scratch("nips.jsonl");
  const parts = ["train", "valid", "test"].map((part) => bench.data(`nips-1999/${part}.jsonl.gz`));
  writeFileSync(all, bench.byline("import", ...parts));
  const names = bench.byline("namesakes", bench.project(all)).trim().split("\n").slice(1);
  const place = names.findIndex((line) => line.startsWith("Wolpert_D,"));
  bench.report("Wolpert_D among the namesakes of all NIPS papers", {
    place: place + 1,
    of: names.length,
    "second group": names[place].split(",")[2],
  });
}
