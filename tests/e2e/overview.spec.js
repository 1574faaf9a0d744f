import { pathToFileURL } from "node:url";
import {
  button,
  downloaded,
  downloadedLines,
  enter,
  expect,
  expectAccessible,
  load,
  openTrained,
  papers,
  scratchFile,
  search,
  show,
  test,
} from "./support.js";

const table = (page, name) => page.getByRole("region", { name, exact: true });

/** "varroa" is in every bee paper since 2016, and in none before. */
const RECORDS = papers(240).map((paper, number) => ({
  ...paper,
  text: number % 4 === 0 && paper.year > 2015 ? `varroa, ${paper.text}. varroa` : paper.text,
  "Cited by": String(number % 7),
  venue: number % 4 === 1 ? "Ice & <3 snow" : paper.venue,
}));
const VARROA = RECORDS.filter(({ text }) => text.includes("varroa")).length;

test("the overview counts, leads to the papers, and writes a report", async ({ page }) => {
  await openTrained(page, RECORDS);
  await expect(page.getByRole("navigation", { name: "Views" }).getByRole("link")).toHaveCount(8);
  await show(page, "Overview");
  const cited = RECORDS.reduce((sum, record) => sum + Number(record["Cited by"]), 0);
  await expect(
    page.getByRole("heading", { name: `240 papers by 20 people, 2010–2020, cited ${cited} times` }),
  ).toBeVisible();
  await expect(table(page, "Leading teams").getByRole("row")).toHaveCount(5);
  expect(await downloadedLines(page, "Download CSV: Venues")).toContain("Journal of bees,60");
  await expectAccessible(page);

  const report = await downloaded(page, button(page, "Download report"));
  await table(page, "Venues").getByRole("row", { name: /stars/ }).getByRole("link").click();
  await expect(page.getByRole("heading", { name: "Journal of stars: 60 papers" })).toBeVisible();
  expect(await downloadedLines(page, "Download CSV: the papers")).toHaveLength(61);

  await page.goto(pathToFileURL(scratchFile("report.html", report)).href);
  expect(await page.locator("img").evaluate((map) => map.naturalWidth)).toBeGreaterThan(1000);
  for (const name of ["Ice & <3 snow", "varroa"])
    await expect(page.getByRole("cell", { name, exact: true }).first()).toBeVisible();
  await expect(page.locator("script, [href]")).toHaveCount(0);
});

test("trends, phrases and periods agree, and a team goes on the map", async ({ page }) => {
  await openTrained(page, RECORDS);
  await show(page, "Overview", "Trends");
  await expect(table(page, "Rising and falling").getByRole("row").nth(1)).toContainText(/varroa.*rising/);
  await enter(page, "Phrases, up to 8, with commas between them", "varroa, no such words");
  await page.getByText("The figures").click();
  const counts = (await downloadedLines(page, "Download CSV: Papers with each phrase")).slice(1);
  expect(counts.reduce((sum, line) => sum + Number(line.split(",")[2]), 0)).toBe(VARROA);
  await expectAccessible(page);
  await show(page, "Overview", "Compare periods");
  await page.getByRole("link", { name: "varroa", exact: true }).click();
  await expect(table(page, "Who wrote most of them").getByRole("row").nth(1)).toContainText("Apis");

  await show(page, "Overview", "Teams");
  await table(page, "Teams")
    .getByRole("row", { name: /Firn/ })
    .getByRole("link", { name: "60 papers" })
    .click();
  await button(page, "Show on the map").click();
  await expect(table(page, "Selected group")).toContainText("5 authors");
  await button(page, "Key").click();
  await page.getByLabel("Colour by").selectOption("Team");
  await expect(page.getByRole("button", { name: /Vega and others/ })).toBeVisible();
});

test("one box finds terms, papers and people, whose panels lead on", async ({ page }) => {
  await openTrained(page, RECORDS);
  await search(page, "varroa");
  await expect(page.getByRole("heading", { name: `“varroa”: ${VARROA} papers` })).toBeVisible();
  const panel = await search(page, "ada apsi");
  await expect(page.getByRole("option", { name: /Ada Apis.*similar name/ })).toBeVisible();
  await expect(panel).toBeHidden();
  await search(page, "ada apis");
  const joint = RECORDS.filter(({ authors }) => authors.includes("Ada Apis") && authors.includes("Bo Apis"));
  await expect(
    table(panel, "Co-authors")
      .getByRole("row", { name: /Bo Apis/ })
      .getByRole("link")
      .last(),
  ).toHaveText(String(joint.length));
  await panel.getByRole("link", { name: "Whom to meet" }).click();
  await expect(table(page, "People to meet for Ada Apis")).not.toContainText("co-author of");
  await button(panel, "Close").click();
  await expect(page.getByRole("heading", { name: "People for Ada Apis to meet" })).toBeVisible();

  await show(page, "Map");
  await button(page, "Papers").click();
  await expect(page.getByRole("application")).toHaveAccessibleName("Map of 240 papers");
  await search(page, RECORDS[0].title);
  await expect(table(page, "Similar papers")).toContainText("Apis");
  await expect(page.locator(".map-caption")).toContainText("related");
});

test("a corpus without years or co-authors says so", async ({ page }) => {
  await load(
    page,
    papers(12).map((paper) => ({ ...paper, year: undefined, authors: paper.authors.slice(0, 1) })),
  );
  await show(page, "Overview", "Trends");
  await expect(page.getByRole("main")).toContainText("These papers have no years");
  await show(page, "Overview", "Teams");
  await expect(page.getByRole("main")).toContainText("there are no teams");
});
