import { button, expect, expectAccessible, openTrained, papers, search, show, test } from "./support.js";

const phrase = "We study the waggle dance. A waggle dance is a signal.";
const records = () =>
  papers().map((paper) =>
    paper.authors.includes("Ada Apis") ? { ...paper, text: `${phrase} ${paper.text}` } : paper,
  );

test("a person's terms list their papers, and can be stopped and restored", async ({ page }) => {
  const holders = records().filter(({ text }) => text.startsWith(phrase)).length;
  await openTrained(page, records());
  const terms = (await search(page, "Ada Apis")).getByRole("region", { name: "Writes about" });
  const dance = button(terms, `waggle dance, ${holders} papers`);
  await dance.click();
  await expect(terms.getByRole("region", { name: "Papers with “waggle dance”" })).toContainText("Ada Apis");
  await expectAccessible(page);
  await button(terms, "Stop this term everywhere").click();
  await expect(dance).toBeHidden();
  await show(page, "Corpus", "Terms");
  await button(page, "Restore term “waggle dance”").click();
  await expect(dance).toBeVisible();
});

test("a region takes the name that the user gives it", async ({ page }) => {
  await openTrained(page, records());
  await show(page, "Map");
  await button(page, "Rename regions").click();
  await page.getByLabel("Name of region 1").fill("<b>Mine");
  await button(page.getByRole("dialog"), "Close").click();
  await expect(page.locator(".map-key")).toContainText("<b>Mine");
});
