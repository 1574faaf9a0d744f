/** How the two slowest cases of reviewing grow: papers that all want the same reviewers, and long bylines. */
import { writeFileSync } from "node:fs";

const [PER_PAPER, MAX_LOAD] = ["3", "8"];
/** Each has ten times the pairs of the last, with half as many reviewers as papers. */
const PAPER_COUNTS = [300, 950, 3000];
const FAIR_PAPERS = 950;
const BYLINES = [30, 300];

/** @param {import("../harness.js").Bench} bench */
export default async function reviewersGrowth(bench) {
  products(bench);
  await longBylines(bench);
}

/** Seeded numbers from 0 to 1. */
function uniform() {
  let state = 12345;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

/** @param {() => string} print */
function timed(print) {
  const start = performance.now();
  const lines = print().trim().split("\n").slice(1);
  const total = lines.reduce((sum, line) => sum + Number(line.split(",")[2]), 0);
  return { seconds: (performance.now() - start) / 1000, total };
}

/** @param {import("../harness.js").Bench} bench */
function products(bench) {
  let smaller = Number.NaN;
  for (const count of PAPER_COUNTS) {
    const random = uniform();
    const [papers, reviewers] = [count, count / 2].map((length) => Array.from({ length }, random));
    const rows = papers.map((u, paper) =>
      reviewers.map((q, one) => `P${paper},R${one},${(u * q).toFixed(4)}\n`).join(""),
    );
    const table = bench.scratch(`products-${count}.csv`);
    writeFileSync(table, `paper,reviewer,score\n${rows.join("")}`);
    const command = ["assign", table, "--per-paper", PER_PAPER, "--max-load", MAX_LOAD];
    const own = timed(() => bench.byline(...command));
    const [peer] = bench.peer("min_cost_flow", table, PER_PAPER, `0:${MAX_LOAD}`);
    bench.report(`Scores u·q, ${count} × ${count / 2}`, {
      "seconds, with reading": own.seconds,
      ...(smaller ? { "times that for a tenth of the pairs": own.seconds / smaller } : {}),
      "OR-Tools seconds, without": peer.seconds,
      "time as a share of OR-Tools'": own.seconds / peer.seconds,
      total: own.total.toFixed(4),
      "OR-Tools total": peer.total.toFixed(4),
    });
    smaller = own.seconds;
    if (count === FAIR_PAPERS) fairMode(bench, [...command, "--fair"], own.seconds);
  }
}

/** @param {import("../harness.js").Bench} bench @param {string[]} command @param {number} plainSeconds */
function fairMode(bench, command, plainSeconds) {
  const { seconds, total } = timed(() => bench.byline(...command));
  const earlier = bench.earlier && timed(() => bench.earlierByline(...command));
  bench.report("The same in fair mode", {
    seconds,
    "times that without": seconds / plainSeconds,
    total: total.toFixed(4),
    ...(earlier && {
      "time as a share of the earlier release's": seconds / earlier.seconds,
      "its total": earlier.total.toFixed(4),
    }),
  });
}

/** 600 papers and 200 submissions by 3,000 people, who are all on the committee. @param {import("../harness.js").Bench} bench */
async function longBylines(bench) {
  const random = uniform();
  /** @param {number} length */
  const word = (length) =>
    Array.from({ length }, () => "abdegiklmnoprstu"[Math.floor(random() * 16)]).join("");
  const people = Array.from({ length: 3000 }, () => `K${word(5)} T${word(7)}`);
  /** @param {string} name @param {number} count @param {number} length */
  const papers = (name, count, length) => {
    const paper = (/** @type {unknown} */ _, /** @type {number} */ id) => {
      const start = Math.floor(random() * (people.length - length));
      const text = Array.from({ length: 30 }, () => `w${word(2)}`).join(" ");
      return JSON.stringify({
        id,
        title: word(20),
        text,
        year: 2020,
        authors: people.slice(start, start + length),
      });
    };
    writeFileSync(bench.scratch(name), Array.from({ length: count }, paper).join("\n"));
    return bench.scratch(name);
  };
  const submissions = bench.serve(papers("submitted.jsonl", 200, 3));
  let shorter = Number.NaN;
  for (const length of BYLINES) {
    const project = bench.serve(bench.project(papers("bylines.jsonl", 600, length)));
    const { seconds, conflicts } = await bench.inWasm(
      async ({ ask, change, open, bytes, runJob }, { project, committee, submissions }) => {
        await open(project);
        change("addReviewers", new TextEncoder().encode(committee));
        const file = new File([await bytes(submissions)], "submissions.jsonl");
        const options = { corrections: [], asListed: true, keepsRows: true };
        change("addSubmissions", runJob("readFiles", [file.name], [file], options).result.papers);
        const start = performance.now();
        const { conflicts } = ask("constraintReport");
        return { seconds: (performance.now() - start) / 1000, conflicts: conflicts.length };
      },
      { project, committee: people.join("\n"), submissions },
    );
    bench.report(`Finding conflicts with ${length} authors a paper`, {
      seconds,
      conflicts,
      ...(shorter ? { "times that for a tenth of the authors": seconds / shorter } : {}),
    });
    shorter = seconds;
  }
}
