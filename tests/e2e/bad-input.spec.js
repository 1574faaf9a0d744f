import {
  addFiles,
  button,
  expect,
  jsonLines,
  load,
  openTrained,
  papers,
  ready,
  search,
  show,
  test,
  textFile,
} from "./support.js";

const paper = (id, authors, text) => ({ id, title: `Paper ${id}`, authors, text });

test("empty and foreign files are refused by name, and the corpus stays", async ({ page }) => {
  await openTrained(page);
  const picture = textFile("photo.png", Buffer.from("89504e470d0a1a0a0000000d49484452", "hex"));
  for (const file of [textFile("empty.csv", ""), picture]) {
    await addFiles(page, file);
    await expect(page.locator(".notices")).toContainText(file.name);
    await expect(page.getByRole("status")).toHaveText(/^Ready · 160 papers/);
  }
  await expect(await search(page, "Bo Apis")).toContainText("Words the model associates");
});

const ODD_CORPORA = {
  "one paper": [paper("1", ["Ada", "Bo"], "bees dance near the hive")],
  "one author": [paper("1", ["Ada"], "bees dance"), paper("2", ["Ada"], "bees sting")],
  "a paper by every author": [
    paper("1", ["Ada", "Bo", "Cy"], "bees dance"),
    paper("2", ["Ada"], "bees and ice"),
    paper("3", ["Bo"], "ice melts"),
  ],
  "a paper by 3,000 authors": [
    paper(
      "big",
      ["Ada", ...Array.from({ length: 2999 }, (_, n) => `Member ${n}`)],
      "quasar telescope survey data",
    ),
    ...papers(40),
  ],
};

for (const [name, records] of Object.entries(ODD_CORPORA)) {
  test(`${name} trains, and no view shows a broken number`, async ({ page }) => {
    await load(page, records);
    await expect(await search(page, "Ada")).toContainText("Words the model associates");
    for (const view of await page
      .getByRole("navigation", { name: "Views" })
      .getByRole("link")
      .allInnerTexts()) {
      await show(page, view);
      await expect(page.locator(".waiting")).toHaveCount(0);
      await expect(page.locator("#app")).not.toContainText(/NaN|Infinity|undefined|internal error/);
    }
    await expect(page.getByRole("alert")).toHaveCount(0);
  });
}

test("papers of stop words alone stay loaded, with the reason why nothing trains", async ({ page }) => {
  await addFiles(page, jsonLines([{ id: "1", title: "Of the", authors: ["Ada"], text: "and so it is" }]));
  await expect(page.getByRole("alert")).toContainText("No word is left");
  await expect(page.getByRole("status")).toHaveText(/^Ready · 1 paper/);
});

test("a bad setting is refused, and one that leaves no word keeps the old models", async ({ page }) => {
  await openTrained(page);
  await button(page, "Settings").click();
  const apply = page.getByRole("button", { name: "Apply and train" });
  await page.getByLabel("λc").fill("-1");
  await apply.click();
  expect(await page.getByLabel("λc").evaluate((input) => input.validity.rangeUnderflow)).toBe(true);

  await page.getByLabel("λc").fill("0.1");
  await page.getByLabel("Fewest papers for a word").fill("5000");
  await apply.click();
  await expect(page.getByRole("alert")).toContainText("No word is left");
  await ready(page);
  await expect(await search(page, "Bo Apis")).toContainText("Words the model associates");
});
