/** Import speed in Chromium, against what Python needs only to unpack and parse the same file. */
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";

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
