/** The lab's own downloads, from the built page: all scorers on both benchmarks, and the λc study on arxiv-2017. */
import { readFileSync } from "node:fs";

/** @typedef {import("@playwright/test").Page} Page */

/** @param {import("../harness.js").Bench} bench */
export default async function scorers(bench) {
  for (const corpus of ["arxiv-2017", "nips-1999"]) {
    await bench.inPage(async (page) => {
      await page.getByLabel("Add files").setInputFiles(bench.data(`${corpus}/train.jsonl.gz`));
      // The lab trains models of its own.
      await page.getByRole("progressbar", { name: "Match model" }).waitFor();
      await page.getByRole("button", { name: "Stop", exact: true }).click();
      await ready(page);
      await page.getByRole("link", { name: "Lab", exact: true }).click();
      await page.getByLabel("Split", { exact: true }).selectOption("My own files");
      await page.getByLabel("Choose test files").setInputFiles(bench.data(`${corpus}/test.jsonl.gz`));
      const table = await experiment(page, "Compare scorers", "Scorers");
      console.log(`${corpus}: ${await page.getByText("Dropped:").innerText()}\n${table}`);
      await page.getByLabel("Give each paper’s year").uncheck();
      for (const other of await page.getByRole("group", { name: "Scorers" }).getByRole("checkbox").all())
        await other.uncheck();
      await page.getByRole("checkbox", { name: "Match model" }).check();
      console.log(await experiment(page, "Compare scorers", "Scorers"));
      if (corpus !== "arxiv-2017") return;
      await page.getByRole("link", { name: "The λc study" }).click();
      console.log(await experiment(page, "Run the study", "Variety"));
    });
  }
}

/** @param {Page} page */
function ready(page) {
  return page
    .getByRole("status")
    .filter({ hasText: /^Ready/ })
    .waitFor();
}

/** Runs an experiment, and gives one of its tables as CSV. @param {Page} page @param {string} action @param {string} table */
async function experiment(page, action, table) {
  await page.getByRole("button", { name: action }).click();
  await ready(page);
  const errors = await page.getByRole("alert").allInnerTexts();
  if (errors.length > 0) throw new Error(errors.join("\n"));
  const button = page.getByRole("button", { name: `Download CSV: ${table}` });
  const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
  return readFileSync(await download.path(), "utf8").trimStart();
}
