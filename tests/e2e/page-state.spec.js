/** What the page shows is what is in force, and Back, the keyboard and a finger all find their way. */
import { button, downloaded, enter, expect, openTrained, ready, search, show, test } from "./support.js";

const mapOf = (page) => page.getByRole("application", { name: /^Map of/ });
const groupCard = (page) => page.getByRole("region", { name: "Selected group" });
const focusedTag = (page) => page.evaluate(() => document.activeElement.tagName);

test.beforeEach(async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await openTrained(page);
});

test("a field never keeps a value that is not in force", async ({ page }) => {
  await button(page, "Options").click();
  for (const [label, year] of [
    ["From year", "2010"],
    ["To year", "2012"],
    ["From year", "2018"],
    ["To year", "2019"],
  ])
    await enter(page, label, year);
  await expect(page.locator(".map-caption")).toContainText("(2018–2019)");
  await enter(page, "Perplexity", "1000");
  await expect(page.getByLabel("Perplexity")).toHaveValue("30");
  await enter(page, "From year", "2020");
  await expect(page.getByLabel("To year")).toHaveValue("");
  await show(page, "Ask");
  await enter(page, "Year", "99999");
  await expect(page.getByLabel("Year", { exact: true })).toHaveValue("");

  await button(page, "Settings").click();
  await enter(page, "Passes", "7");
  await button(page, "Train with these").click();
  await ready(page);
  await page.keyboard.press("Escape");
  await button(page, "Settings").click();
  await expect(page.getByLabel("Passes", { exact: true })).toHaveValue("7");
});

test("Back undoes a group and its map, and other controls leave both alone", async ({ page }) => {
  await page.getByRole("region", { name: "Key to the map" }).getByRole("button").first().click();
  await button(page, "Export").click();
  await button(page, "Export").click();
  await button(page, "Map them alone").click();
  await expect(mapOf(page)).toHaveAccessibleName("Map of 5 authors");
  await button(page, "Authors").click();
  await expect(button(page, "Back to the whole map")).toBeVisible();
  await page.goBack();
  await expect(mapOf(page)).toHaveAccessibleName("Map of 20 authors");
  await expect(groupCard(page)).toBeVisible();
  await page.goBack();
  await expect(groupCard(page)).toBeHidden();
  await page.goForward();
  await groupCard(page)
    .getByRole("button", { name: /^Close/ })
    .press("Enter");
  await expect(mapOf(page)).toBeFocused();
});

test("an author stays through a double click, and takes no old selection along", async ({ page }) => {
  await page.evaluate(() => location.assign("#author=0&compare=1&word=nectar"));
  const panel = await search(page, "ada vega");
  await expect(page).not.toHaveURL(/compare|word/);
  await mapOf(page).dblclick({ position: { x: 700, y: 70 } });
  await expect(page).toHaveURL(/at=.*_2\.56/);
  await expect(panel.getByRole("heading", { name: "Ada Vega" })).toBeVisible();
  await panel.getByRole("region", { name: "Nearest authors" }).getByRole("link").first().press("Enter");
  await expect(panel).toBeFocused();

  await button(page, "Options").click();
  await enter(page, "From year", "2030");
  await expect(page.locator(".map-caption")).toContainText("none of their papers passes the filter");
});

test("a zoomed export holds all of the screen, and its caption the filter", async ({ page }) => {
  await button(page, "Options").click();
  await enter(page, "From year", "2015");
  await button(page, "Zoom in").click();
  await button(page, "Export").click();
  const svg = String(await downloaded(page, button(page, "SVG")));
  expect(svg).toContain(`viewBox="0 0 ${(await mapOf(page).boundingBox()).width} `);
  expect(svg).toContain("(from 2015)");
});

test("Escape cancels a renaming, Back ends a stop of the tour, and errors go with their project", async ({
  page,
}) => {
  await page.evaluate(() => location.assign("#view=topics&topic=1"));
  await button(page, "Rename").press("Enter");
  await page.keyboard.press("Escape");
  await expect(button(page, "Rename")).toBeVisible();
  expect(await focusedTag(page)).not.toBe("BODY");

  await page.evaluate(() => location.assign("#view=learn"));
  await page.getByRole("button", { name: "Tour this corpus" }).click();
  const tour = page.getByRole("complementary", { name: "Tour" });
  await button(tour, "Next").click();
  await expect(page).toHaveURL(/author=/);
  await page.goBack();
  await expect(tour).toContainText("1 of");
  await page.goBack();
  await expect(tour).toBeHidden();

  await show(page, "Lab", "The λc study");
  await page.getByLabel("Values of λc").fill("0, 0,5, 1");
  await button(page, "Run the study").click();
  await expect(page.getByRole("alert")).toContainText("“0,5” could be one value or two");
  page.on("dialog", (dialog) => dialog.accept());
  await button(page, "Project").click();
  await button(page, "Start afresh").click();
  await expect(page.getByRole("alert")).toBeHidden();
});

test("the outlier experiment keeps its old address, and shows a refused setting", async ({ page }) => {
  await page.evaluate(() => location.assign("#view=audit&part=outliers"));
  await expect(page).toHaveURL(/view=lab&part=outliers/);
  const settings = page.getByText("Settings of the experiment");
  await settings.click();
  await enter(page, "Topics (T)", "0");
  await settings.click();
  await button(page, "Run the experiment").click();
  await expect(page.getByLabel("Topics (T)")).toBeFocused();
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 700 }, hasTouch: true });

  test("a tap does one thing, and what it opens is in view", async ({ page }) => {
    await page.getByLabel("Search", { exact: true }).fill("ada apis");
    await page.getByRole("option", { name: /Ada Apis/ }).tap();
    await expect(page.getByRole("complementary", { name: "Selected author" })).toBeVisible();
    await expect(mapOf(page)).toBeVisible();
    for (const name of ["Lasso", "Zoom in"]) await expect(button(page, name)).toBeVisible();
    await button(page, "Close").tap();
    await show(page, "Topics");
    await page.locator("main a[href*='topic=']").last().tap();
    await expect(
      page.getByRole("region", { name: "Selected topic" }).getByRole("heading").first(),
    ).toBeInViewport();
  });
});
