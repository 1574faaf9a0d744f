/** Runs the Rust tests, then the browser tests on the built page. */
import { findChromium, findProgram } from "./browser.js";
import { fail, run, tryRun } from "./shell.js";

const PLAYWRIGHT = "node_modules/@playwright/test/cli.js";

function installFromDebian() {
  const canInstall = process.getuid?.() === 0 && findProgram(["apt-get"]);
  return canInstall && tryRun("apt-get", ["update"]) && tryRun("apt-get", ["install", "--yes", "chromium"]);
}

if (!findChromium()) installFromDebian();
if (!findChromium()) tryRun(process.execPath, [PLAYWRIGHT, "install", "chromium"]);
if (!findChromium())
  fail("The tests need Chromium, and it could not be installed. Install it, or set BYLINE_CHROMIUM.");

run("cargo", ["test", "--locked"]);
run(process.execPath, [PLAYWRIGHT, "test"]);
