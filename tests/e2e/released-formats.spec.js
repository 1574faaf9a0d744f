import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../tools/shell.js";
import { downloaded, expect, inkedPixels, openFiles, search, show, test, watchJobs } from "./support.js";

const FORMAT_1 = join(root, "tests/fixtures/format-1.byline");

test("a project of format 1 opens whole, and nothing is trained", async ({ page }) => {
  const jobs = await watchJobs(page);
  await page.reload();
  await openFiles(page, FORMAT_1);
  await expect(page.getByRole("status")).toContainText("161 papers · 23 authors");
  await expect.poll(() => inkedPixels(page.getByLabel(/^Map of/).first())).toBeGreaterThan(500);
  await expect(await search(page, "Ada Apis")).toContainText("nectar");
  expect(await jobs()).toEqual([]);

  const view = page.locator(".view");
  await show(page, "Topics");
  await expect(view).toContainText("A named topic");
  await show(page, "Audit");
  await expect(view).toContainText("Dismissed");
  await show(page, "Corpus", "Changes");
  const changes = page.getByRole("list", { name: "Changes" }).getByRole("listitem");
  await expect(changes.filter({ hasText: /^(Merged|Moved|Changed)/ })).toHaveCount(2);
  await show(page, "Reviewers", "Result");
  const assignments = await downloaded(page, page.getByRole("button", { name: "Download assignments" }));
  expect(String(assignments)).toContain("s1,Ada Apis");
});

test("a project that the browser kept in format 1 opens, and goes on being kept", async ({ page }) => {
  const keep = (bytes) =>
    new Promise((resolve) => {
      const opening = indexedDB.open("byline");
      opening.onupgradeneeded = () =>
        opening.result
          .createObjectStore("projects")
          .put(new Blob([new Uint8Array(bytes)]), location.pathname);
      opening.onsuccess = () => resolve(opening.result.close());
    });
  await page.evaluate(keep, [...readFileSync(FORMAT_1)]);
  await page.reload();
  await expect(page.getByRole("status")).toContainText("161 papers · 23 authors");

  await show(page, "Corpus", "Changes");
  await page.getByRole("button", { name: /^Undo: Merged/ }).click();
  await expect(page.getByRole("status")).toContainText("24 authors");
  await page.getByRole("button", { name: "Project", exact: true }).click();
  await expect(page.getByText("All changes are saved")).toBeVisible();
  await page.reload();
  await expect(page.getByRole("status")).toContainText("161 papers · 24 authors");
});
