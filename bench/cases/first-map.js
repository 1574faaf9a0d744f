/** From dropping a file on the built page to a map that can be used, and to "Ready". */
import { longestStall, peakMegabytes, secondsByWork, status } from "../page-probes.js";

const ROUNDS = 5;
const [MAP, READY] = ["to a usable map", "to Ready"];

/** @param {import("../harness.js").Bench} bench */
export default async function firstMap(bench) {
  const file = bench.data("arxiv-2017/train.jsonl.gz");
  // In turns, since a host's speed drifts.
  for (let round = 0; round < ROUNDS; round++) {
    const reports = bench.runPeer("pytorch", [bench.data("arxiv-2017"), "0.1"]);
    const { seconds } = reports.find((report) => report.median_rank <= 600) ?? reports.at(-1);
    bench.report("PyTorch's training alone, to median rank ≤ 600", { seconds });
    const own = await bench.inPage((page) => drop(page, file));
    bench.report("Dropping arxiv-2017/train", { ...own, "times sooner than PyTorch": seconds / own[MAP] });
    if (!bench.earlier) continue;
    const earlier = await bench.inPage((page) => drop(page, file), bench.earlier);
    bench.report("The earlier release", { ...earlier, "Ready now takes": own[READY] / earlier[READY] });
  }
}

/** @param {import("@playwright/test").Page} page @param {string} file */
async function drop(page, file) {
  const input = await page.getByLabel("Add files").elementHandle();
  const figures = /** @type {Record<string, number>} */ ({});
  /** @param {string} selector */
  const shown = (selector) =>
    page.waitForFunction((wanted) => document.querySelector(wanted), selector, { polling: 20 });
  const wait = async () => {
    const start = performance.now();
    /** @param {Promise<unknown>} event */
    const when = (event) => event.then(() => (performance.now() - start) / 1000);
    await input.setInputFiles(file);
    figures["seconds to the first dots"] = await when(shown(".live-loss"));
    // The toolbar comes with the trained vectors: from then on hover, search and word lists work.
    figures[MAP] = await when(shown(".map-tools"));
    figures[READY] = await when(status(page, "Ready"));
  };
  const stall = await longestStall(page, async () => Object.assign(figures, await secondsByWork(page, wait)));
  return { ...figures, "longest stall ms": stall, "peak MB of the tab": await peakMegabytes(page) };
}
