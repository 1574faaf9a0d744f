import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "../../tools/shell.js";
import {
  addFiles,
  applySettings,
  button,
  downloaded,
  expect,
  fromMenu,
  jsonLines,
  load,
  openFiles,
  openTrained,
  PAGE_PATH,
  papers,
  projectFile,
  ready,
  scratchFile,
  search,
  test,
  watchJobs,
} from "./support.js";

const HOSTILE = '=1+1 </script><img src=x onerror="window.ran=1">';

const byline = (...args) =>
  execFileSync(resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "debug/byline"), args, {
    encoding: "utf8",
  });
const words = (page) => page.getByRole("complementary").locator(".word-twin").first().innerText();
const openMenu = (page) => button(page, "Project").click();

async function keepAndReload(page) {
  await openMenu(page);
  await page.getByRole("button", { name: "Keep this project" }).click();
  await expect(page.getByText("All changes are saved")).toBeVisible();
  await page.reload();
}

/** Every point's name and place, as the map exports them. */
async function positions(page) {
  await page.getByText("Export", { exact: true }).click();
  const table = await downloaded(page, page.getByRole("button", { name: /CSV/ }).first());
  await page.getByText("Export", { exact: true }).click();
  return table.toString();
}

test("a shared page opens offline elsewhere, with the same view, words and map", async ({
  page,
  browser,
}) => {
  const records = papers();
  records[0] = { ...records[0], title: HOSTILE, authors: ["Ada Apis", HOSTILE], year: 2030 };
  await load(page, records);
  const places = await positions(page);
  await search(page, "Ada Apis");
  const shownWords = await words(page);
  const path = scratchFile("elsewhere/class.html", await fromMenu(page, "Share as a page"));

  const copy = await (await browser.newContext({ offline: true })).newPage();
  const jobs = await watchJobs(copy);
  await copy.goto(pathToFileURL(path).href);
  await ready(copy);
  expect(await words(copy)).toBe(shownWords);
  await expect(copy.getByRole("complementary").getByRole("link", { name: HOSTILE }).first()).toBeVisible();
  expect(await positions(copy)).toBe(places);
  expect(await copy.evaluate(() => window.ran)).toBeUndefined();
  expect(await jobs(), "nothing is trained again").toEqual([]);
  await applySettings(copy, { Seed: 5 });
  await expect.poll(jobs).toContain("train");
  await copy.context().close();
});

test("the page and the command line train the same model and open each other's files", async ({ page }) => {
  await openTrained(page);
  await search(page, "Cy Vega");
  const saved = scratchFile("page.byline", await fromMenu(page, "Save project"));
  const trained = test.info().outputPath("terminal.byline");
  byline("train", scratchFile("papers.jsonl", jsonLines(papers()).buffer), "--out", trained);
  expect(byline("words", saved, "Cy Vega")).toBe(byline("words", trained, "Cy Vega"));

  const shownWords = await words(page);
  await page.reload();
  await openFiles(page, trained);
  expect(await words(page)).toBe(shownWords);
  await button(page, "Settings").click();
  await page.getByRole("button", { name: "Train more" }).click();
  await page.keyboard.press("Escape");
  await expect.poll(() => words(page)).not.toBe(shownWords);
});

test("an oversize, cut-off, damaged or newer file is refused, and the open project stays", async ({
  page,
}) => {
  await openTrained(page);
  const saved = await fromMenu(page, "Save project");
  const changed = (place) => Buffer.from(saved).fill(saved[place] ^ 0x40, place, place + 1);
  const gzipWithComment = Buffer.from(saved.subarray(0, 22)).fill(0x10, 15, 16);
  const oversize = [
    gzipWithComment,
    Buffer.from("Too large for a browser: 1012 MB of text\0"),
    saved.subarray(22),
  ];
  for (const [file, message] of [
    [Buffer.concat(oversize), "has 1012 MB of text, and a browser can work on 750 MB"],
    [saved.subarray(0, saved.length - 3), "cut off or damaged"],
    [changed(Math.floor(saved.length / 2)), "cut off or damaged"],
    [changed(8), "newer Byline"],
  ]) {
    await addFiles(page, projectFile(file));
    await expect(page.getByRole("alert")).toContainText(message);
    await page.getByRole("button", { name: "Dismiss" }).click();
  }
  await expect(await search(page, "Ada Apis")).toContainText("Words the model associates");
});

test("unsaved work is not replaced or left without a warning", async ({ page }) => {
  await load(page);
  const asked = [];
  page.on("dialog", (dialog) => asked.push(dialog.type()) && dialog.dismiss());
  await openMenu(page);
  await page.getByRole("button", { name: "Start afresh" }).click();
  await page.evaluate(() => location.reload());
  await expect.poll(() => asked).toEqual(["confirm", "beforeunload"]);
  await expect(page.getByRole("status")).toContainText("160 papers");
});

test("nothing is kept in the browser unasked, and what is kept can be erased", async ({ page }) => {
  await load(page);
  const stored = await page.evaluate(async () => [await indexedDB.databases(), localStorage.length]);
  expect(stored).toEqual([[], 0]);
  await keepAndReload(page);
  await expect(page.getByRole("status")).toHaveText(/^Ready · 160 papers/);

  await openMenu(page);
  await page.getByRole("button", { name: "Erase the kept copy" }).click();
  await expect(page.getByText("There are unsaved changes")).toBeVisible();
  page.on("dialog", (dialog) => dialog.accept());
  await page.reload();
  await expect(page.getByText("Drop your papers here")).toBeVisible();
  await expect(page.getByText("This browser keeps")).toHaveCount(0);
});

test("?corpus= and ?project= load from a static host, or say why not", async ({ page, serve }) => {
  const files = {
    "/": readFileSync(PAGE_PATH),
    "/papers.jsonl": jsonLines(papers()).buffer,
    "/saved.byline": readFileSync(join(root, "tests/fixtures/format-1.byline")),
  };
  const host = (request, response) => {
    const file = files[request.url.split("?")[0]];
    response.writeHead(file ? 200 : 404).end(file);
  };
  page.on("dialog", (dialog) => dialog.accept());
  const origin = serve(host);
  // From file:// this host is foreign, and it sends no CORS header.
  await page.goto(`${page.url()}?corpus=${origin}/papers.jsonl`);
  await expect(page.getByRole("alert")).toContainText("could not be loaded");
  await page.goto(`${origin}/?project=missing.byline`);
  await expect(page.getByRole("alert")).toContainText("404");
  await page.goto(`${origin}/?corpus=papers.jsonl`);
  await expect(page.getByRole("status")).toHaveText(/^Ready · 160 papers/);
  // What is kept for an address wins over what it loads.
  await keepAndReload(page);
  await expect(page.getByText("you asked this browser to keep")).toBeVisible();
  await page.goto(`${origin}/?project=saved.byline#author=0`);
  await expect(page.getByRole("complementary")).toContainText("Words the model associates");
});

test("a build can bundle a teacher's own corpus as its sample", async ({ page }) => {
  const corpus = scratchFile("Seminar.jsonl", jsonLines(papers(40)).buffer);
  const flags = ["--skip-wasm", "--corpus", corpus, "--out", dirname(corpus)];
  execFileSync(process.execPath, [join(root, "tools/build.js"), ...flags]);
  await page.goto(pathToFileURL(join(dirname(corpus), "index.html")).href);
  await page.getByRole("button", { name: /^Seminar/ }).click();
  await expect(page.getByRole("status")).toHaveText(/^Ready · 40 papers/);
});
