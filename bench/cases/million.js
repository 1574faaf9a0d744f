/** The command line on a million generated abstracts against a tenth of them, and the page on the result. Needs GNU time. */
import { execFileSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { writeCorpus } from "../generated-corpus.js";
import { secondsOf } from "../page-probes.js";

/** @param {import("../harness.js").Bench} bench */
export default async function million(bench) {
  const [tenth, whole] = [100_000, 1_000_000].map((papers) => trainer(bench, papers));
  // The short runs lie on both sides of the long one, since a host's speed drifts.
  const before = [tenth(), tenth()];
  const { project, milliseconds } = whole();
  const short = [...before, tenth(), tenth()];
  const mean = short.reduce((sum, run) => sum + run.milliseconds, 0) / short.length;
  bench.report("A paper of the million", { "times as long": milliseconds / mean });
  await bench.inPage(async (page) => {
    const outcome = page.getByRole("alert").or(page.locator(".map-tools")).first();
    const seconds = await secondsOf(async () => {
      await page.getByLabel("Add files").setInputFiles(project);
      await outcome.waitFor();
    });
    bench.report("Opening that in the page", { seconds, outcome: await outcome.innerText() });
  });
}

/** Writes a corpus, and gives a function that trains on it. @param {import("../harness.js").Bench} bench @param {number} papers */
function trainer(bench, papers) {
  const [corpus, project, usage] = ["jsonl", "byline", "usage"].map((kind) =>
    bench.scratch(`${papers}.${kind}`),
  );
  writeCorpus(corpus, papers, papers * 0.4);
  return () => {
    execFileSync("time", ["-f", "%e %M", "-o", usage, bench.program, "train", corpus, "--out", project]);
    const [seconds, kilobytes] = readFileSync(usage, "utf8").split(" ").map(Number);
    const milliseconds = (1000 * seconds) / papers;
    bench.report(`byline train on ${papers} abstracts`, {
      seconds,
      "ms a paper": milliseconds,
      "peak MB": Math.round(kilobytes * 1.024e-3),
      "MB saved": Math.round(statSync(project).size / 1e6),
    });
    return { project, milliseconds };
  };
}
