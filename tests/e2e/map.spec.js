import {
  addFiles,
  clickAtOnce,
  downloaded,
  drag,
  enter,
  expect,
  expectAccessible,
  inkedPixels,
  jsonLines,
  load,
  openTrained,
  papers,
  ready,
  SUBJECTS,
  search,
  show,
  test,
} from "./support.js";

const mapOf = (page) => page.getByRole("application", { name: /^Map of/ });
const button = (page, name) => page.getByRole("main").getByRole("button", { name, exact: true });

const mapWidth = async (page) => (await page.locator(".map-density").boundingBox()).width;

async function openSheet(page, name) {
  if ((await button(page, name).getAttribute("aria-pressed")) !== "true") await button(page, name).click();
}

async function exported(page, format) {
  await openSheet(page, "Export");
  return downloaded(page, button(page, format));
}

/** The map as its SVG export has it, in the page's pixels. */
async function drawn(page) {
  const source = String(await exported(page, "SVG"));
  return page.evaluate((text) => {
    const svg = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
    const { x, y } = document.querySelector(".map-dots").getBoundingClientRect();
    const crop = svg.viewBox.baseVal;
    svg.style.cssText = `position: fixed; left: ${x + crop.x}px; top: ${y + crop.y}px`;
    document.body.append(svg);
    const boxes = (name) =>
      [...svg.querySelectorAll(name)].map((shape) => {
        const { x, y, width, height } = shape.getBoundingClientRect();
        return {
          x: x + width / 2,
          y: y + height / 2,
          width,
          size: Number(shape.getAttribute("font-size")),
          text: shape.textContent,
        };
      });
    const shapes = {
      dots: boxes("circle"),
      labels: boxes("text"),
      kinds: [...new Set([...svg.querySelectorAll("*")].map((shape) => shape.tagName))],
    };
    svg.remove();
    return shapes;
  }, source);
}

test.beforeEach(({ page }) => page.emulateMedia({ reducedMotion: "reduce" }));

test("the map names its regions, and answers the mouse", async ({ page }) => {
  await openTrained(page);
  await expect(mapOf(page)).toHaveAccessibleName("Map of 20 authors");
  await expect.poll(() => inkedPixels(mapOf(page))).toBeGreaterThan(2000);
  for (const words of Object.values(SUBJECTS)) {
    await expect(page.getByRole("region", { name: "Key to the map" })).toContainText(
      new RegExp(words.replaceAll(" ", "|")),
    );
  }
  await expectAccessible(page);

  const { dots, labels } = await drawn(page);
  const collide = (a, b) =>
    a !== b && Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < (a.size + b.size) / 2;
  expect(labels.length).toBeGreaterThan(10);
  expect(labels.map(({ text }) => text)).toEqual(expect.arrayContaining(["●", "20 authors", "t-SNE"]));
  expect(labels.filter((a) => labels.some((b) => collide(a, b)))).toEqual([]);

  const [{ x, y }] = dots;
  await page.keyboard.down("Shift");
  await drag(page, [x - 30, y - 30], [x + 30, y - 30], [x + 30, y + 30], [x - 30, y + 30]);
  await page.keyboard.up("Shift");
  const members = page.getByRole("region", { name: "Members of the group" });
  await page.mouse.move(x, y);
  const name = await page.locator(".map-hover strong").textContent();
  const card = await page.locator(".map-hover").boundingBox();
  expect(Math.hypot(card.x - x, card.y - y)).toBeLessThan(5);
  await expect(members).toContainText(name);
  await page.mouse.click(x, y);
  await expect(page.getByRole("complementary").getByRole("heading", { name })).toBeVisible();
});

test("neighbours, comparisons, words and groups can be reached by keyboard", async ({ page }) => {
  await openTrained(page);
  const panel = await search(page, "de firn");
  const nearest = panel.getByRole("region", { name: "Nearest authors" }).getByRole("row");
  await expect(nearest.nth(1)).toContainText(/Firn\s*[01]\.\d{3}/);
  await button(page, "Euclidean").press("Enter");
  await expect(nearest.first()).toContainText("Distance");
  await panel.getByLabel("Compare with another author").fill("ada vega");
  await page.keyboard.press("Enter");
  await expect(panel.getByRole("region", { name: "Comparison" })).toContainText("They share 0 papers");
  await expectAccessible(page);

  await mapOf(page).press("Escape");
  await expect(panel).toBeHidden();
  for (const key of ["+", "ArrowLeft", "Enter"]) await mapOf(page).press(key);
  await expect(panel).toBeVisible();
  await mapOf(page).press("Escape");

  await page.getByLabel("Find a word").fill("necta");
  await page.keyboard.press("Enter");
  const word = page.getByRole("region", { name: "Selected word" });
  await expect(word.getByRole("heading")).toHaveText("“nectar”");
  await expect(word.getByRole("row").nth(1)).toContainText("Apis");

  await button(page, "Key").press("Enter");
  await page.getByLabel("Colour by").selectOption("venue");
  await page.getByRole("button", { name: /Journal of ice/ }).press("Enter");
  await expect(page.locator(".map-sheet .terms")).toContainText("glacier");
  await button(page, "Map them alone").press("Enter");
  await expect(mapOf(page)).toHaveAccessibleName("Map of 5 authors");
  await button(page, "Back to the whole map").press("Enter");
  await expect(mapOf(page)).toHaveAccessibleName("Map of 20 authors");
});

