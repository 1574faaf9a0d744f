/** Measurements of the built page from outside: its status, its stalls and its memory. */
import { readFileSync } from "node:fs";

/** @typedef {import("@playwright/test").Page} Page */

/** Waits until the status line starts with a word. @param {Page} page @param {"Ready" | "Working"} word */
export function status(page, word) {
  const starts = (/** @type {string} */ wanted) =>
    document.querySelector("[role=status]")?.textContent?.startsWith(wanted);
  return page.waitForFunction(starts, word, { polling: 20 });
}

/** @param {() => Promise<unknown>} action */
export async function secondsOf(action) {
  const start = performance.now();
  await action();
  return (performance.now() - start) / 1000;
}

/** The longest task on the page's thread during `action`, in ms; 0 if none reached 50 ms. @param {Page} page @param {() => Promise<unknown>} action */
export async function longestStall(page, action) {
  const watch = await page.evaluateHandle(() => {
    const seen = { longest: 0 };
    new PerformanceObserver((tasks) => {
      for (const { duration } of tasks.getEntries()) seen.longest = Math.max(seen.longest, duration);
    }).observe({ type: "longtask" });
    return seen;
  });
  await action();
  await page.waitForTimeout(200);
  return watch.evaluate((seen) => seen.longest);
}

/** The peak resident memory of the tab's process, workers included, in MB. Linux only. @param {Page} page */
export async function peakMegabytes(page) {
  const session = await page.context().browser().newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const peaks = processInfo
    .filter(({ type }) => type === "renderer")
    .map(({ id }) => Number(readFileSync(`/proc/${id}/status`, "utf8").match(/VmHWM:\s+(\d+)/)?.[1]));
  return Math.round((Math.max(...peaks) * 1024) / 1e6);
}
