/** The whole path in the built page, on generated corpora of two sizes. */
import { statSync } from "node:fs";
import { authorName, writeCorpus } from "../generated-corpus.js";
import {
  click,
  goTo,
  longestStall,
  peakMegabytes,
  secondsByWork,
  secondsOf,
  status,
} from "../page-probes.js";

/** @typedef {import("@playwright/test").Page} Page */

const VIEWS = ["overview", "overview&part=trends", "overview&part=periods", "overview&part=teams", "topics"];

/** @param {Page} page @param {() => Promise<unknown>} start */
async function finish(page, start) {
  await start();
  await status(page, "Working");
  await status(page, "Ready");
  const [failure] = await page.getByRole("alert").allInnerTexts();
  if (failure) throw new Error(failure);
}

/** @param {Page} page @param {string} name */
async function showAuthor(page, name) {
  await page.getByLabel("Search", { exact: true }).fill(name);
  await page.keyboard.press("Enter");
  await page.locator(".word-twin").first().waitFor();
}

/** @param {Page} page */
async function openViews(page) {
  const seconds = /** @type {Record<string, number>} */ ({});
  for (const view of VIEWS) {
    await goTo(page, "#view=lab");
    await page.getByRole("button", { name: "Compare scorers" }).waitFor();
    seconds[view] = await secondsOf(async () => {
      await goTo(page, `#view=${view}`);
      await page.locator("main :is(table, .note, .year-columns, li)").first().waitFor();
      await page.waitForFunction(() => !document.querySelector("main .waiting"));
    });
  }
  return seconds;
}

/** @param {import("../harness.js").Bench} bench */
export default async function scale(bench) {
  const [corpus, saved] = [bench.scratch("generated.jsonl"), bench.scratch("generated.byline")];
  for (const papers of [25_000, 250_000]) {
    const authors = papers * 0.4;
    writeCorpus(corpus, papers, authors);
    /** @param {Page} page */
    const toReady = (page) =>
      secondsOf(() => finish(page, () => page.getByLabel("Add files").setInputFiles(corpus)));
    if (bench.earlier) {
      const measure = async (/** @type {Page} */ page) => ({
        seconds: await toReady(page),
        "peak MB of the tab": await peakMegabytes(page),
      });
      bench.report(
        `${papers} abstracts to Ready in the earlier release`,
        await bench.inPage(measure, bench.earlier),
      );
    }
    await bench.inPage(async (page) => {
      const all = async () => {
        bench.report(`${papers} abstracts to Ready`, {
          seconds: await toReady(page),
          "peak MB of the tab": await peakMegabytes(page),
        });
        bench.report("Seconds to open each view", await openViews(page));
        await goTo(page, "#view=audit");
        await finish(page, () => click(page, "Audit the corpus"));
        await click(page, "Project");
        const download = page.waitForEvent("download");
        await click(page, "Save project");
        await (await download).saveAs(saved);
      };
      let seconds = {};
      const stall = await longestStall(page, async () => {
        seconds = await secondsByWork(page, all);
      });
      bench.report(`${papers} abstracts by ${authors} authors: seconds of each job`, seconds);
      bench.report("All of that", {
        "longest stall ms": stall,
        "peak MB of the tab": await peakMegabytes(page),
        "peak MB of the browser's own process": await peakMegabytes(page, "browser"),
        "MB saved": statSync(saved).size / 1e6,
      });
    });
    await bench.inPage(async (page) => {
      const seconds = await secondsOf(async () => {
        await finish(page, () => page.getByLabel("Add files").setInputFiles(saved));
        await showAuthor(page, authorName(0));
      });
      bench.report("Reopening, to an author's words", {
        seconds,
        "peak MB of the tab": await peakMegabytes(page),
      });
    });
  }
}
