import { gunzipSync } from "node:zlib";
import {
  addFiles,
  applySettings,
  button,
  downloaded,
  drop,
  expect,
  expectAccessible,
  fromMenu,
  jsonLines,
  openFiles,
  openTrained,
  PAGE_URL,
  papers,
  projectFile,
  ready,
  scratchFile,
  search,
  sendPage,
  show,
  test,
  textFile,
} from "./support.js";

const status = (page) => page.getByRole("status");
const changes = (page) => page.getByRole("list", { name: "Changes" }).getByRole("listitem");
const table = (word) =>
  textFile(
    "export.csv",
    `title,authors,abstract,notes\n${word} one,Ada Apis,${word} and comb,secret@example.org\n${word} two,Bo Firn,${word} and wax,\n`,
  );

async function addPaper(page, title) {
  await show(page, "Corpus");
  await button(page, "Add a paper").click();
  await page.getByRole("dialog").getByLabel("Title").fill(title);
  await page.getByLabel("Authors, one a line").fill("Ada Apis\nNu Comer");
  await button(page, "Save the paper").click();
}

test("papers are added, edited and removed, and Ctrl+Z goes back after saving", async ({ page }) => {
  await openTrained(page);
  await addPaper(page, "Typed by hand");
  await expect(status(page)).toContainText("161 papers · 21 authors");
  await page.getByLabel("Title or author contains").fill("typed");
  await page.getByRole("link", { name: "Typed by hand" }).click();
  await button(page, "Edit paper").click();
  await page.getByLabel("Authors, one a line").fill("Ada Apis");
  await button(page, "Save the paper").click();
  await expect(status(page)).toContainText("161 papers · 20 authors");
  await button(page, "Remove paper").click();
  await expect(status(page)).toContainText("160 papers");

  const saved = await fromMenu(page, "Save project");
  await page.goto(PAGE_URL);
  await openFiles(page, projectFile(saved));
  await show(page, "Corpus", "Changes");
  await expect(changes(page).nth(1)).toContainText("Corrected the byline of “Typed by hand”.");
  await expectAccessible(page);
  for (const key of ["Control+z", "Control+z"]) await page.keyboard.press(key);
  await expect(status(page)).toContainText("161 papers · 21 authors");
  await page.keyboard.press("Control+Shift+z");
  await expect(status(page)).toContainText("161 papers · 20 authors");
});

test("two files of one name and size stay apart, also after reopening, and one can be removed", async ({
  page,
}) => {
  await addFiles(page, table("bees"));
  await page.getByLabel("Add files").setInputFiles(table("wasp"));
  await expect(status(page)).toHaveText(/^Ready · 4 papers/);
  const saved = await fromMenu(page, "Save project");
  await page.goto(PAGE_URL);
  await openFiles(page, projectFile(saved));
  await show(page, "Corpus");
  await page.getByRole("button", { name: "Check columns" }).first().click();
  await expect(page.getByRole("dialog")).toContainText("bees one");
  await page.getByRole("dialog").getByLabel("title").selectOption("ignore");
  await page.getByRole("dialog").getByLabel("abstract").selectOption("title");
  await button(page, "Read it this way").click();
  const list = page.getByRole("region", { name: "papers", exact: true });
  await expect(list.getByRole("link")).toHaveText(["bees and comb", "bees and wax", "wasp one", "wasp two"]);
  await page.getByRole("button", { name: "Remove file" }).first().click();
  await expect(list.getByRole("link")).toHaveText(["wasp one", "wasp two"]);
});

test("closing the question about one table leaves the other files of the drop", async ({ page }) => {
  await addFiles(page, [
    table("bees"),
    textFile(
      "odd.csv",
      "a,b\nAda Apis,Bees dance on the comb all day\nBo Firn,Ice flows down the valley slowly\n",
    ),
  ]);
  await button(page.getByRole("dialog"), "Close").click();
  await expect(status(page)).toHaveText(/^Ready · 2 papers/);
  await expect(page.getByText("odd.csv: It was left out")).toBeVisible();
});

test("a double click changes one row, and not the one that slides under the pointer", async ({ page }) => {
  await openTrained(page);
  await show(page, "Corpus", "Vocabulary");
  const stop = page.getByRole("button", { name: /^Stop word/ }).first();
  await stop.dblclick({ delay: 150 });
  await show(page, "Corpus", "Changes");
  await expect(changes(page)).toHaveText([/^Stopped “\w+”/, /^Added 160 records/]);
});

