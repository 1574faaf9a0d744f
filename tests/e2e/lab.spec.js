import {
  addFiles,
  downloadedLines,
  expect,
  expectAccessible,
  inkedPixels,
  jsonLines,
  openTrained,
  papers,
  ready,
  SUBJECTS,
  show,
  test,
} from "./support.js";

async function openLab(page, records, part) {
  await openTrained(page, records);
  await show(page, "Lab", part);
  return page.getByRole("main");
}

async function run(page, action = "Compare scorers") {
  await page.getByRole("button", { name: action }).click();
  await ready(page);
}

/** The rows of a table's download, as objects. Cells are cut at commas outside quotes. */
async function csvRows(page, name) {
  const lines = await downloadedLines(page, `Download CSV: ${name}`);
  const [header, ...rows] = lines.map((line) => line.split(/,(?=(?:[^"]*"[^"]*")*[^"]*$)/));
  return rows.map((cells) => Object.fromEntries(header.map((title, place) => [title, cells[place]])));
}

test("all ten scorers meet on one split, and the page says whether it is held-out", async ({ page }) => {
  const unsigned = { id: "unsigned", title: "A stray note", text: "bees and glaciers", authors: [] };
  const lab = await openLab(page, [...papers(), unsigned]);
  await page.getByLabel("Trees in the forest").fill("7");
  await run(page);
  await expect(lab).toContainText("Held-out. Measured on 16 test papers");
  await expect(lab).toContainText("128 training, 16 validation and 16 test papers");
  await expect(lab).toContainText("Dropped: 1 paper without authors");

  const rows = await csvRows(page, "Scorers on held-out test papers");
  expect(rows).toHaveLength(10);
  expect(rows.map((row) => row.Scorer)).toContain("Random forest of 7");
  for (const row of rows) {
    expect(row.AUC > 0.75, row.Scorer).toBe(row.Scorer !== "Most prolific first");
    expect(Number(row["AUC low"])).toBeLessThan(Number(row.AUC));
    expect(Number(row["AUC high"])).toBeGreaterThan(Number(row.AUC));
    expect(row["Measured on"]).toBe("held-out test papers");
  }
  await page.getByLabel("Measure to chart").selectOption("Median rank");
  const chart = page.getByRole("img", { name: "Median rank on held-out test papers" });
  await expect.poll(() => inkedPixels(chart)).toBeGreaterThan(1000);
  await expectAccessible(page);

  await page.getByLabel("Measure on").selectOption("Training papers");
  await page.getByLabel("Give each paper’s year").uncheck();
  await run(page);
  await expect(page.getByRole("cell", { name: "Match model, without years" })).toBeVisible();
  await expect(lab).toContainText("Not held-out. Measured on 128 training papers");
  await expect(page.getByRole("img", { name: /training papers, not held-out/ })).toBeVisible();

  await addFiles(page, jsonLines(papers(170).slice(160), "more.jsonl"));
  await expect(lab).toContainText("These results are out of date");
});

test("splits by year and by the user's files say what they did, or why they cannot", async ({ page }) => {
  const lab = await openLab(page, papers());
  await page.getByLabel("Split", { exact: true }).selectOption("By year");
  await page.getByLabel("First test year").fill("2019");
  await run(page);
  await expect(lab).toContainText("validation from 2018 and test from 2019");
  await expect(lab).toContainText("Measured on 28 test papers");

  await page.getByLabel("Fewest training papers").fill("900");
  await run(page);
  await expect(page.getByRole("alert")).toContainText("two authors with 900 or more training papers");

  await page.getByLabel("Split", { exact: true }).selectOption("My own files");
  await run(page);
  await expect(page.getByRole("alert").last()).toHaveText("Choose the files of test papers first.");
  await page.getByLabel("Choose test files").setInputFiles(jsonLines(papers(180).slice(150), "test.jsonl"));
  await run(page);
  await expect(lab).toContainText("150 training, 0 validation and 30 test papers");
  await expect(lab).toContainText("Dropped: 10 papers of the corpus");
  await expect(page.getByRole("status")).toContainText("160 papers");
});

test("Stop keeps the rows that are finished", async ({ page }) => {
  const lab = await openLab(page, papers());
  await page.getByRole("button", { name: "Settings" }).click();
  await page.getByLabel("Sweeps").fill("100000");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Stop" }).click();
  await ready(page);

  await page.getByRole("button", { name: "Compare scorers" }).click();
  await expect(lab).toContainText("Still to come: Author-Topic, Unequal shares.");
  await expect(page.getByRole("progressbar", { name: "Comparing scorers" })).toBeVisible();
  await page.getByRole("button", { name: "Stop" }).click();
  await expect(lab).toContainText("Stopped before: Author-Topic, Unequal shares.");
  expect(await csvRows(page, "Scorers")).toHaveLength(8);
});

test("the λc study shows variety, word lists and vector lengths", async ({ page }) => {
  await openLab(page, papers(), "The λc study");
  await page.getByLabel("Values of λc").fill("0, a lot");
  await run(page, "Run the study");
  await expect(page.getByRole("alert")).toContainText("“a” is not a number");
  await page.getByLabel("Values of λc").fill("1 0.1, 0, 1");
  await run(page, "Run the study");

  const runs = await csvRows(page, "Variety");
  expect(runs.map((row) => row.λc)).toEqual(["0", "0.1", "1"]);
  expect(Number(runs[0]["Distinct words in top 10"])).toBeGreaterThanOrEqual(40);
  const [commonest] = await csvRows(page, "Vector lengths");
  expect(Number(commonest["λc = 1"])).toBeLessThan(Number(commonest["λc = 0"]));

  await page.getByLabel("Add an author").fill("Bo Firn");
  await page.keyboard.press("Enter");
  const first = page.getByRole("region", { name: "Top words by λc" }).getByRole("row").nth(1);
  await expect(first).toContainText("Bo Firn");
  const [best] = (await first.getByRole("cell").nth(2).innerText()).split(", ");
  expect(SUBJECTS.ice.split(" ")).toContain(best);
  await expect
    .poll(() => inkedPixels(page.getByRole("img", { name: /Vector length/ })))
    .toBeGreaterThan(1000);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Remove Bo Firn" }).click();
  await expect(first).not.toContainText("Bo Firn");
});
