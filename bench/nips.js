/** What the topic benchmarks share: the NIPS split on the `text` field's own vocabulary, which the peers use. */
import { status } from "./page-probes.js";

/** @typedef {import("./harness.js").Bench} Bench */

/** @param {Bench} bench @param {"train" | "valid" | "test"} name */
export function nipsPart(bench, name) {
  return bench.data(`nips-1999/${name}.jsonl.gz`);
}

/** A project of the training papers with token models, so that the page has nothing left to train. @param {Bench} bench */
export function nipsProject(bench) {
  const path = bench.scratch("nips.byline");
  const asGiven = ["--no-titles", "--no-stop-words", "--min-papers", "1", "--people", "as-written"];
  const token = ["--epochs", "1", "--chains", "1", "--sweeps", "1"];
  bench.byline("train", nipsPart(bench, "train"), "--out", path, ...asGiven, ...token);
  return path;
}

/** @param {import("@playwright/test").Page} page @param {string} project @param {string} view */
export async function openAt(page, project, view) {
  await page.getByRole("status").waitFor();
  await page.evaluate((hash) => location.assign(hash), `#view=${view}`);
  await page.getByLabel("Add files").setInputFiles(project);
  await status(page, "Ready");
}
