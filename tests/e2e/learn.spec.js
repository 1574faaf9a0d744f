import {
  applySettings,
  button,
  downloaded,
  expect,
  expectAccessible,
  load,
  PAGE_URL,
  ready,
  show,
  test,
} from "./support.js";

/** The numbers in each row of a table's body. */
async function numbers(page, name) {
  const rows = page.getByRole("table", { name, exact: true }).locator("tbody tr");
  const cells = await rows.evaluateAll((all) =>
    all.map((row) => [...row.cells].slice(1).map((cell) => cell.textContent)),
  );
  return cells.map((row) =>
    row.flatMap((cell) => cell.replace("−", "-").match(/-?[\d.]+/g) ?? []).map(Number),
  );
}

const press = (page, name) => button(page, name).click();

test("a Gibbs draw follows from the counts on the page, before any corpus is loaded", async ({ page }) => {
  await page.getByRole("link", { name: /one step at a time/ }).click();
  await expect(page.getByText("“queen” is taken out of the counts")).toBeVisible();
  const words = await numbers(page, "Word counts");
  const [queen, all] = [words[3], words.at(-1)];
  const chances = await numbers(page, "Chances");
  expect(chances).toHaveLength(4);
  const weights = chances.map(([count, beta, total, betas, , own, alpha, owned, alphas], row) => {
    expect([count, total]).toEqual([queen[row % 2], all[row % 2]]);
    return (((count + beta) / (total + betas)) * (own + alpha)) / (owned + alphas);
  });
  const sum = weights.reduce((a, b) => a + b);
  for (const [row, weight] of weights.entries())
    expect(chances[row].at(-1)).toBeCloseTo((100 * weight) / sum, 0);

  await press(page, "Draw");
  const topic = (await page.getByText(/The draw gave/).textContent()).match(/topic (\d)/)[1] - 1;
  expect((await numbers(page, "Word counts"))[3]).toEqual(queen.with(topic, queen[topic] + 1));
  await expectAccessible(page);
  await press(page, "Undo");
  expect(await numbers(page, "Word counts")).toEqual(words);

  await press(page, "Run 10 sweeps");
  await expect(page.getByText("Sweep 11, word 1 of 24.")).toBeVisible();
  const leans = (await numbers(page, "Word counts")).map(([first, second]) => first > second);
  expect([...leans.slice(0, 3), ...leans.slice(4, 7).map((lean) => !lean)]).toEqual(Array(6).fill(leans[0]));

  await page.getByRole("link", { name: "Back to the start" }).click();
  await expect(page.getByLabel("Add files")).toBeAttached();
});

test("a ranking step names its two negative samples and lowers their losses", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto(`${PAGE_URL}#view=learn&part=step`);
  await expect(page.getByText("Negative sample 1")).toBeVisible();
  await expect(page.getByRole("definition").last()).toHaveText(/everyone else Bo, Cy, Di/);
  await press(page, "Take the step");
  const [own, wrongWords, wrongAuthors, first, second] = await numbers(page, "Scores and losses");
  for (const when of [0, 1]) {
    expect(first[when]).toBeCloseTo(Math.max(0, 1 + wrongWords[when] - own[when]), 1);
    expect(second[when]).toBeCloseTo(Math.max(0, 1 + wrongAuthors[when] - own[when]), 1);
  }
  expect(first[1] + second[1]).toBeLessThan(first[0] + second[0]);
  await expectAccessible(page);
});

test("the synthetic sample is labelled, and the models find what its truth says", async ({ page }) => {
  await page.getByRole("button", { name: /^Synthetic sample/ }).click();
  await ready(page);
  await expect(page.getByText("These papers and people are invented.")).toBeVisible();
  await applySettings(page, { "Topics (T)": 6 });
  await page.getByRole("link", { name: "See the truth" }).click();
  const subjects = page.getByRole("region", { name: "True subjects" }).locator("tbody tr");
  await expect(page.getByText("the model looked for 6")).toBeVisible();
  await expect(subjects).toContainText(Array(6).fill(/9\d% with topic/));
  await page.getByText("The wrong byline").click();
  await page.getByText("The namesakes").click();
  await expect(page.getByText(/The Robin Rowan who works on/)).toContainText(["12 papers", "9 papers"]);
  const missigned = await page.getByText("It is signed").getByRole("link").first().textContent();
  await expectAccessible(page);

  const firstOf = (name) => page.getByRole("list", { name }).getByRole("listitem").first();
  await show(page, "Audit");
  await press(page, "Audit the corpus");
  await expect(firstOf("Doubtful bylines")).toContainText(missigned);
  await show(page, "Audit", "Namesakes");
  await expect(page.getByRole("region", { name: "Who is who" })).toContainText(
    /Robin Rowan.*12 papers.*9 papers/,
  );

  await page.getByRole("link", { name: "See the truth" }).click();
  await page.getByText("How this works").click();
  const file = await downloaded(page, page.getByRole("button", { name: "Download the sample" }));
  expect(JSON.parse(file.toString().split("\n")[0])).toMatchObject({ origin: "synthetic" });
});

test("the sample replaces another project only when the user agrees", async ({ page }) => {
  await load(page);
  await expect(page.getByRole("complementary")).toHaveCount(0);
  await show(page, "Learn", "Check against the truth");
  page.once("dialog", (dialog) => dialog.dismiss());
  await press(page, "Open the synthetic sample");
  await expect(page.getByRole("status")).toContainText("160 papers");
  page.once("dialog", (dialog) => dialog.accept());
  await press(page, "Open the synthetic sample");
  await expect(page.getByRole("status")).toContainText("288 papers");
});

test("the tour is offered with the sample, runs by keyboard and stores nothing", async ({ page }) => {
  await page.getByRole("button", { name: /^State of the Union/ }).click();
  const tour = page.getByRole("complementary", { name: "Tour" });
  await expect(tour).toContainText("New here?");
  await expect(tour.locator(":focus")).toHaveCount(0);
  const [bar, view] = await Promise.all([tour.boundingBox(), page.getByRole("main").boundingBox()]);
  expect(bar.y + bar.height).toBeLessThanOrEqual(view.y + 0.5);

  await tour.getByRole("button", { name: "Take the tour" }).press("Enter");
  await expect(tour).toContainText("1 of 6");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("complementary", { name: "Selected author" })).toContainText("Roosevelt");
  await page.keyboard.press("ArrowRight");
  await expect(page).toHaveURL(/#view=topics$/);
  await page.keyboard.press("ArrowRight");
  await expect(page.getByLabel("Text", { exact: true })).toHaveValue(/Congress/);
  await page.keyboard.press("ArrowLeft");
  await expect(tour).toContainText("3 of 6");
  await page.keyboard.press("Escape");
  await expect(tour).toHaveCount(0);
  await expect(page.getByRole("link", { name: "Topics", exact: true })).toBeFocused();
  expect(
    await page.evaluate(() => localStorage.length + sessionStorage.length + document.cookie.length),
  ).toBe(0);

  await show(page, "Learn");
  await press(page, "Tour this corpus");
  await expect(tour.getByRole("button", { name: "Next" })).toBeFocused();
  await expectAccessible(page);
  for (let stop = 1; stop <= 6; stop++) {
    await expect(tour).toContainText(`${stop} of 6`);
    await page.keyboard.press("Enter");
  }
  await expect(tour).toHaveCount(0);
});
