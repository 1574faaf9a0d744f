/** Runs the named cases of `bench/cases`, or all of them, on the present build. */
import { existsSync, readdirSync } from "node:fs";
import { cpus } from "node:os";
import { fail } from "../tools/shell.js";
import { Bench } from "./harness.js";

const known = readdirSync(new URL("cases", import.meta.url)).map((file) => file.replace(/\.js$/, ""));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : known;
const unknown = chosen.find((name) => !known.includes(name));
if (unknown) fail(`There is no benchmark “${unknown}”. Choose from: ${known.join(", ")}.`);

const bench = new Bench();
try {
  if (!existsSync(bench.data("arxiv-2017")))
    throw new Error("Set BYLINE_DATA to the reference data; see docs/results.md.");
  console.log(`${cpus().length} × ${cpus()[0].model}`);
  for (const name of chosen) {
    console.log(`\n== ${name}`);
    await (await import(`./cases/${name}.js`)).default(bench);
  }
} finally {
  bench.close();
}
