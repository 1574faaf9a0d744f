/** Runs the page's unit tests, the Rust tests, then the browser tests on the built page. */
import { findProgram, findTestChromium, HEADLESS_SHELL } from "./browser.js";
import { fail, run, tryRun } from "./shell.js";

const PLAYWRIGHT = "node_modules/@playwright/test/cli.js";

function installFromDebian() {
  const canInstall = process.getuid?.() === 0 && findProgram(["apt-get"]);
  return (
    canInstall && tryRun("apt-get", ["update"]) && tryRun("apt-get", ["install", "--yes", HEADLESS_SHELL])
  );
}

if (!findTestChromium()) installFromDebian();
if (!findTestChromium()) tryRun(process.execPath, [PLAYWRIGHT, "install", "chromium"]);
if (!findTestChromium())
  fail("The tests need Chromium, and it could not be installed. Install it, or set BYLINE_CHROMIUM.");

run(process.execPath, [PLAYWRIGHT, "test", "--project", "unit"]);
run("cargo", ["test", "--locked", "--lib"]);
// These have tiny inputs, so optimising the crate a second time would cost more than it saves.
run("cargo", ["test", "--locked", "--profile", "dev", "--bins", "--test", "*"]);
run("cargo", ["test", "--locked", "--profile", "dev", "--doc"]);
run(process.execPath, [PLAYWRIGHT, "test", "--project", "browser"]);
