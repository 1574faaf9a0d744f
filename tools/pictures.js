/** Takes the manual's pictures from the built page, or from the copy that is named as the argument. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { findTestChromium, launchOptions } from "./browser.js";
import { stateOfTheUnion } from "./samples.js";
import { fail, root } from "./shell.js";

/** @typedef {import("@playwright/test").Page} Page */

const PAGE = process.argv[2] ?? join(root, "dist/index.html");
const [WIDTH, HEIGHT] = [1240, 1600];
const LONGEST_WAIT_MS = 300_000;
/** Long enough for a job to follow a click, and for a chart to be drawn. */
const SETTLING_MS = 1000;
const JPEG_QUALITY = 70;
const UNSIGNED_YEAR = 1985;
const SUBMISSIONS = `id,title,authors,abstract
1,How a colony chooses its flowers,Ada Alder,Each bee brings nectar and pollen from a flower to the hive and its queen.
2,Snow and melt on a valley glacier,Ines Ivy,An ice core from the glacier shows the snow and the melt beside the moraine.
3,The orbit of a dwarf planet,Olga Olive,A telescope follows the planet and a comet in orbit around a star.`;

/** @param {Page} page */
async function ready(page) {
  await page.waitForTimeout(SETTLING_MS);
  await page
    .getByRole("status")
    .filter({ hasText: /^Ready/ })
    .waitFor();
  await page.waitForTimeout(SETTLING_MS);
}

/** @param {Page} page @param {string} name */
async function click(page, name) {
  await page.getByRole("button", { name }).first().click();
  await ready(page);
}

/** @param {Page} page @param {string} address */
async function visit(page, address) {
  await page.goto(`${pathToFileURL(PAGE)}#${address}`);
  await ready(page);
}

/** @param {Page} page @param {string} label @param {string} name @param {string} text */
async function giveFile(page, label, name, text) {
  await page.getByLabel(label).setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await ready(page);
}

/** Saves a band of the page, from its top or from just above a heading.
 * @param {Page} page @param {string} name @param {number} height @param {string | RegExp} [heading] */
async function snap(page, name, height, heading) {
  await page.mouse.move(0, 0);
  const box = heading && (await page.getByRole("heading", { name: heading }).first().boundingBox());
  const clip = { x: 0, y: box ? box.y - 24 : 0, width: page.viewportSize()?.width ?? WIDTH, height };
  const quality = name.endsWith(".jpg") ? JPEG_QUALITY : undefined;
  await page.screenshot({ path: join(root, "docs/pictures", name), clip, quality });
  console.log(name);
}

/** @param {Page} page */
async function speeches(page) {
  await click(page, "State of the Union");
  await click(page, "Skip the tour");
  await visit(page, "view=overview&part=trends");
  await snap(page, "trends.png", 442, "Rising and falling");
  await visit(page, "view=learn");
  await snap(page, "gibbs-draw.png", 820);
}

/** The speeches since 1977, one of them without its speaker. @param {Page} page */
async function unsignedSpeech(page) {
  const records = String(gunzipSync(stateOfTheUnion().bytes))
    .split("\n")
    .map((line) => JSON.parse(line))
    .filter(({ year }) => year >= 1977)
    .map((record) => (record.year === UNSIGNED_YEAR ? { ...record, authors: [] } : record));
  await giveFile(page, "Add files", "speeches.json", JSON.stringify(records));
  await visit(page, "view=ask&part=style");
  await snap(page, "texts-by-style.png", 945);
  await visit(page, "view=ask&part=who");
  await click(page, "Show why");
  await snap(page, "verdict.png", 693, /fits|Unsure/);
}

/** @param {Page} page */
async function synthetic(page) {
  await click(page, "Synthetic sample");
  await visit(page, "view=overview");
  await snap(page, "overview.png", 770);
  await visit(page, "view=corpus&part=names");
  await snap(page, "queue.png", 405, "Who is who?");
  await visit(page, "view=audit");
  await click(page, "Audit the corpus");
  await snap(page, "finding.png", 322, "Is this the right byline?");

  await visit(page, "view=reviewers&part=manuscript");
  await giveFile(page, "Read a PDF", "manuscript.csv", SUBMISSIONS.split("\n", 2).join("\n"));
  await click(page, "Find reviewers");
  await snap(page, "panel.png", 360, "Proposed panel");
  await visit(page, "view=reviewers&part=committee");
  await click(page, "Add all authors");
  await visit(page, "view=reviewers&part=submissions");
  await giveFile(page, "Add submissions", "submissions.csv", SUBMISSIONS);
  await visit(page, "view=reviewers&part=constraints");
  await click(page, "Assign reviewers");
  await snap(page, "assignment.png", 845, /reviews for/);
}

/** @param {Page} page */
async function arxiv(page) {
  const corpus = join(process.env.BYLINE_DATA ?? "", "arxiv-2017/train.jsonl.gz");
  if (!existsSync(corpus)) return console.log("Skipped map.jpg: set BYLINE_DATA; see docs/results.md.");
  await page.setViewportSize({ width: 1440, height: 860 });
  await page.getByLabel("Add files").setInputFiles(corpus);
  await ready(page);
  await page.getByLabel("Search", { exact: true }).fill("Sergey Levine");
  await page.keyboard.press("Enter");
  await ready(page);
  await click(page, "Fit the map");
  await snap(page, "map.jpg", 860);
}

if (!existsSync(PAGE)) fail("Build the page first, with `npm run build`.");
const browser = await chromium.launch(launchOptions(findTestChromium()));
try {
  for (const scene of [speeches, unsignedSpeech, synthetic, arxiv]) {
    const page = await browser.newPage({ viewport: { width: WIDTH, height: HEIGHT } });
    page.setDefaultTimeout(LONGEST_WAIT_MS);
    await page.goto(pathToFileURL(PAGE).href);
    await scene(page);
    await page.close();
  }
} finally {
  await browser.close();
}
