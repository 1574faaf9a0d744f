/** The command line on a million generated abstracts against a tenth of them, and the page on the result. Needs GNU time. */
import { execFileSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { writeCorpus } from "../generated-corpus.js";
import { secondsOf } from "../page-probes.js";

/** @param {import("../harness.js").Bench} bench */
export default async function million(bench) {
  const [corpus, project, usage] = ["million.jsonl", "million.byline", "usage"].map((name) =>
    bench.scratch(name),
  );
  for (const papers of [100_000, 1_000_000]) {
    writeCorpus(corpus, papers, papers * 0.4);
    execFileSync("time", ["-f", "%e %M", "-o", usage, bench.program, "train", corpus, "--out", project]);
    const [seconds, kilobytes] = readFileSync(usage, "utf8").split(" ").map(Number);
    bench.report(`byline train on ${papers} abstracts`, {
      seconds,
      "ms a paper": (1000 * seconds) / papers,
      "peak MB": Math.round(kilobytes * 1.024e-3),
      "MB saved": Math.round(statSync(project).size / 1e6),
    });
  }
  await bench.inPage(async (page) => {
    const outcome = page.getByRole("alert").or(page.locator(".map-tools")).first();
    const seconds = await secondsOf(async () => {
      await page.getByLabel("Add files").setInputFiles(project);
      await outcome.waitFor();
    });
    bench.report("Opening that in the page", { seconds, outcome: await outcome.innerText() });
  });
}