test("a drop goes where the view suggests, or asks", async ({ page }) => {
  await openTrained(page);
  const more = jsonLines([{ id: "s1", title: "Confidential", authors: ["Nu Comer"], text: "bees nectar" }]);
  await search(page, "Ada Apis");
  await show(page, "Ask", "What to read");
  await drop(page.locator("body"), more);
  await expect(page.getByRole("region", { name: "New papers to read" })).toContainText("Confidential");
  await show(page, "Reviewers", "Committee");
  for (const bring of [() => drop(page.locator("body"), more), () => addFiles(page, more)]) {
    await bring();
    await button(page, "Add as submissions").click();
    await expect(page.getByRole("link", { name: "Submissions (1)" })).toBeVisible();
  }
  await expect(status(page)).toHaveText(/^Ready · 160 papers/);
});

test("a shared page holds by default no text, column or file name, and has its title", async ({ page }) => {
  await openFiles(page, table("bees"));
  await page.evaluate(() => location.assign("#view=overview&part=papers&field=notes&value=secret"));
  await button(page, "Project").click();
  await expect(page.getByLabel("The column “notes”")).not.toBeChecked();
  await page.getByLabel("The page’s title").fill("Bees </title> & co");
  const shared = await downloaded(page, button(page, "Share as a page"));
  const project = Buffer.from(String(shared).match(/id="data-project">([^<]+)/)[1], "base64");
  const contents = gunzipSync(project.subarray(12)).toString("latin1");
  expect(contents).toContain("bees one");
  expect(contents).not.toMatch(/secret|notes|export\.csv|and comb/);
  expect(atob(String(shared).match(/id="data-route">([^<]+)/)[1])).toBe("#view=overview");
  await page.goto(`file://${scratchFile("bees.html", shared)}#view=corpus`);
  await expect(page).toHaveTitle("Corpus · Bees </title> & co");
  await expect(page.getByRole("main")).toContainText("left out of this page");
});

test("a second tab never overwrites the kept project, nor stores it again after Erase", async ({
  page,
  serve,
}) => {
  const origin = serve(sendPage);
  await page.goto(origin);
  await openTrained(page, papers(40));
  await button(page, "Project").click();
  await button(page, "Keep this project").click();
  await expect(button(page, "Erase the kept copy")).toBeVisible();
  await button(page, "Close").click();
  const second = await page.context().newPage();
  await second.goto(origin);
  await ready(second);
  await addPaper(second, "From the second tab");
  await expect(page.getByRole("alert")).toContainText("Another tab has changed");
  await addPaper(page, "From the first tab");
  await button(page, "Project").click();
  await expect(page.getByText("There are unsaved changes")).toBeVisible();
  await button(page, "Erase the kept copy").click();
  await expect(second.getByRole("alert")).toContainText("changed or erased");
  await addPaper(second, "After the erasing");
  await expect(status(second)).toContainText("42 papers");
  const third = await page.context().newPage();
  await third.goto(origin);
  await expect(status(third)).toHaveText("No papers yet");
});

test("a kept copy holds edits made during training, and does not hide a newer page at its address", async ({
  page,
  serve,
}) => {
  await openTrained(page);
  let shared = await fromMenu(page, "Share as a page");
  await addPaper(page, "Newer");
  const newer = await fromMenu(page, "Share as a page");
  page.on("dialog", (dialog) => dialog.accept());
  await page.goto(serve((_, response) => response.setHeader("content-type", "text/html").end(shared)));
  await ready(page);
  await button(page, "Project").click();
  await button(page, "Keep this project").click();
  await button(page, "Close").click();
  await applySettings(page, { Passes: 10_000, Sweeps: 100_000 });
  for (const word of [0, 1]) {
    await show(page, "Corpus", "Names");
    await page
      .getByLabel("Load a thesaurus")
      .setInputFiles(textFile("names.txt", `label\treplace by\n${["ada apis", "bo firn"][word]}\t\n`));
  }
  await button(page, "Retrain").click();
  await button(page, "Project").click();
  await expect(page.getByText("All changes are saved")).toBeVisible();
  await expect(status(page)).toHaveText(/^Working/);
  await page.reload();
  await expect(status(page)).toContainText("160 papers · 18 authors");
  shared = newer;
  await page.reload();
  await expect(status(page)).toContainText("161 papers · 21 authors");
});

test("the Lab's results are saved, and marked when they are out of date", async ({ page }) => {
  await openTrained(page);
  await show(page, "Lab");
  await button(page, "Compare scorers").click();
  await expect(page.getByRole("main")).toContainText("Random forest of 5");
  await ready(page);
  const saved = await fromMenu(page, "Save project");
  await page.goto(PAGE_URL);
  await openFiles(page, projectFile(saved));
  await addPaper(page, "One more");
  await show(page, "Lab");
  await expect(page.getByRole("main")).toContainText("Random forest of 5");
  await expect(page.getByText("These results are out of date")).toBeVisible();
  await button(page, "Undo the last change").click();
  await expect(page.getByText("These results are out of date")).toBeHidden();
});
