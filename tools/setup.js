/** Installs what the build needs beyond rustup and Node. It may import no package. */
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fail, output, root, run, tryRun } from "./shell.js";

const TARGET = "wasm32-unknown-unknown";

/** @param {string} found @param {string} needed */
function isOlder(found, needed) {
  return found.localeCompare(needed, "en", { numeric: true }) < 0;
}

function checkNode() {
  if (isOlder(process.versions.node, "20.19")) {
    fail(
      `Node 20.19 or later is needed, and this is ${process.versions.node}. Get it from https://nodejs.org.`,
    );
  }
}

function installRustTarget() {
  const found = output("rustc", ["--version"])?.split(" ")[1];
  if (!found) fail("Rust is needed. Install it from https://rustup.rs, then run this again.");
  const needed = readFileSync(join(root, "Cargo.toml"), "utf8").match(/rust-version = "(.+)"/)?.[1] ?? "";
  if (isOlder(found, needed))
    fail(`Rust ${needed} or later is needed, and this is ${found}. Run \`rustup update\`.`);
  if (existsSync(output("rustc", ["--print", "target-libdir", "--target", TARGET]) ?? "")) return;
  if (!tryRun("rustup", ["target", "add", TARGET]))
    fail(`Rust's ${TARGET} target is needed, and rustup could not add it.`);
}

function installPackages() {
  /** @param {string} path */
  const changed = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (changed("node_modules/.package-lock.json") < changed("package-lock.json")) {
    // The flags undo what an outer `npm pack` or `npm install --global` passes down.
    run("npm", ["ci", "--include=dev", "--ignore-scripts", "--global=false", "--dry-run=false"]);
  }
}

export function setUp() {
  checkNode();
  installRustTarget();
  installPackages();
}