test("options choose, filter and project the points", async ({ page }) => {
  await openTrained(page);
  await button(page, "Both").click();
  await expect(mapOf(page)).toHaveAccessibleName(/^Map of 20 authors and \d+ words/);
  await button(page, "Authors").click();
  await openSheet(page, "Options");
  await page.getByLabel("Filter by column").selectOption("venue");
  await enter(page, "Value", "stars");
  const caption = page.locator(".map-caption");
  await expect(caption).toContainText("20 authors · 5 pass the filter");
  await enter(page, "From year", "2030");
  await expect(caption).toContainText("0 pass the filter");
  await page.getByLabel("Layout").selectOption("pca");
  await page.getByLabel("Component up").selectOption("2");
  await expect(caption).toContainText(/PCA: \d+% of the variance across/);
  await expectAccessible(page);
  await enter(page, "Fewest papers for an author", "999");
  await expect(caption).toContainText("Lower the minimum");
});

test("a paused layout goes on to the same places", async ({ page }) => {
  await load(
    page,
    papers(1200).map((paper, number) => ({ ...paper, authors: [`Solo${number}`] })),
  );
  const before = await exported(page, "CSV");
  await button(page, "Words").click();
  await ready(page);
  const isUnderWay = ".work progress[value]:not([value='0'])";
  await clickAtOnce(page, "Pause", isUnderWay, () => button(page, "Authors").click());
  await button(page, "Resume").click();
  await expect(page.locator(".map-caption button")).toBeHidden();
  expect(await exported(page, "CSV")).toEqual(before);
});

test("three authors with hostile names make a map, and stay text in its files", async ({ page }) => {
  const names = ["=1+1", "A&B </script><i>", "Tab\tand\u0001more"];
  await load(
    page,
    papers(3).map((paper, number) => ({ ...paper, authors: [names[number]] })),
  );
  const { dots, labels, kinds } = await drawn(page);
  expect(dots).toHaveLength(3);
  expect(labels.map(({ text }) => text)).toContain("=1+1");
  expect(kinds.sort()).toEqual(["circle", "image", "rect", "text"]);
  expect(String((await exported(page, "PNG")).subarray(1, 4))).toBe("PNG");
  expect(String(await exported(page, "CSV"))).toContain("'=1+1,author,1,");
  const metadata = String(await exported(page, "Metadata TSV"));
  expect(metadata.trim().split("\n")).toHaveLength(4);
  expect(JSON.parse(await exported(page, "VOSviewer JSON")).network.items).toHaveLength(3);
});

test("one author makes a map, and so do two", async ({ page }) => {
  const by = (name, from) =>
    papers(8)
      .slice(from, from + 4)
      .map((paper) => ({ ...paper, authors: [name] }));
  await load(page, by("Ada Apis", 0));
  const { dots, labels } = await drawn(page);
  expect(dots).toHaveLength(1);
  expect(labels.map(({ text }) => text)).toContain("Ada Apis");
  await mapOf(page).press("Enter");
  await expect(page.getByRole("complementary")).toContainText("There is no other author.");
  await mapOf(page).press("Escape");

  await addFiles(page, jsonLines(by("Bo Firn", 4), "more.jsonl"));
  await expect(mapOf(page)).toHaveAccessibleName("Map of 2 authors");
  await ready(page);
  const [first, second] = (await drawn(page)).dots;
  expect(Math.hypot(first.x - second.x, first.y - second.y)).toBeGreaterThan(100);
});

test("the address keeps the camera, for Back and for a return from another view", async ({ page }) => {
  await openTrained(page);
  await expect(mapOf(page)).toHaveAccessibleName("Map of 20 authors");
  const whole = await mapWidth(page);
  const expectZoom = (zoom) => expect.poll(async () => (await mapWidth(page)) / whole).toBeCloseTo(zoom, 1);
  await button(page, "Zoom in").click();
  await expect(page).toHaveURL(/at=0_0_1\.6/);
  await show(page, "Corpus");
  await show(page, "Map");
  await expectZoom(1.6);
  await button(page, "Fit the map").click();
  await expect(page).not.toHaveURL(/at=/);
  await page.evaluate(() => history.go(-2));
  await expectZoom(1.6);
  await page.evaluate(() => location.assign("#at=far_away"));
  await expectZoom(1);
});

test("two fingers zoom the map at phone width, and one draws a loop", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await openTrained(page);
  await expect(mapOf(page)).toHaveAccessibleName("Map of 20 authors");
  const before = await mapWidth(page);
  const devtools = await page.context().newCDPSession(page);
  const swipe = async (...moments) => {
    for (const [step, fingers] of [...moments, []].entries()) {
      const type = step === 0 ? "touchStart" : fingers.length > 0 ? "touchMove" : "touchEnd";
      const touchPoints = fingers.map(([x, y], id) => ({ x, y, id }));
      await devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
  };
  await swipe(...[40, 80].map((apart) => [-apart, apart].map((side) => [195 + side, 450])));
  await expect.poll(async () => (await mapWidth(page)) / before).toBeCloseTo(2, 1);

  await button(page, "Fit the map").click();
  await button(page, "Lasso").click();
  await swipe([[2, 400]], [[2, 120]], [[388, 120]], [[388, 780]], [[2, 780]]);
  await expect(page.getByRole("region", { name: "Selected group" })).toContainText("20 authors");
  await expectAccessible(page);
});
