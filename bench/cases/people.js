/** Telling people apart: B-cubed F1 on the test labels, with names in full and cut to initials. */
import { readFileSync, writeFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";

/** @type {[title: string, set: string, isCut: (paper: number) => boolean][]} */
const CORPORA = [
  ["ACL, full names", "acl", () => false],
  ["ACL, initials only", "acl", () => true],
  ["ACL, initials on every second paper", "acl", (paper) => paper % 2 === 1],
  ["AMiner", "aminer", () => false],
];

/** @param {import("../harness.js").Bench} bench */
export default async function people(bench) {
  for (const [title, set, isCut] of CORPORA) {
    const file = bench.scratch("people.jsonl");
    const papers = lines(gunzipSync(readFileSync(bench.data(`who-is-who/${set}.jsonl.gz`))).toString());
    writeFileSync(file, papers.map((line, paper) => (isCut(paper) ? withInitials(line) : line)).join("\n"));
    const labels = lines(readFileSync(bench.data(`who-is-who/${set}-test.csv`), "utf8")).slice(1);
    const f1 = (/** @type {string} */ how) => bCubed(labels, bench.byline("people", file, "--people", how));
    bench.report(title, { "as written": f1("as-written"), resolved: f1("resolve") });
  }
  await speed(bench);
}

/** On ACL, and on a tenth of it. Then with one author of every tenth paper called Wei Wang. @param {import("../harness.js").Bench} bench */
async function speed(bench) {
  const all = lines(gunzipSync(readFileSync(bench.data("who-is-who/acl.jsonl.gz"))).toString());
  const crowded = all.map((line, paper) => {
    const record = JSON.parse(line);
    return paper % 10 ? line : JSON.stringify({ ...record, authors: record.authors.with(0, "Wang, Wei") });
  });
  for (const [title, papers] of Object.entries({ ACL: all, "ACL with many of one name": crowded })) {
    for (const count of [Math.round(papers.length / 10), papers.length]) {
      const file = bench.scratch("speed.jsonl");
      writeFileSync(file, papers.slice(0, count).join("\n"));
      bench.report(`${title}, ${count} papers`, await bench.inWasm(resolveAndMatch, bench.serve(file)));
    }
  }
}

/** @param {any} tools @param {string} address */
async function resolveAndMatch({ change, bytes, runJob, peakMegabytes }, address) {
  const options = { corrections: [], asListed: false, keepsRows: true };
  change(
    "addImport",
    runJob("readFiles", ["papers"], [new Blob([await bytes(address)])], options).result.papers,
  );
  const [{ seconds }, megabytes] = [runJob("resolvePeople"), peakMegabytes()];
  return {
    seconds,
    "peak MB": megabytes,
    "seconds of the match model": runJob("train", { kind: "match" }).seconds,
  };
}

/** @param {string} text */
function lines(text) {
  return text.trim().split(/\r?\n/);
}

/** @param {string} line */
function withInitials(line) {
  /** @type {{ authors: string[] }} */
  const paper = JSON.parse(line);
  return JSON.stringify({
    ...paper,
    authors: paper.authors.map((name) => name.replace(/(.*, .).*/u, "$1.")),
  });
}

/** Each row starts with a paper and a position. @param {string[]} labels @param {string} table */
function bCubed(labels, table) {
  const signature = (/** @type {string} */ row) => row.split(",", 2).join();
  const found = new Map(lines(table).map((row) => [signature(row), row.slice(signature(row).length)]));
  const pairs = labels.map((row) => [row.split(",")[3], found.get(signature(row)) ?? row]);
  const both = counts(pairs.map(String));
  const [recall, precision] = [0, 1].map((side) => {
    const kin = counts(pairs.map((pair) => pair[side]));
    const shares = pairs.map((pair) => (both.get(String(pair)) ?? 0) / (kin.get(pair[side]) ?? 1));
    return shares.reduce((sum, share) => sum + share) / pairs.length;
  });
  return (2 * precision * recall) / (precision + recall);
}

/** @param {(string | undefined)[]} keys */
function counts(keys) {
  const counted = new Map();
  for (const key of keys) counted.set(key, (counted.get(key) ?? 0) + 1);
  return counted;
}
