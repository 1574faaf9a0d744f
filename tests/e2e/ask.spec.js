import {
  downloadedLines,
  drop,
  expect,
  expectAccessible,
  inkedPixels,
  jsonLines,
  load,
  openFiles,
  papers,
  referenceData,
  SUBJECTS,
  search,
  show,
  test,
} from "./support.js";

const csvLines = (page, name) => downloadedLines(page, `Download CSV: ${name}`);
const firstRow = (page, name) => page.getByRole("region", { name }).getByRole("row").nth(1);

test("texts are attributed when pasted, dropped or found unsigned in the corpus", async ({ page }) => {
  await load(page, [
    ...papers(),
    { id: "orphan", title: "Found in a drawer", authors: [], text: SUBJECTS.stars },
  ]);
  await show(page, "Ask");
  await expect(firstRow(page, "Authors for unsigned records")).toContainText(/Found in a drawer.*Vega/);

  const box = page.getByRole("textbox", { name: "Text", exact: true });
  await box.fill(SUBJECTS.ice);
  await expect(firstRow(page, "Authors for the text")).toContainText(/Firn.*On \w+ and/);
  expect((await csvLines(page, "Authors for the text"))[1]).toMatch(
    /^1,\S+ Firn,0\.\d+,.*Firn.*, a verdict like this .* \d+ times? in \d+/,
  );
  await expect
    .poll(() => inkedPixels(page.getByRole("img", { name: /place of: This text/ })))
    .toBeGreaterThan(200);
  await expectAccessible(page);

  for (const [text, caveat] of [
    ["glacier", "Too short to tell"],
    ["zebras", "No known word"],
    [`glacier ${"zebras graze ".repeat(20)}`, "None of these authors fits"],
  ]) {
    await box.fill(text);
    await expect(page.getByRole("main")).toContainText(caveat);
  }

  await drop(box, jsonLines([{ id: "tune", title: "=1 < 2", text: SUBJECTS.music }]));
  await expect(firstRow(page, "Authors for the file's texts")).toContainText(/=1 < 2.*Viola/);
  await expect(page.getByRole("status")).toContainText("161 papers");
  expect((await csvLines(page, "Authors for the file's texts"))[1]).toMatch(
    /^tune,'=1 < 2,.*Viola.*,Subject and wording,\S+ Viola,0\./,
  );
  await page.getByRole("button", { name: "Show why: tune" }).click();
  await expect(firstRow(page, "Authors for the text")).toContainText("Viola");

  await box.fill(SUBJECTS.ice);
  await expect(page.getByLabel("Title", { exact: true })).toHaveValue("");

  await page.getByLabel("Judge by").selectOption("style");
  await expect(firstRow(page, "Telling words")).toContainText(/\d\.\d/);
  await expect(firstRow(page, "Authors for the file's texts")).toContainText(/Too short to tell/);
});

test("an author gets papers and people, and a phrase and a newcomer get authors", async ({ page }) => {
  await load(page, [
    ...papers(),
    { id: "solo", title: "Alone", authors: ["Flo Hermit"], text: SUBJECTS.bees },
  ]);
  await (await search(page, "Ada Apis")).getByRole("link", { name: "What to read" }).click();
  await expect(firstRow(page, "Papers to read")).toContainText(/Apis|Hermit/);
  const [, ...reading] = await csvLines(page, "Papers to read for Ada Apis");
  expect(reading.every((row) => row.indexOf("Ada Apis") === row.length - "Ada Apis".length)).toBe(true);

  const fresh = [
    { id: "cold", title: "Cold", authors: ["Gil"], text: SUBJECTS.ice },
    { id: "own", title: "Own", authors: ["Ada Apis"], text: `${SUBJECTS.bees} again` },
    { id: "sweet", title: "Sweet", authors: ["Gil"], text: SUBJECTS.bees },
  ];
  await page.getByLabel("Rank a file of new papers").setInputFiles(jsonLines(fresh));
  await expect(firstRow(page, "New papers to read")).toContainText("Sweet");
  await expect(page.getByRole("main")).toContainText("Left out as their own: 1 paper");

  await page
    .getByRole("navigation", { name: "Ask the corpus" })
    .getByRole("link", { name: "Whom to meet" })
    .click();
  await expect(firstRow(page, "People to meet")).toContainText("Flo Hermit");
  await page.getByLabel("Hide past co-authors").uncheck();
  await expect(firstRow(page, "People to meet")).toContainText(/Apis.*co-author of/);
  await expectAccessible(page);

  await show(page, "Ask", "Who works on");
  await page.getByLabel("Word or phrase").fill("Quas");
  await page.getByRole("button", { name: "quasar" }).click();
  await expect(firstRow(page, "Authors who use the phrase")).toContainText(/Vega.*\d+ of \d+/);

  await show(page, "Ask", "Place a newcomer");
  await page.getByLabel("Use a file of their papers").setInputFiles(jsonLines(fresh.slice(0, 1)));
  await expect(firstRow(page, "Authors near the newcomer")).toContainText("Firn");
  await expectAccessible(page);
});

test("the disputed Federalist papers are offered, and by style go to Madison", async ({ page }) => {
  await openFiles(page, referenceData("federalist.jsonl.gz"));
  await show(page, "Ask");
  await expect(page.getByRole("main")).toContainText("Judged by style");
  const [, ...rows] = await csvLines(page, "Authors for unsigned records");
  expect(rows).toHaveLength(12);
  expect(rows.filter((row) => /,Style,Madison,0\.\d+,/.test(row))).toHaveLength(12);

  await page.getByRole("button", { name: "Show why: federalist-63" }).click();
  await expect(page.getByRole("region", { name: "Verdict" })).toContainText(/Madison.*times in \d+/);
  await expect(firstRow(page, "Telling words")).toContainText(/^upon.*Madison$/);
  await expect(firstRow(page, "Sections of the text")).toContainText("Words 1 to");
  await expectAccessible(page);

  await show(page, "Map");
  await page.getByRole("button", { name: "Texts by style" }).click();
  await expect(page.getByRole("img", { name: "Map of texts by style" }).locator("path")).toHaveCount(12);
  await expect(page.getByRole("img", { name: "Tree of texts by style" }).locator("text")).toHaveCount(85);
  await expectAccessible(page);
});
