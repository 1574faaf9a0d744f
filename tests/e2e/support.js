import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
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
  /** Serves `handle(request, response)` on loopback until the test ends, and gives the origin. */
  serve: async ({ page: _ }, use) => {
    const server = createServer();
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    await use((handle) => `http://127.0.0.1:${server.on("request", handle).address().port}`);
    server.closeAllConnections();
    server.close();
  },
});

export const sendPage = (_, response) =>
  response.writeHead(200, { "Content-Type": "text/html" }).end(readFileSync(PAGE_PATH));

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

export function projectFile(buffer) {
  return { name: "saved.byline", mimeType: "application/octet-stream", buffer };
}

/** Writes a file among the test's output, and returns its path. */
export function scratchFile(name, contents) {
  const path = test.info().outputPath(name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
  return path;
}

export const button = (within, name) => within.getByRole("button", { name, exact: true });

export async function ready(page) {
  await expect(page.getByRole("status")).toHaveText(/^Ready/, { timeout: 200_000 });
}

export async function addFiles(page, files) {
  await page.getByLabel("Add files").setInputFiles(files);
}

/** Adds files to an empty page, and waits until all models are there. */
export async function openFiles(page, files) {
  await addFiles(page, files);
  await ready(page);
}

export const load = (page, records = papers()) => openFiles(page, jsonLines(records));

const trainedProjects = new Map();

/** Opens a saved project of these papers. Each test process trains it once, on a page of its own. */
export async function openTrained(page, records = papers()) {
  const key = JSON.stringify(records);
  if (!trainedProjects.has(key)) {
    const trainer = await page.context().browser().newPage();
    await trainer.goto(PAGE_URL);
    await load(trainer, records);
    trainedProjects.set(key, await fromMenu(trainer, "Save project"));
    await trainer.close();
  }
  await openFiles(page, projectFile(trainedProjects.get(key)));
}

/** Fills fields of the settings by their labels, and applies them. */
export async function applySettings(page, values) {
  await button(page, "Settings").click();
  for (const [label, value] of Object.entries(values)) {
    await page.getByRole("dialog").getByLabel(label, { exact: true }).fill(String(value));
  }
  await button(page, "Apply and train").click();
}

/** Fills a field and leaves it, which commits the value. */
export async function enter(page, label, value) {
  await page.getByLabel(label, { exact: true }).fill(value);
  await page.keyboard.press("Tab");
}

/** Drags the mouse through some places. */
export async function drag(page, start, ...places) {
  await page.mouse.move(...start);
  await page.mouse.down();
  for (const place of places) await page.mouse.move(...place);
  await page.mouse.up();
}

export async function drop(target, { name, buffer }) {
  const transferOf = (_, [name, bytes]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  };
  const dataTransfer = await target.evaluateHandle(transferOf, [name, [...buffer]]);
  await target.dispatchEvent("drop", { dataTransfer });
}

/** “How Bees Dance in the Dark”, by Ada Moor and Zoë Lind. */
export const dropPdf = (target) =>
  drop(target, { name: "paper.pdf", buffer: readFileSync(join(root, "tests/fixtures/documents/paper.pdf")) });

/**
 * Clicks a button as soon as it and the selector `once` are on the page, and fails if they never are.
 * It does so from inside the page, so that short work cannot end before the click.
 */
export async function clickAtOnce(page, name, once, cause) {
  const watch = ([name, once]) => {
    window.hasClicked = false;
    const observer = new MutationObserver(() => {
      const found = [...document.querySelectorAll("button")].find((one) => one.textContent === name);
      if (!found || !document.querySelector(once)) return;
      observer.disconnect();
      found.click();
      window.hasClicked = true;
    });
    observer.observe(document.body, { subtree: true, childList: true, attributes: true });
  };
  await page.evaluate(watch, [name, once]);
  await cause();
  await expect.poll(() => page.evaluate(() => window.hasClicked), `“${name}” with ${once}`).toBe(true);
}

/** Goes to a view by its tab, and to one of its parts. */
export async function show(page, view, part) {
  const tab = view === "Learn" ? "Lab" : view;
  await page.getByRole("navigation", { name: "Views" }).getByRole("link", { name: tab }).click();
  if (tab !== view) await page.getByRole("link", { name: "Learn how the models work" }).click();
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

/** The lines of the file that the button of this name downloads. */
export async function downloadedLines(page, name) {
  const file = await downloaded(page, page.getByRole("button", { name }));
  return String(file).trim().split(/\r?\n/);
}

/** The file that an entry of the Project menu downloads. */
export async function fromMenu(page, name) {
  await button(page, "Project").click();
  return downloaded(page, button(page.getByRole("dialog"), name));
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

/** From the next load on, notes the jobs that the page gives its workers. Returns a function that names them. */
export async function watchJobs(page) {
  await page.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    window.jobs = [];
    Worker.prototype.postMessage = function (message, ...rest) {
      if (message.kind === "job") window.jobs.push(message.name);
      postMessage.call(this, message, ...rest);
    };
  });
  return () => page.evaluate(() => window.jobs);
}
