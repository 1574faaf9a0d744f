import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../tools/shell.js";
import {
  addFiles,
  button,
  downloadedLines,
  expect,
  expectAccessible,
  jsonLines,
  openFiles,
  papers,
  show,
  test,
  textFile,
} from "./support.js";

const document = (name) => join(root, "tests/fixtures/documents", name);
const table = (page, name) => page.getByRole("region", { name, exact: true });

async function corpus(page) {
  await show(page, "Corpus", "Papers");
  return (await downloadedLines(page, "Download all as JSON Lines")).map(JSON.parse);
}

test("a PDF is shown for correction, and bad ones cost only themselves", async ({ page }) => {
  await addFiles(page, ["endless.pdf", "locked.pdf", "paper.pdf", "scanned.pdf"].map(document));
  await expect(page.getByLabel("Authors", { exact: true })).toHaveValue("Ada Moor; Zoë Lind", {
    timeout: 60_000,
  });
  await expectAccessible(page);
  await page.getByLabel("Authors", { exact: true }).fill("Ada Moor; Cy Park");
  await page.getByLabel("Keep only the abstracts").check();
  await button(page, "Use 1 document").click();
  const [paper] = await corpus(page);
  expect(paper).toMatchObject({
    title: "How Bees Dance in the Dark",
    authors: ["Ada Moor", "Cy Park"],
    year: 2019,
  });
  expect(paper.text).toMatch(/^Bees dance.*at night\.$/);
  await expect(table(page, "skipped records")).toContainText(/endless.*locked.*password.*scanned/);
});

test("a file that ends the worker costs only itself, also inside a zip", async ({ page }) => {
  await addFiles(page, document("damaged-and-sound.zip"));
  await button(page, "Use 1 document").click();
  expect((await corpus(page)).map((paper) => paper.title)).toEqual(["How Bees Dance in the Dark"]);
  await expect(table(page, "skipped records")).toContainText(/damaged\.xls.*The file is damaged/);
});

test("reading many PDFs can be stopped", async ({ page }) => {
  const buffer = readFileSync(document("paper.pdf"));
  await addFiles(
    page,
    Array.from({ length: 1000 }, (_, number) => ({ name: `${number}.pdf`, mimeType: "", buffer })),
  );
  await expect(page.getByRole("progressbar", { name: /^Reading/ })).toBeVisible();
  await button(page, "Stop").click();
  await expect(page.getByRole("button", { name: /^Stop/ })).toHaveCount(0);
  await expect(page.getByRole("heading", { name: "Drop your papers here" })).toBeVisible();
});

test("a wrong encoding can be changed, and a merge undone", async ({ page }) => {
  const rows = "title,authors,year,text\nBees,José Moor,2019,They dance\nBees,José Moor,2019,They dance";
  const buffer = Buffer.concat([Buffer.from(rows), Buffer.from([0x92, 0x2e])]);
  await addFiles(page, { name: "a.csv", mimeType: "text/csv", buffer });
  await show(page, "Corpus", "Papers");
  await expect(table(page, "encodings")).toContainText("Jos");
  await page.getByLabel("Encoding: a.csv").selectOption("UTF-8");
  await expect(table(page, "encodings")).toHaveCount(0);
  await button(page, "Keep apart: Bees").click();
  await expect(table(page, "merged records")).toHaveCount(0);
  expect((await corpus(page)).map((paper) => paper.authors)).toEqual([["José Moor"], ["José Moor"]]);
});

test("a table may have no header and any separator, or be no table", async ({ page }) => {
  const play = textFile("Park_Hive.txt", "Queen\tGo out and find the nectar\n".repeat(9));
  await addFiles(page, [
    textFile("a.csv", "How bees dance,Ada Moor~Bo Lind\nHow ice moves,Bo Lind~Di Roy"),
    play,
  ]);
  await page.getByLabel("The first row is a paper").check();
  await page.getByLabel("Between authors").selectOption("other");
  await page.getByLabel("Separator").fill("~");
  await button(page, "Read it this way").click();
  await button(page, "This is plain text").click();
  const bylines = (await corpus(page)).map((paper) => paper.authors.join());
  expect(bylines).toEqual(["Ada Moor,Bo Lind", "Bo Lind,Di Roy", "Park"]);
});

test("a book's panel holds one part of it at a time", async ({ page }) => {
  const book = {
    id: "book",
    title: "The Hive",
    authors: ["Ada Apis"],
    text: `${"Bees dance. ".repeat(3000)}The end.`,
  };
  await openFiles(page, jsonLines([book, ...papers(40)]));
  await page.evaluate(() => location.assign("#paper=0"));
  const panel = page.getByLabel("Selected paper");
  await expect(panel).toContainText("Part 1 of 2");
  await expect(panel).not.toContainText("The end.");
  await button(panel, "Next").click();
  await expect(panel).toContainText("The end.");
  await expect(button(panel, "Next")).toBeDisabled();
});
