/** Finds a Chromium to test and measure in. */
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

/** Debian's name for Chromium without its windows, in which the tests take a quarter less time. */
export const HEADLESS_SHELL = "chromium-headless-shell";

/** @param {string[]} names */
export function findProgram(names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((path) => existsSync(path));
}

/** `BYLINE_CHROMIUM`, one on the PATH, or Playwright's own. */
function findChromium() {
  const own = chromium.executablePath();
  return (
    process.env.BYLINE_CHROMIUM ??
    findProgram(["chromium", "chromium-browser", "google-chrome"]) ??
    (existsSync(own) ? own : undefined)
  );
}

export function findTestChromium() {
  return process.env.BYLINE_CHROMIUM ?? findProgram([HEADLESS_SHELL]) ?? findChromium();
}

export function launchOptions(executablePath = findChromium()) {
  return { executablePath, args: ["--disable-gpu", "--disable-quic"] };
}
