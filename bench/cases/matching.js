/** The match model: its lead over TF-IDF, and its costs against PyTorch's ranking model. */
import { readFileSync, writeFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { matchCosts } from "../match-costs.js";

const FEWEST_TRAINING_PAPERS = 3;

/** @param {import("../harness.js").Bench} bench */
export default async function matching(bench) {
  const parts = (/** @type {string} */ corpus) =>
    ["train", "test"].map((part) => bench.data(`${corpus}/${part}.jsonl.gz`));
  const [train, test] = parts("arxiv-2017");
  const { training, asking } = await matchCosts(bench, train, read(test).slice(0, 50));
  const peer = bench.peer("pytorch", bench.data("arxiv-2017"), "0.1").at(-1);
  bench.report("Training on arxiv-2017 in Chromium", {
    ...training,
    [`share of PyTorch's ${peer.steps} steps`]: training.seconds / peer.seconds,
  });
  bench.report("Questions over its 9,864 authors, median", asking);

  const neurips = read(bench.data("neurips-abstracts.jsonl.gz"));
  compare(bench, "arxiv-2017", [train, test]);
  compare(bench, "nips-1999", parts("nips-1999"));
  compare(
    bench,
    "neurips-abstracts, every tenth paper",
    split(bench, neurips, (_, row) => row % 10 === 9),
  );
  compare(
    bench,
    "neurips-abstracts, 2025",
    split(bench, neurips, (paper) => paper.year === 2025),
  );
}

/** @param {string} path */
function read(path) {
  return gunzipSync(readFileSync(path))
    .toString()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/**
 * Files of training and test papers, with only the authors who have enough of the former.
 * @param {import("../harness.js").Bench} bench @param {any[]} papers @param {(paper: any, row: number) => boolean} isTest
 */
function split(bench, papers, isTest) {
  const parts = { train: papers.filter((paper, row) => !isTest(paper, row)), test: papers.filter(isTest) };
  const counts = new Map();
  for (const name of parts.train.flatMap((paper) => paper.authors))
    counts.set(name, (counts.get(name) ?? 0) + 1);
  const isKept = (/** @type {string} */ name) => counts.get(name) >= FEWEST_TRAINING_PAPERS;
  return Object.entries(parts).map(([part, all]) => {
    const cut = all.map((paper) => ({ ...paper, authors: paper.authors.filter(isKept) }));
    const lines = cut.filter((paper) => paper.authors.length > 0).map((paper) => JSON.stringify(paper));
    const path = bench.scratch(`${part}.jsonl`);
    writeFileSync(path, lines.join("\n"));
    return path;
  });
}

/** @param {import("../harness.js").Bench} bench @param {string} name @param {string[]} files */
function compare(bench, name, [train, test]) {
  const project = bench.scratch("match.byline");
  bench.byline("train", train, "--out", project, "--models", "match", "--people", "as-written");
  for (const scorer of ["match", "tfidf"]) {
    bench.report(
      `${name}: ${scorer}`,
      JSON.parse(bench.byline("evaluate", project, test, "--scorer", scorer)),
    );
  }
}
