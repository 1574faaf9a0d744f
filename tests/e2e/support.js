import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { root } from "../../tools/shell.js";

export { expect };

export const PAGE_PATH = join(root, "dist/index.html");
export const PAGE_URL = pathToFileURL(PAGE_PATH).href;

/** `page` is the built file, opened from `file://`. An uncaught error in it fails the test. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await page.goto(PAGE_URL);
    await use(page);
    expect(errors).toEqual([]);
  },
});

export const SUBJECTS = {
  bees: "bees hive nectar pollen queen honey swarm larvae foraging colony drones wax",
  ice: "glacier ice moraine crevasse meltwater firn calving snowfall ablation fjord serac tundra",
  music: "violin sonata tempo chord melody fugue cadence orchestra timbre harmony octave rhythm",
  stars: "galaxy nebula quasar telescope redshift pulsar orbit comet supernova photon parallax eclipse",
};
const GIVEN_NAMES = ["Ada", "Bo", "Cy", "Dé", "Eli"];
const SURNAMES = { bees: "Apis", ice: "Firn", music: "Viola", stars: "Vega" };

/** Papers on four subjects, each with five authors of one surname: Ada Apis writes on bees, Bo Firn on ice. */
export function papers(count = 160) {
  let state = 1;
  const pick = (items) => {
    state = (state * 48271) % 2147483647;
    return items[state % items.length];
  };
  const subjects = Object.keys(SUBJECTS);
  const filler = "study results method evidence analysis survey model data".split(" ");
  return Array.from({ length: count }, (_, number) => {
    const subject = subjects[number % subjects.length];
    const words = SUBJECTS[subject].split(" ");
    const authors = new Set(
      [pick(GIVEN_NAMES), pick(GIVEN_NAMES)].map((given) => `${given} ${SURNAMES[subject]}`),
    );
    return {
      id: `p${number}`,
      title: `On ${pick(words)} and ${pick(words)}, part ${number}`,
      authors: [...authors],
      year: 2010 + (number % 11),
      venue: `Journal of ${subject}`,
      text: Array.from({ length: 40 }, (_, place) => pick(place % 4 ? words : filler)).join(" "),
    };
  });
}

export function textFile(name, text) {
  return { name, mimeType: "text/plain", buffer: Buffer.from(text) };
}

export function jsonLines(records, name = "papers.jsonl") {
  return textFile(name, records.map((record) => JSON.stringify(record)).join("\n"));
}

export async function ready(page) {
  await expect(page.getByRole("status")).toHaveText(/^Ready/, { timeout: 200_000 });
}

export async function addFiles(page, files) {
  await page.getByLabel("Add files").setInputFiles(files);
}

/** Adds papers to an empty page, and waits until all models are trained. */
export async function load(page, records = papers()) {
  await addFiles(page, jsonLines(records));
  await ready(page);
}

/** Goes to a view by its tab, and to one of its parts. */
export async function show(page, view, part) {
  await page.getByRole("navigation", { name: "Views" }).getByRole("link", { name: view }).click();
  if (part) await page.getByRole("main").getByRole("navigation").getByRole("link", { name: part }).click();
}

/** Selects an author, and returns their panel. */
export async function search(page, name) {
  await page.getByLabel("Search", { exact: true }).fill(name);
  await page.keyboard.press("Enter");
  return page.getByRole("complementary", { name: "Selected author" });
}

/** The bytes of the file that clicking the control downloads. */
export async function downloaded(page, control) {
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return readFileSync(await download.path());
}

/** How many pixels of a canvas differ from its corner. */
export function inkedPixels(canvas) {
  return canvas.evaluate((element) => {
    const copy = new OffscreenCanvas(element.width, element.height).getContext("2d");
    copy.drawImage(element, 0, 0);
    const pixels = new Uint32Array(copy.getImageData(0, 0, element.width, element.height).data.buffer);
    return pixels.filter((pixel) => pixel !== pixels[0]).length;
  });
}

export async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
}

/** The path of a reference file. The test is skipped when it is not there. */
export function referenceData(name) {
  const path = join(process.env.BYLINE_DATA ?? join(root, "../shared/data"), name);
  test.skip(!existsSync(path), `the reference data has no ${name}`);
  return path;
}

/** Serves `handle(request, response)` on loopback while `use(origin)` runs. */
export async function withServer(handle, use) {
  const server = createServer(handle);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  try {
    await use(`http://127.0.0.1:${server.address().port}`);
  } finally {
    server.closeAllConnections();
    server.close();
  }
}
