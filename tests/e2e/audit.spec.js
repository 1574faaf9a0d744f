import {
  downloaded,
  expect,
  expectAccessible,
  fromMenu,
  inkedPixels,
  load,
  openFiles,
  openTrained,
  PAGE_URL,
  papers,
  projectFile,
  show,
  test,
  textFile,
} from "./support.js";

/** A paper on bees has a byline from the ice, "Sam Twice" is in two fields, and one paper cannot be judged. */
function faultyPapers() {
  const records = papers();
  Object.assign(records[0], { title: "=Honey again", authors: ["Ada Firn", "Bo Firn"] });
  for (const paper of [2, 6, 10, 14, 3, 7, 11]) records[paper].authors.push("Sam Twice");
  return [
    ...records,
    { id: "lone", title: "A first paper", authors: ["Zed Once"], text: "bees hive nectar" },
  ];
}

const button = (within, name) => within.getByRole("button", { name });
const text = async (page, name) => (await downloaded(page, button(page, name))).toString();
const firstOf = (page, name) => page.getByRole("list", { name }).getByRole("listitem").first();

async function audit(page) {
  await openTrained(page, faultyPapers());
  await show(page, "Audit");
  await button(page, "Audit the corpus").click();
}

test("a doubtful byline is explained, corrected, exported and undone", async ({ page }) => {
  await audit(page);
  const finding = firstOf(page, "Doubtful bylines");
  await expect(finding).toContainText("=Honey again");
  await expect(finding.locator("mark")).toContainText("Firn");
  await expect(finding).toContainText(/Firn, in \d+ other papers/);
  await page.getByText("1 paper is not scorable").click();
  await expect(page.getByText("None of its authors has another paper")).toBeVisible();
  await expectAccessible(page);

  await button(finding, "Correct the byline").click();
  await page.getByLabel("Names to add").fill("Apis, Cy");
  await expectAccessible(page);
  await button(page, "Accept with these changes").click();
  await expect(finding).toContainText("removed Ada Firn and Bo Firn, and added Cy Apis");
  await expect(button(finding, "Undo")).toBeFocused();

  const firstRecord = async () => JSON.parse((await text(page, "corpus as JSON Lines")).split("\n")[0]);
  expect((await firstRecord()).authors).toEqual(["Cy Apis"]);
  expect(await text(page, "corpus as CSV")).toContain("p0,'=Honey again,Cy Apis,");
  expect(await text(page, "corpus as RIS")).toContain("again\r\nAU  - Cy Apis\r\nPY");
  const report = await text(page, "Download the report");
  expect(report).toMatch(/doubtful byline,accepted,.*,p0,'=Honey/);
  expect(report).toMatch(/not scorable,.*lone/);

  await button(finding, "Undo").click();
  await expect(button(finding, "Remove the byline")).toBeVisible();
  expect((await firstRecord()).authors).toEqual(["Ada Firn", "Bo Firn"]);

  await button(finding, "It is another").click();
  await expect(finding).toContainText(/Moved 1 of the papers of .* Firn \(2\)/);
});

test("namesakes are split with a key, and decisions are saved with the project", async ({ page }) => {
  await audit(page);
  await button(firstOf(page, "Doubtful bylines"), "Dismiss").click();
  await show(page, "Audit", "Namesakes");
  const queue = page.getByRole("region", { name: "Who is who" });
  await expect(queue).toContainText("Is Sam Twice two people?");
  await queue.getByRole("link", { name: "Sam Twice" }).first().click();
  await expect(page.getByLabel("Selected author")).toContainText("This may be several people");
  await expectAccessible(page);
  await page.keyboard.press("2");
  await expect(page.getByLabel("Selected author")).toContainText(/Namesakes\s*Sam Twice \(2\)/);

  const buffer = await fromMenu(page, "Save project");
  await page.goto(PAGE_URL);
  await openFiles(page, projectFile(buffer));
  await show(page, "Audit");
  await expect(firstOf(page, "Doubtful bylines")).toContainText("Dismissed");
  await show(page, "Corpus", "Names");
  await expect(queue).not.toContainText("Sam Twice");
  await button(firstOf(page, "Changes"), "Undo").click();
  await button(queue, "Split differently").click();
  await page.getByRole("checkbox", { checked: true }).first().click();
  await button(page, "Split off 2 papers").click();
  await expect(firstOf(page, "Changes")).toContainText("Moved 2 of the papers");
});

test("planted faults give a curve and figures for each detector", async ({ page }) => {
  await openTrained(page);
  await show(page, "Lab", "Plant faults");
  await page.getByLabel("Seeds").fill("2");
  await page.getByLabel("Try perplexity too").check();
  await button(page, "Plant faults").click();
  await expect(page.getByText("with 2 seeds")).toHaveCount(4);
  const rows = (await text(page, "Download CSV: Detectors of wrong bylines")).trim().split("\n").slice(1);
  const aucs = Object.fromEntries(rows.map((row) => row.split(",")));
  expect(Object.keys(aucs)).toEqual([
    "The audit",
    "Its byline test",
    "Its co-author test",
    "Words alone",
    "Perplexity",
  ]);
  expect(Number(aucs["The audit"])).toBeGreaterThan(0.75);
  expect(await inkedPixels(page.getByRole("img", { name: "ROC curves: namesakes" }))).toBeGreaterThan(1000);

  await button(page, "Plant, trim and retrain").click();
  await expect(page.getByRole("row", { name: /Trimmed by the audit/ })).toBeVisible();
  await expectAccessible(page);
});

test("initials join unless names are taken as written; merges, splits and a thesaurus can be undone", async ({
  page,
}) => {
  const records = papers();
  records[0].authors = ["Apis, A.", "Bo Apis"];
  await load(page, records);
  await show(page, "Corpus", "Names");
  const edits = page
    .getByRole("list", { name: "Changes" })
    .getByRole("listitem")
    .filter({ hasText: /^(Merged|Moved|Changed).*Undo$/ });
  await expect(edits).toHaveCount(0);
  await expectAccessible(page);
  const thesaurus = await text(page, "Save as thesaurus");
  expect(thesaurus).toBe("label\treplace by\napis, a.\tAda Apis\n");
  await button(page, "Settings").click();
  await page.getByLabel("Tell people apart").uncheck();
  await page.getByLabel("Seed").press("Enter");
  await expect(button(page, "Tell people apart")).toBeVisible();

  const loadThesaurus = (contents) =>
    page.getByLabel("Load a thesaurus").setInputFiles(textFile("names.txt", contents));
  await loadThesaurus(`${thesaurus}nobody, n\t\n`);
  await expect(page.getByText("changed 1 name. 1 label matched nobody")).toBeVisible();

  const pick = async (label, name) => {
    await page.getByLabel(label).fill(name);
    await page.keyboard.press("Enter");
  };
  await pick("Find a name", "Bo Vega");
  await pick("The same person as", "Cy Vega");
  await button(page, "Merge into Cy Vega").click();
  await expect(page.getByText(/Bo Vega × \d/)).toContainText("Cy Vega ×");
  await button(page, "Split…").click();
  await button(page, "Split off 0 papers").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("choose some of the papers");
  await page.getByRole("checkbox").first().check();
  await button(page, "Split off 1 paper").click();
  await expect(edits).toContainText(["Cy Vega (2)", "Merged “Bo Vega”", "1 name by a thesaurus"]);

  await loadThesaurus("name,count\nAda,3\n");
  await expect(page.getByRole("alert").last()).toContainText(
    "Line 1: A thesaurus starts with the columns “label” and “replace by”",
  );
});
