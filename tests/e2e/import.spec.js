import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../tools/shell.js";
import {
  addFiles,
  button,
  downloaded,
  downloadedLines,
  expect,
  expectAccessible,
  jsonLines,
  load,
  papers,
  referenceData,
  SUBJECTS,
  scratchFile,
  show,
  test,
  textFile,
} from "./support.js";

const FIXTURES = join(root, "tests/fixtures/import");

const table = (page, name) => page.getByRole("region", { name, exact: true });

async function corpus(page) {
  await show(page, "Corpus", "Papers");
  return (await downloadedLines(page, "Download all as JSON Lines")).map(JSON.parse);
}

test("every format at once gives two papers, with a report and no question", async ({ page }) => {
  const files = readdirSync(FIXTURES).map((name) => join(FIXTURES, name));
  await addFiles(page, files);
  await expect(page.locator(".notices")).toContainText(`Duplicates merged: ${2 * files.length - 2}`);
  await expect(page.getByRole("status")).toHaveText(/^Ready · 2 papers · 3 authors/);

  await addFiles(page, textFile("more.jsonl", '{"title": "Wasps", "authors": ["Cy"]}\n{"title": "Cut'));
  await expect(page.getByRole("status")).toHaveText(/^Ready · 3 papers/);
  await show(page, "Corpus");
  await expect(table(page, "import report")).toContainText("arXiv Atom");
  await expect(table(page, "skipped records").getByRole("cell")).toHaveText([
    "more.jsonl",
    "2",
    /not valid JSON/,
  ]);
  await page.getByLabel("Title or author contains").fill("erdős");
  await expect(table(page, "papers").getByRole("link")).toHaveText(["How bees dance"]);
  await expectAccessible(page);
});

test("real exports give the counts of independent readers", async ({ page }) => {
  const expected = JSON.parse(readFileSync(referenceData("exports/expected.json"), "utf8"));
  await addFiles(
    page,
    Object.keys(expected).map((name) => referenceData(`exports/${name}`)),
  );
  await show(page, "Corpus");
  const [, ...lines] = await downloadedLines(page, "Download CSV: import report");
  const rows = lines.map((line) => line.split(","));
  expect(rows.map(([name, , read, , noText, noAuthors]) => [name, +read, read - noText, +noAuthors])).toEqual(
    Object.entries(expected).map(([name, file]) => [
      name,
      file.records,
      file.records_with_abstract,
      file.records_without_authors,
    ]),
  );
  expect(rows.filter(([name]) => name.startsWith("wos_")).map((row) => row[3])).toEqual(["0", "50", "50"]);
});

test("unknown columns are asked about, and can be corrected later", async ({ page }) => {
  const rows = ["Moor, Ada, Lind, Bo;How bees dance;wax comb", "Park, Cy;Why the ice moves;firn melt"];
  await addFiles(page, textFile("list.csv", ["Wer;Was;Notiz", ...rows].join("\n")));
  const dialog = page.getByRole("dialog", { name: "Check the columns" });
  await expect(dialog.getByLabel("Wer")).toHaveValue("authors");
  await expectAccessible(page);
  await dialog.getByLabel("Between authors").selectOption("none");
  await expect(dialog.locator(".chip")).toHaveText(["Moor, Ada, Lind, Bo", "Park, Cy"]);
  await dialog.getByLabel("Notiz").selectOption("text");
  await button(page, "Read it this way").click();
  await expect(page.getByRole("status")).toHaveText(/^Ready · 2 papers · 2 authors/);

  await show(page, "Corpus");
  await button(page, "Check columns: list.csv").click();
  await dialog.getByLabel("Between authors").selectOption("comma-pairs");
  await button(page, "Read it this way").click();
  await expect(page.getByRole("status")).toHaveText(/^Ready · 2 papers · 3 authors/);
  expect((await corpus(page))[0]).toMatchObject({
    title: "How bees dance",
    authors: ["Moor, Ada", "Lind, Bo"],
    text: "wax comb",
  });
});

test("a folder's texts are by their folders, and can be cut into passages", async ({ page }, testInfo) => {
  const texts = {
    "Ada Apis/hive.txt": SUBJECTS.bees,
    "Bo Firn/fjord.txt": SUBJECTS.ice,
    "Bo Firn/scan.pdf": "%PDF-1.4",
  };
  for (const [name, words] of Object.entries(texts)) scratchFile(`novels/${name}`, `${words}. `.repeat(50));
  await button(page, "A folder of texts…").click();
  await page.getByLabel("Long texts").selectOption("100");
  await page.getByLabel("Choose a folder").setInputFiles(testInfo.outputPath("novels"));
  await expect(page.locator(".notices")).toContainText("This PDF is damaged");
  await expect(page.getByRole("status")).toHaveText(/^Ready · 2 texts in 12 passages · 2 authors/);

  await show(page, "Corpus");
  await page.getByLabel("Long texts").selectOption("");
  await button(page, "Make the texts whole").click();
  await expect(page.getByRole("status")).toHaveText(/^Ready · 2 papers/);
  expect((await corpus(page)).map(({ title, authors }) => [title, ...authors])).toEqual([
    ["hive", "Ada Apis"],
    ["fjord", "Bo Firn"],
  ]);
});

test("a few long texts bring the advice to cut them", async ({ page }) => {
  await addFiles(
    page,
    jsonLines([{ title: "Hive", authors: ["Ada"], text: `${SUBJECTS.bees}. `.repeat(200) }]),
  );
  await expect(page.locator(".notices")).toContainText("Cutting them into passages");
});

test("words are stopped by a click or by a list, and kept again", async ({ page }) => {
  await load(page, papers(40));
  await show(page, "Corpus", "Vocabulary");
  await button(page, "Stop word “study”").click();
  await expect(page.getByLabel("Your own stop words")).toHaveValue("study");
  await page
    .getByLabel("Load a stop list")
    .setInputFiles(textFile("stop.txt", "Nectar\r\n# hive\r\nglacier\r\n"));
  await page.getByRole("button", { name: /^Stopped/ }).click();
  await page.getByLabel("Word contains").fill("c");
  await expect(table(page, "stopped words").getByRole("button")).toHaveCount(2);
  await expectAccessible(page);
  await button(page, "Keep word “nectar”").click();
  await expect(page.getByLabel("Your own stop words")).toHaveValue("study glacier");
  const list = String(await downloaded(page, button(page, "Download all stop words"))).split("\n");
  expect(list).toEqual(expect.arrayContaining(["study", "glacier", "the"]));
});

test("a corpus in another language gets its stop list", async ({ page }) => {
  const text = "Die Bienen tanzen auf der Wabe und zeigen den anderen, wo das Futter ist.";
  await load(page, [{ title: "Bienen", authors: ["Ada", "Bo"], text }]);
  await show(page, "Corpus", "Vocabulary");
  await expect(page.getByLabel("German")).toBeChecked();
  await expect(table(page, "used words")).toContainText("wabe");
  await expect(table(page, "used words")).not.toContainText("und");
});

test("a file is loaded from a web address", async ({ page, serve }) => {
  const host = (_, response) =>
    response.writeHead(200, { "Access-Control-Allow-Origin": "*" }).end(jsonLines(papers(8)).buffer);
  const origin = serve(host);
  await button(page, "A web address…").click();
  await page.getByLabel("Address of the file").fill(`${origin}/papers.jsonl`);
  await button(page, "Load").click();
  await expect(page.getByRole("status")).toHaveText(/^Ready · 8 papers/);
});
