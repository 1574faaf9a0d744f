/** Finds a Chromium to test and measure in. */
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

/** Debian's name for Chromium without its windows, in which the tests take a quarter less time. */
export const HEADLESS_SHELL = "chromium-headless-shell";
const WITH_WINDOWS = ["chromium", "chromium-browser", "google-chrome"];

/** @param {string[]} names */
export function findProgram(names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((path) => existsSync(path));
}

/** `BYLINE_CHROMIUM`, the first of these on the PATH, or Playwright's own. */
function findChromium(names = [...WITH_WINDOWS, HEADLESS_SHELL]) {
  const own = chromium.executablePath();
  return process.env.BYLINE_CHROMIUM ?? findProgram(names) ?? (existsSync(own) ? own : undefined);
}

export function findTestChromium() {
  return findChromium([HEADLESS_SHELL, ...WITH_WINDOWS]);
}

export function launchOptions(executablePath = findChromium()) {
  return { executablePath, args: ["--disable-gpu", "--disable-quic"] };
}
