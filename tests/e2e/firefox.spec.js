import { expect, test } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { findProgram } from "../../tools/browser.js";
import { jsonLines, PAGE_URL, papers, SUBJECTS, scratchFile } from "./support.js";

// Playwright drives only its own patched Firefox; Puppeteer drives the one that people have.
test("the main path works from file:// in Firefox", async () => {
  const executablePath = findProgram(["firefox-esr", "firefox"]);
  test.skip(!executablePath, "Firefox is not installed");
  const corpus = scratchFile("papers.jsonl", jsonLines(papers()).buffer);
  // Puppeteer relaxes this rule, which users have on.
  const extraPrefsFirefox = { "security.fileuri.strict_origin_policy": true };
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath,
    extraPrefsFirefox,
    timeout: 120_000,
  });
  try {
    const page = await browser.newPage();
    const text = (selector) =>
      page.evaluate((wanted) => document.querySelector(wanted)?.textContent ?? "", selector);
    await page.goto(PAGE_URL);
    await expect.poll(() => text("main")).toContain("Add files");
    await (await page.$(".drop-area input")).uploadFile(corpus);
    await expect.poll(() => text("[role=status]")).toMatch(/^Ready · 160 papers · 20 authors/);
    expect(await text(".notices")).toBe("");
    await page.type("[aria-label=Search]", "Cy Vega\n");
    await expect
      .poll(async () => SUBJECTS.stars.split(" ").includes((await text(".word-twin")).split(", ")[0]))
      .toBe(true);
    const colours = (canvas) =>
      new Set(
        new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer),
      ).size;
    for (const canvas of [
      "canvas[aria-label^='Map of']",
      "canvas[aria-label='Words the model associates']",
    ]) {
      await expect.poll(() => page.$eval(canvas, colours)).toBeGreaterThan(10);
    }
  } finally {
    await browser.close();
  }
});
