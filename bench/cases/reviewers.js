/** Reviewer affinity against researchers' own ratings, and the assignment against OR-Tools. */
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { gunzipSync } from "node:zlib";

const DRAWS = 10;
const [SUBMISSIONS, REVIEWERS, PER_PAPER] = [2000, 1000, 3];
/** Minimum and maximum loads: with room to spare, with none, and with a minimum. */
const LOADS = [
  [0, 8],
  [0, 6],
  [4, 8],
];

/** @param {import("../harness.js").Bench} bench */
export default async function reviewers(bench) {
  expertise(bench, "by words", []);
  const model = process.env.BYLINE_MODEL;
  if (model) {
    const vectors = join(mkdtempSync(join(tmpdir(), "byline-")), "vectors");
    expertise(bench, "with the sentence model", ["--model", model, "--vectors", vectors]);
    rmSync(dirname(vectors), { recursive: true });
  }
  await assignment(bench);
}

/** The lines of a table in which no cell has a comma. @param {string} text */
function rowsOf(text) {
  return text
    .trim()
    .split(/\r?\n/)
    .slice(1)
    .map((line) => line.split(","));
}

/** @param {import("../harness.js").Bench} bench @param {string} method @param {string[]} flags */
function expertise(bench, method, flags) {
  const file = (/** @type {string} */ name) => bench.data(`reviewer-expertise/${name}`);
  const ratings = rowsOf(readFileSync(file("ratings.csv"), "utf8"));
  const losses = Array.from({ length: DRAWS }, (_, draw) => {
    const profiles = file(`reviewers-${String(draw + 1).padStart(2, "0")}.jsonl.gz`);
    const printed = bench.byline(
      "affinity",
      "--reviewers",
      profiles,
      "--submissions",
      file("submissions.jsonl.gz"),
      ...flags,
    );
    return loss(
      ratings,
      new Map(rowsOf(printed).map(([paper, reviewer, score]) => [`${reviewer} ${paper}`, Number(score)])),
    );
  });
  bench.report(`Reviewer expertise ${method}, ten draws (0 is perfect, 0.5 is chance)`, {
    "mean loss": losses.reduce((sum, one) => sum + one) / DRAWS,
    lowest: Math.min(...losses),
    highest: Math.max(...losses),
  });
}

/**
 * The share of the differences between one person's ratings that the scores put in the wrong order.
 * @param {string[][]} ratings @param {Map<string, number>} scores
 */
function loss(ratings, scores) {
  const rated = ratings.map(([reviewer, paper, rating]) => ({
    reviewer,
    rating: Number(rating),
    score: scores.get(`${reviewer} ${paper}`) ?? Number.NaN,
  }));
  let [lost, total] = [0, 0];
  for (const better of rated) {
    for (const worse of rated.filter(
      ({ reviewer, rating }) => reviewer === better.reviewer && rating < better.rating,
    )) {
      total += better.rating - worse.rating;
      lost += ((better.rating - worse.rating) * (1 - Math.sign(better.score - worse.score))) / 2;
    }
  }
  return lost / total;
}

/** The most prolific authors of arxiv-2017 review its test papers, which are made anonymous. @param {import("../harness.js").Bench} bench */
function conference(bench) {
  /** @param {string} part @returns {{ authors: string[] }[]} */
  const read = (part) =>
    String(gunzipSync(readFileSync(bench.data(`arxiv-2017/${part}.jsonl.gz`))))
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  const counts = new Map();
  for (const name of read("train").flatMap(({ authors }) => authors))
    counts.set(name, (counts.get(name) ?? 0) + 1);
  const committee = [...counts]
    .sort((a, b) => b[1] - a[1])
    .slice(0, REVIEWERS)
    .map(([name]) => name);
  const anonymous = read("test")
    .slice(0, SUBMISSIONS)
    .map((paper) => JSON.stringify({ ...paper, authors: [] }));
  const submissions = bench.scratch("submissions.jsonl");
  writeFileSync(submissions, anonymous.join("\n"));
  return {
    project: bench.serve(bench.project(bench.data("arxiv-2017/train.jsonl.gz"))),
    committee: committee.join("\n"),
    submissions: bench.serve(submissions),
  };
}

/** @param {import("../harness.js").Bench} bench */
async function assignment(bench) {
  const rules = LOADS.map(([minLoad, maxLoad]) => ({ perPaper: PER_PAPER, minLoad, maxLoad }));
  const { comparing, runs, megabytes, scores, reviewers } = await bench.inWasm(
    async (
      { ask, change, open, bytes, runJob, peakMegabytes },
      { project, committee, submissions, rules },
    ) => {
      await open(project);
      change("addReviewers", new TextEncoder().encode(committee));
      const file = new File([await bytes(submissions)], "submissions.jsonl");
      const options = { corrections: [], asListed: true, keepsRows: true };
      change("addSubmissions", runJob("readFiles", [file.name], [file], options).result.papers);
      const affinities = runJob("affinities");
      const overview = ask("reviewOverview");
      const runs = rules.map((changes) => {
        change("editReviewing", { kind: "setRules", rules: { ...overview.rules, ...changes } });
        const { seconds } = runJob("assign");
        const { panels } = ask("assignmentReport");
        const totals = panels.map(({ reviewers }) =>
          reviewers.reduce((sum, { affinity }) => sum + affinity, 0),
        );
        return { seconds, total: totals.reduce((sum, total) => sum + total), worst: Math.min(...totals) };
      });
      const megabytes = peakMegabytes();
      const scores = new TextDecoder().decode(ask("scoreLines", 0, overview.submissions, false));
      return { comparing: affinities.seconds, runs, megabytes, scores, reviewers: overview.reviewers };
    },
    { ...conference(bench), rules: [...rules, { ...rules[0], fair: true }] },
  );

  const table = bench.scratch("scores.csv");
  writeFileSync(table, scores);
  const peers = bench.peer(
    "min_cost_flow",
    table,
    String(PER_PAPER),
    ...LOADS.map((loads) => loads.join(":")),
  );
  bench.report(`Affinities of ${SUBMISSIONS} submissions and ${reviewers} reviewers`, {
    seconds: comparing,
    "peak MB, with the corpus and all assignments": megabytes,
  });
  for (const [place, [min, max]] of LOADS.entries()) {
    const [own, peer] = [runs[place], peers[place]];
    bench.report(`Assignment of ${PER_PAPER} each, loads ${min} to ${max}`, {
      seconds: own.seconds,
      "OR-Tools seconds": peer.seconds,
      "time as a share of OR-Tools'": own.seconds / peer.seconds,
      total: own.total.toFixed(4),
      "OR-Tools total": peer.total.toFixed(4),
      "worst submission": own.worst,
    });
  }
  const fair = runs.at(-1);
  bench.report(`Fair mode, loads ${LOADS[0].join(" to ")}`, {
    seconds: fair.seconds,
    total: fair.total.toFixed(4),
    "worst submission": fair.worst,
  });
}
