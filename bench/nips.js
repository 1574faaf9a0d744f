/** What the topic benchmarks share: the NIPS split on the `text` field's own vocabulary, which the peers use. */
import { status } from "./page-probes.js";

/** @typedef {import("./harness.js").Bench} Bench */

/** @param {Bench} bench @param {"train" | "valid" | "test"} name */
export function nipsPart(bench, name) {
  return bench.data(`nips-1999/${name}.jsonl.gz`);
}

const AS_GIVEN = ["--no-titles", "--no-stop-words", "--min-papers", "1"];
const TOKEN_MODELS = ["--epochs", "1", "--chains", "1", "--sweeps", "1"];

/** A project of the training papers. With token models, the page has nothing left to train. @param {Bench} bench */
export function nipsProject(bench, flags = TOKEN_MODELS) {
  const path = bench.scratch(`${crypto.randomUUID()}.byline`);
  bench.byline(
    "train",
    nipsPart(bench, "train"),
    "--out",
    path,
    ...AS_GIVEN,
    "--people",
    "as-written",
    ...flags,
  );
  return path;
}

/** The same from the earlier release. @param {Bench} bench */
export function earlierNipsProject(bench) {
  const path = bench.scratch("earlier.byline");
  bench.earlierByline("train", nipsPart(bench, "train"), "--out", path, ...AS_GIVEN, ...TOKEN_MODELS);
  return path;
}

/** @param {import("@playwright/test").Page} page @param {string} project @param {string} view */
export async function openAt(page, project, view) {
  await page.getByRole("status").waitFor();
  await page.evaluate((hash) => location.assign(hash), `#view=${view}`);
  await page.getByLabel("Add files").setInputFiles(project);
  await status(page, "Ready");
}
