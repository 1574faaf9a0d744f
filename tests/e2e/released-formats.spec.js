import { join } from "node:path";
import { root } from "../../tools/shell.js";
import { downloaded, expect, inkedPixels, openFiles, search, show, test } from "./support.js";

test("a project of format 1 opens whole, and nothing is trained", async ({ page }) => {
  let workers = 0;
  page.on("worker", () => workers++);
  await openFiles(page, join(root, "tests/fixtures/format-1.byline"));
  await expect(page.getByRole("status")).toContainText("161 papers · 23 authors");
  await expect.poll(() => inkedPixels(page.getByLabel(/^Map of/).first())).toBeGreaterThan(500);
  await expect(await search(page, "Ada Apis")).toContainText("nectar");
  expect(workers).toBeLessThanOrEqual(1);

  const view = page.locator(".view");
  await show(page, "Topics");
  await expect(view).toContainText("A named topic");
  await show(page, "Audit");
  await expect(view).toContainText("Dismissed");
  await show(page, "Corpus", "Names");
  await expect(page.getByRole("list", { name: "Changes to names" }).getByRole("listitem")).toHaveCount(2);
  await show(page, "Reviewers", "Result");
  const assignments = await downloaded(page, page.getByRole("button", { name: "Download assignments" }));
  expect(String(assignments)).toContain("s1,Ada Apis");
});
