/** For every kind of job on arxiv-2017: the page's longest stall, and how soon Stop takes effect. */
import { click, goTo, longestStall, secondsOf, status } from "../page-probes.js";

/** @typedef {import("@playwright/test").Page} Page */

const RUNNING_MS = 1500;

/** From a click on Stop to the end of all work, in ms, or nothing if the job had ended. @param {Page} page */
function stopDelay(page) {
  return page.evaluate(async () => {
    const stop = /** @type {HTMLElement | null} */ (document.querySelector(".status > button"));
    if (!stop) return "none, as it had ended";
    const start = performance.now();
    stop.click();
    while (stop.isConnected) await new Promise((resolve) => setTimeout(resolve));
    return Math.round(performance.now() - start);
  });
}

/** @param {import("../harness.js").Bench} bench */
export default async function stalls(bench) {
  const [train, test] = ["train", "test"].map((part) => bench.data(`arxiv-2017/${part}.jsonl.gz`));
  await bench.inPage(async (page) => {
    /** @param {string} job @param {() => Promise<unknown>} start */
    const interrupt = async (job, start, running = RUNNING_MS) => {
      let delay;
      const stall = await longestStall(page, async () => {
        await start();
        await status(page, "Working");
        await page.waitForTimeout(running);
        delay = await stopDelay(page);
      });
      bench.report(job, { "longest stall ms": stall, "Stop ms": delay });
    };
    /** @param {string} hash @param {string} button */
    const press = (hash, button) => () => goTo(page, hash).then(() => click(page, button));
    /** @param {string} label */
    const listed = (label) => page.getByRole("contentinfo").getByLabel(label, { exact: true }).waitFor();
    /** @param {string} label */
    const continueTo = (label) => () => click(page, "Continue training").then(() => listed(label));
    const add = () => page.getByLabel("Add files").setInputFiles(train);

    await interrupt("Import", add, 100);
    await interrupt("Ranking model", () => add().then(() => listed("Ranking model")), 200);
    await interrupt("Who is who, and terms", continueTo("Who is who"), 1000);
    await interrupt("Map and match model", continueTo("Map"), 1000);
    await interrupt("Topic model", continueTo("Topic model"));
    await continueTo("Topic model")();
    await status(page, "Ready");

    await page.getByRole("button", { name: "Settings", exact: true }).click();
    await click(page, "Train more");
    await page.keyboard.press("Escape");
    const seconds = await secondsOf(async () => {
      await page.getByLabel("Search", { exact: true }).fill("Sergey Levine");
      await page.keyboard.press("Enter");
      await page.locator(".word-twin").first().waitFor();
    });
    bench.report("An author's words, while training", { seconds });
    await status(page, "Ready");

    await goTo(page, "#view=ask");
    await interrupt("A file of texts", () => page.getByLabel("Rank a file of texts").setInputFiles(test));
    await interrupt("Audit", press("#view=audit", "Audit the corpus"), 500);
    await interrupt("Plant faults", press("#view=lab&part=faults", "Plant faults"));
    await interrupt("Outlier experiment", press("#view=lab&part=outliers", "Run the experiment"));
    await click(page, "Run the experiment");
    await page.getByRole("button", { name: "Trim and retrain" }).waitFor();
    await status(page, "Ready");
    await interrupt("Trimming", () => click(page, "Trim and retrain"));
    await interrupt("Comparing scorers", press("#view=lab", "Compare scorers"));
    await interrupt("The λc study", press("#view=lab&part=lambda", "Run the study"));

    await goTo(page, "#view=reviewers&part=committee");
    await page.getByRole("button", { name: /^Add all/ }).click();
    await goTo(page, "#view=reviewers&part=submissions");
    await page.getByLabel("Add submissions").setInputFiles(bench.data("nips-1999/test.jsonl.gz"));
    await status(page, "Ready");
    await interrupt("Assigning reviewers", press("#view=reviewers&part=constraints", "Assign reviewers"));

    await interrupt("Saving", () => click(page, "Project").then(() => click(page, "Save project")), 100);
    await interrupt("Sharing", () => click(page, "Project").then(() => click(page, "Share as a page")), 100);
  });
}
