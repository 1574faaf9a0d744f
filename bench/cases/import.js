/** Import speed in Chromium, against what Python needs only to unpack and parse the same file. */
import { readFileSync, writeFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { secondsOf } from "../page-probes.js";

const CORPORA = ["nips-1999-fulltext", "neurips-abstracts", "arxiv-2017/train"];

/** @param {import("../harness.js").Bench} bench */
export default async function importing(bench) {
  for (const corpus of CORPORA) {
    const file = bench.data(`${corpus}.jsonl.gz`);
    const megabytes = gunzipSync(readFileSync(file)).length / 1e6;
    const { reading, adding, ...others } = await bench.inWasm(readAndAdd, bench.serve(file));
    const [peer] = bench.peer("json_lines", file);
    bench.report(`Import of ${corpus}, gzipped`, {
      "MB unpacked": megabytes,
      "MB/s read, cleaned and merged": megabytes / reading,
      "MB/s with authors resolved": megabytes / (reading + adding),
      ...others,
      "MB/s of Python's gzip and json alone": megabytes / peer.seconds,
      "ratio to Python": peer.seconds / reading,
    });
  }
  await lookAlikes(bench);
}

/** Papers that share a title or a DOI, so that each may repeat any other. @param {import("../harness.js").Bench} bench */
async function lookAlikes(bench) {
  const lines = String(gunzipSync(readFileSync(bench.data("arxiv-2017/train.jsonl.gz")))).split("\n", 20_000);
  /** @param {object} shared */
  const secondsWith = (shared) => {
    const file = bench.scratch("alike.jsonl");
    writeFileSync(file, lines.map((line) => JSON.stringify({ ...JSON.parse(line), ...shared })).join("\n"));
    return secondsOf(async () => bench.byline("import", file));
  };
  const [usual, title, doi] = [
    await secondsWith({}),
    { title: "Editorial", year: 2020 },
    { doi: "10.1000/book" },
  ];
  bench.report("Importing 20,000 papers, as a multiple of the usual time", {
    "with one title": (await secondsWith(title)) / usual,
    "with one DOI": (await secondsWith(doi)) / usual,
    "with both": (await secondsWith({ ...title, ...doi })) / usual,
  });
}

/** @param {any} tools @param {string} address */
async function readAndAdd({ ask, change, bytes, runJob, peakMegabytes }, address) {
  const blob = new Blob([await bytes(address)]);
  const options = { corrections: [], asListed: false, keepsRows: true };
  const { result, seconds } = runJob("readFiles", ["papers"], [blob], options);
  const start = performance.now();
  change("addImport", result.papers);
  const adding = (performance.now() - start) / 1000;
  const { papers, authors } = ask("summary");
  return { reading: seconds, adding, papers, authors, "peak MB": peakMegabytes() };
}
