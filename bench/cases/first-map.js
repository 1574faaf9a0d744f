/** From dropping a file on the built page to a map that can be used, against PyTorch's training alone. */
import { peakMegabytes, status } from "../page-probes.js";

/** @param {import("../harness.js").Bench} bench */
export default async function firstMap(bench) {
  const figures = await bench.inPage(async (page) => {
    const input = await page.getByLabel("Add files").elementHandle();
    const start = performance.now();
    /** @param {Promise<unknown>} event */
    const when = (event) => event.then(() => (performance.now() - start) / 1000);
    /** @param {string} selector */
    const shown = (selector) =>
      page.waitForFunction((wanted) => document.querySelector(wanted), selector, { polling: 20 });
    await input.setInputFiles(bench.data("arxiv-2017/train.jsonl.gz"));
    return {
      "seconds to the first dots": await when(shown(".live-loss")),
      // The toolbar comes with the trained vectors: from then on hover, search and word lists work.
      "to a usable map": await when(shown(".map-tools")),
      "to all models and the settled map": await when(status(page, "Ready")),
      "peak MB of the tab": await peakMegabytes(page),
    };
  });
  const reports = bench.peer("pytorch", bench.data("arxiv-2017"), "0.1");
  const peer = reports.find((report) => report.median_rank <= 600) ?? reports.at(-1);
  bench.report("Dropping arxiv-2017/train on the page", figures);
  bench.report("PyTorch's training alone, to median rank ≤ 600", {
    seconds: peer.seconds,
    "times slower": peer.seconds / figures["to a usable map"],
  });
}
