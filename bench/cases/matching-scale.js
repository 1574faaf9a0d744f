/** How the match model's time and memory grow with the corpus. */
import { readFileSync } from "node:fs";
import { writeCorpus } from "../generated-corpus.js";
import { matchCosts } from "../match-costs.js";

/** @param {import("../harness.js").Bench} bench */
export default async function matchingScale(bench) {
  const file = bench.scratch("generated.jsonl");
  writeCorpus(file, 50, 25);
  const texts = readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  for (const [papers, authors] of [
    [25_000, 10_000],
    [250_000, 100_000],
  ]) {
    writeCorpus(file, papers, authors);
    const { training, asking } = await matchCosts(bench, file, texts);
    bench.report(`Training on ${papers} generated abstracts by ${authors} authors, in Chromium`, training);
    bench.report("Questions, median", asking);
  }
}
