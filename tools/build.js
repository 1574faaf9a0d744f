/** Builds `dist/index.html`. `--corpus FILE`, once or more, bundles other corpora as the samples. */
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { setUp } from "./setup.js";
import { fail, root, run } from "./shell.js";

function options() {
  try {
    const flags = /** @type {const} */ ({
      corpus: { type: "string", multiple: true, default: [] },
      out: { type: "string", default: join(root, "dist") },
      "skip-wasm": { type: "boolean" },
    });
    return parseArgs({ options: flags }).values;
  } catch (error) {
    return fail(`${/** @type {Error} */ (error).message}`);
  }
}

const { corpus, out, "skip-wasm": skipWasm } = options();
/** npm moves to the project's folder, but paths are typed from where the user stands. @param {string} path */
const typed = (path) => resolve(process.env.INIT_CWD ?? ".", path);

setUp();
if (!skipWasm) {
  // RUSTFLAGS from the environment would replace the flag in .cargo/config.toml that turns SIMD on.
  const { RUSTFLAGS: _, ...env } = process.env;
  const target = "wasm32-unknown-unknown";
  run("cargo", ["rustc", "--release", "--lib", "--crate-type", "cdylib", "--target", target], env);
  const wasm = join(env.CARGO_TARGET_DIR ?? "target", target, "release/byline.wasm");
  run("cargo", ["run", "--quiet", "--package", "glue", "--example", "glue", "--", wasm, "www/generated"]);
}
const { bundle } = await import("./bundle.js");
await bundle(corpus.map(typed), typed(out)).catch((error) => fail(error.message));
