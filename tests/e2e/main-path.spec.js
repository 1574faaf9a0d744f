import { statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "../../tools/shell.js";
import {
  addFiles,
  button,
  drop,
  expect,
  expectAccessible,
  inkedPixels,
  jsonLines,
  load,
  PAGE_PATH,
  papers,
  ready,
  referenceData,
  SUBJECTS,
  search,
  sendPage,
  show,
  test,
} from "./support.js";

const map = (page) => page.getByLabel(/^Map of/).first();
const topWords = async (panel) => (await panel.locator(".word-twin").first().innerText()).split(", ");

test("papers dropped on the offline page give a map, words and topics", async ({ page, context }) => {
  await context.setOffline(true);
  await drop(page.getByText("Drop your papers here"), jsonLines(papers()));
  await expect(page.getByRole("status")).toHaveText(/^Ready · 160 papers · 20 authors/);
  await expect.poll(() => inkedPixels(map(page))).toBeGreaterThan(500);

  const panel = await search(page, "de firn");
  await expect(panel.getByRole("heading", { name: "Dé Firn" })).toBeVisible();
  expect(SUBJECTS.ice.split(" ")).toEqual(expect.arrayContaining((await topWords(panel)).slice(0, 5)));
  await expect
    .poll(() => inkedPixels(panel.getByRole("img", { name: "Words the model associates" })))
    .toBeGreaterThan(5000);

  await show(page, "Topics");
  await expect(page.locator(".view")).toContainText(/nectar|pollen|honey|hive/);
  await expect(page).toHaveTitle("Topics · Byline");
  await page.goBack();
  await expect(map(page)).toBeVisible();
  await expect(panel.getByRole("heading", { name: "Dé Firn" })).toBeVisible();
});

test("arXiv's authors get their subjects with no setting touched", async ({ page }) => {
  await addFiles(page, referenceData("arxiv-2017/train.jsonl.gz"));
  await expect(page.getByRole("img", { name: /Training loss/ })).toBeVisible();
  await ready(page);
  await expect(page.getByRole("status")).toContainText(/25,735 papers · 1[01],\d{3} authors/);
  expect(await topWords(await search(page, "Sergey Levine"))).toEqual(
    expect.arrayContaining(["policy", "reinforcement"]),
  );
});

test("the main path works by keyboard alone", async ({ page }) => {
  const tabTo = async (control) => {
    for (let presses = 0; presses < 200; presses++) {
      if (await control.evaluate((element) => element === document.activeElement)) return;
      await page.keyboard.press("Tab");
    }
    throw new Error(`Tab never reaches ${control}`);
  };
  const choosing = page.waitForEvent("filechooser");
  await tabTo(page.getByLabel("Add files"));
  await page.keyboard.press("Space");
  await (await choosing).setFiles(jsonLines(papers()));
  await ready(page);
  await tabTo(page.getByLabel("Search"));
  await page.keyboard.type("viola");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("complementary")).toContainText(/violin|sonata|chord|melody/);
  await tabTo(button(page, "Project"));
  await page.keyboard.press("Enter");
  await tabTo(page.getByRole("button", { name: "Save project" }));
  const saving = page.waitForEvent("download");
  await page.keyboard.press("Enter");
  expect((await saving).suggestedFilename()).toBe("project.byline");
});

/** What scrolls sideways, in the machine's own font and in wider ones. */
function overflowing() {
  const { style } = document.documentElement;
  return ["DejaVu Sans", "Noto Sans", "monospace", ""].flatMap((font) => {
    for (const family of ["--sans", "--serif"]) style.setProperty(family, font);
    return [...document.querySelectorAll("html, .view, .panel, dialog")]
      .filter((element) => element.scrollWidth > element.clientWidth + 1)
      .map((element) => `${element.className || element.tagName} in ${font || "the default font"}`);
  });
}

for (const [looks, width, colorScheme] of [
  ["wide and light", 1360, "light"],
  ["at phone width and dark", 390, "dark"],
]) {
  test(`every view fits and passes axe, ${looks}`, async ({ page }) => {
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme });
    const check = async () => {
      await expect(page.locator(".waiting")).toHaveCount(0);
      expect(await page.evaluate(overflowing), page.url()).toEqual([]);
      await expectAccessible(page);
    };
    await expect(page.getByLabel("Add files")).toBeAttached();
    await check();
    await load(page);
    await expect(await search(page, "Ada Apis")).toContainText("nectar");
    await check();
    await page.getByRole("complementary").getByRole("button", { name: "Close" }).click();
    for (const view of await page.getByRole("navigation", { name: "Views" }).getByRole("link").all()) {
      await view.click();
      await check();
      for (const part of (await page.locator(".sections a").all()).slice(1)) {
        await part.click();
        await check();
      }
    }
    for (const name of ["Project", "Settings"]) {
      await page.getByRole("banner").getByRole("button", { name, exact: true }).click();
      await check();
      await page.keyboard.press("Escape");
    }
  });
}

test("the page works from a static host, and asks it for nothing else", async ({ page, serve }) => {
  const asked = [];
  const origin = serve((request, response) => {
    asked.push(request.url);
    sendPage(request, response);
  });
  await page.goto(`${origin}/some/folder/`);
  await load(page, papers(8));
  expect(asked).toEqual(["/some/folder/"]);
});

test("no script but our own runs", async ({ page }) => {
  const ran = await page.evaluate(() => {
    document.body.append(Object.assign(document.createElement("script"), { text: "window.ran = true" }));
    return window.ran;
  });
  expect(ran).toBeUndefined();
});

test("the page stays under 10 MB", () => {
  expect(statSync(PAGE_PATH).size).toBeLessThan(10e6);
});

test("the unbuilt page says what to run", async ({ page }) => {
  await page.goto(pathToFileURL(join(root, "index.html")).href);
  await expect(page.getByRole("main")).toContainText("npm start");
});
