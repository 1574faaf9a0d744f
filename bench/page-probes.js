/** Measurements of the built page from outside: its status, its stalls and its memory. */
import { readFileSync } from "node:fs";

/** @typedef {import("@playwright/test").Page} Page */

/** Waits until the status line starts with a word. @param {Page} page @param {"Ready" | "Working"} word */
export function status(page, word, polling = 20) {
  const starts = (/** @type {string} */ wanted) =>
    document.querySelector("[role=status]")?.textContent?.startsWith(wanted);
  return page.waitForFunction(starts, word, { polling });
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

/**
 * The peak resident memory of a process in MB, on Linux. The tab's includes its workers, and the browser's holds blobs.
 * @param {Page} page @param {"renderer" | "browser"} process
 */
export async function peakMegabytes(page, process = "renderer") {
  const session = await page.context().browser().newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const peaks = processInfo
    .filter(({ type }) => type === process)
    .map(({ id }) => Number(readFileSync(`/proc/${id}/status`, "utf8").match(/VmHWM:\s+(\d+)/)?.[1]));
  return Math.round((Math.max(...peaks) * 1024) / 1e6);
}

/** Seconds for which each kind of work was listed in the status bar during `action`. @param {Page} page @param {() => Promise<unknown>} action */
export async function secondsByWork(page, action) {
  const watch = await page.evaluateHandle(() => {
    const seconds = /** @type {Record<string, number>} */ ({});
    let last = performance.now();
    setInterval(() => {
      const passed = (performance.now() - last) / 1000;
      last = performance.now();
      for (const { ariaLabel } of document.querySelectorAll(".status progress")) {
        seconds[String(ariaLabel)] = (seconds[String(ariaLabel)] ?? 0) + passed;
      }
    }, 100);
    return seconds;
  });
  await action();
  return watch.jsonValue();
}

/** @param {Page} page @param {string} name */
export function click(page, name) {
  return page.getByRole("button", { name, exact: true }).first().click();
}

/** @param {Page} page @param {string} hash */
export function goTo(page, hash) {
  return page.evaluate((next) => location.assign(next), hash);
}
