import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import {
  addFiles,
  applySettings,
  button,
  downloaded,
  downloadedLines,
  expect,
  expectAccessible,
  fromMenu,
  inkedPixels,
  jsonLines,
  load,
  openFiles,
  openTrained,
  papers,
  projectFile,
  ready,
  SUBJECTS,
  scratchFile,
  search,
  show,
  test,
} from "./support.js";

const detail = (page) => page.getByRole("region", { name: "Selected topic" });
const topicLinks = (page) => page.getByRole("list", { name: "Topics" }).getByRole("link");
const csv = async (page, name) => (await downloaded(page, button(page, name))).toString().trim();
const subjectOf = (word) => Object.keys(SUBJECTS).find((name) => SUBJECTS[name].split(" ").includes(word));

/** Trains topics with these settings, and waits until the Topics view says that they are done. */
async function sampled(page, chains, sweeps) {
  await show(page, "Topics");
  await applySettings(page, { Chains: chains, Sweeps: sweeps });
  await expect(page.getByText(`from ${chains} chains of ${sweeps} sweeps`)).toBeVisible();
  await ready(page);
}

/** Perplexities, which depend on every chain. */
async function scores(page) {
  const panel = await search(page, "Ada Apis");
  const link = button(panel, "Download CSV: Least typical papers");
  if (!(await link.isVisible())) await panel.getByText("Least typical papers").click();
  return (await downloaded(page, link)).toString();
}

test("a topic shows its words, authors, papers and years, and keeps its name", async ({ page }) => {
  await openTrained(page);
  await show(page, "Topics");
  await page.getByLabel("Find a topic").fill("nectar");
  await topicLinks(page).first().click();
  const words = () => detail(page).locator(".word-twin").innerText();
  await expect
    .poll(async () => (await words()).split(", ").slice(0, 5).map(subjectOf))
    .toEqual(Array(5).fill("bees"));
  await expect(detail(page).getByRole("region", { name: /^Authors of/ })).toContainText("Apis");
  await expect(detail(page).getByRole("region", { name: /^Papers of/ })).toContainText("Apis");
  await expect
    .poll(() => inkedPixels(detail(page).getByRole("img", { name: /over the years/ })))
    .toBeGreaterThan(500);
  const before = await words();
  await page.getByLabel(/^Order of words/).fill("0");
  await expect.poll(words).not.toBe(before);
  await expectAccessible(page);

  const name = "=Bees <b>&";
  await button(page, "Rename").click();
  await page.getByLabel(/^Name of topic/).fill(name);
  await page.keyboard.press("Enter");
  const title = `${new URLSearchParams(page.url().split("#")[1]).get("topic")}. ${name}`;
  await expect(detail(page).getByRole("heading", { name: title })).toBeVisible();
  expect(await csv(page, "Topic list")).toContain(`${parseInt(title, 10)},'${name},`);
  expect((await csv(page, "Papers’ mixtures")).split("\n")[0]).toContain(title);

  const buffer = await fromMenu(page, "Save project");
  await page.reload();
  await openFiles(page, projectFile(buffer));
  await expect((await search(page, "Ada Apis")).getByRole("link", { name: title })).toBeVisible();
});

test("mixtures sum to one, and a paper's words are coloured by topic or by author", async ({ page }) => {
  const text = "nectar pollen hive honey swarm queen wax drones larvae glacier moraine firn";
  const joint = { id: "joint", title: "Joint work", authors: ["Ada Apis", "Bo Firn"], text };
  await load(page, [...papers(), joint, { id: "brief", title: "Wax", authors: ["Newcomer"], text: "honey" }]);
  await show(page, "Topics");
  const [, ...lines] = await downloadedLines(page, "Authors’ mixtures");
  const rows = lines.map((line) => line.split(","));
  expect(rows.filter(([, little]) => little === "true").map(([name]) => name)).toEqual(["Newcomer"]);
  for (const row of rows)
    expect(row.slice(2).reduce((sum, share) => sum + Number(share), 0)).toBeCloseTo(1, 4);
  await expect(await search(page, "Newcomer")).toContainText("Too little text");

  const author = await search(page, "Bo Firn");
  await author.getByText("Least typical papers").click();
  const leastTypical = author.getByRole("region", { name: "Least typical papers" }).getByRole("link").first();
  await expect(leastTypical).toHaveText("Joint work");
  await leastTypical.click();
  const paper = page.getByRole("complementary");
  await expect(paper.locator(".paper-text")).toHaveText(text);
  const owner = (word) => paper.locator(".inked", { hasText: word }).getAttribute("title");
  expect(await owner("nectar")).not.toBe(await owner("glacier"));
  await button(paper, "By author").click();
  await expect(paper.locator(".shares li")).toHaveText([/Ada Apis\s*[67]\d%/, /Bo Firn\s*[23]\d%/]);
  expect([await owner("nectar"), await owner("glacier")]).toEqual(["Ada Apis", "Bo Firn"]);
  await expectAccessible(page);
});

test("one worker, three workers and sampling in two goes all give the same model", async ({ page }) => {
  const start = async (cores) => {
    await page.addInitScript((value) => {
      Object.defineProperty(navigator, "hardwareConcurrency", { value, configurable: true });
    }, cores);
    await page.reload();
    await openTrained(page);
  };
  page.on("dialog", (dialog) => dialog.accept());
  await start(1);
  await sampled(page, 3, 20);
  const half = await scores(page);
  await button(page, "Sample further").click();
  await expect(page.getByText("from 3 chains of 40 sweeps")).toBeVisible();
  await ready(page);
  const inTurn = await scores(page);
  expect(inTurn).not.toBe(half);

  await start(3);
  let most = 0;
  page.on("worker", () => {
    most = Math.max(most, page.workers().length);
  });
  await sampled(page, 3, 40);
  expect(await scores(page)).toBe(inTurn);
  expect(most, "the owner and chains side by side").toBeGreaterThan(2);
});

async function stopSampling(page) {
  await expect(page.getByRole("progressbar", { name: "Topic model" })).toHaveAttribute("value");
  await expect(page.getByRole("progressbar")).toHaveCount(1);
  await button(page, "Stop").click();
  await ready(page);
}

test("Stop keeps the finished topics that a new run was to replace", async ({ page }) => {
  await openTrained(page);
  await show(page, "Topics");
  const before = await csv(page, "Papers’ mixtures");
  await applySettings(page, { Chains: 2, Sweeps: 100_000 });
  await stopSampling(page);
  await expect(page.getByText("They were found before your last change")).toBeVisible();
  expect(await csv(page, "Papers’ mixtures")).toEqual(before);
});

test("Stop keeps the topics found so far, and sampling goes on from there", async ({ page }) => {
  await applySettings(page, { Chains: 2, Sweeps: 100_000 });
  await addFiles(page, jsonLines(papers()));
  await show(page, "Topics");
  const sweepsAtStop = async () => {
    await stopSampling(page);
    await expect(page.getByText("Sampling was stopped early")).toBeVisible();
    const line = await page.getByText("The topics come from").innerText();
    return Number(line.match(/([\d,]+) sweep/)[1].replace(",", ""));
  };
  const first = await sweepsAtStop();
  await expect(topicLinks(page).first()).toBeVisible();
  await button(page, "Continue sampling").click();
  await expect.poll(() => page.getByRole("status").innerText()).toMatch(/^Working/);
  await sweepsAtStop();
  await expect(page.getByText("The topics come from")).not.toContainText(
    `of ${first.toLocaleString("en")} sweep`,
  );
  await button(page, "Continue training").click();
  await expect(page.getByRole("contentinfo").getByLabel("Topic model", { exact: true })).toBeVisible();
});

test("one click gives the published settings, and a model that cannot fit is refused", async ({ page }) => {
  const crowd = Array.from({ length: 3000 }, (_, number) => `Member ${number.toString(36)}x`);
  await load(page, [...papers(40), { id: "crowd", title: "Bees", authors: crowd, text: "nectar pollen" }]);
  await show(page, "Topics");
  await expect(topicLinks(page).first()).toBeVisible();
  const count = await topicLinks(page).count();
  await button(page, "Settings").click();
  await button(page, "Use the published settings").click();
  const fields = page.getByRole("group", { name: "Topic model" }).getByRole("spinbutton");
  const values = await fields.evaluateAll((inputs) => inputs.map((input) => input.value));
  expect(values).toEqual(["100", "6", "2000", "0.5", "0.01"]);
  await expect(page.getByLabel("Sampling", { exact: true })).toHaveValue("plain");
  await page.keyboard.press("Escape");

  await applySettings(page, { "Topics (T)": 1000, Chains: 64 });
  await expect(page.getByRole("alert")).toContainText(/would take [\d,]+ MB.*Lower/);
  await expect(topicLinks(page)).toHaveCount(count);
});

test("a page shared without texts holds none, and has the same words and topics", async ({ page }) => {
  await openTrained(page);
  await show(page, "Topics");
  const shown = async () => [
    await csv(page, "Papers’ mixtures"),
    await detail(page).innerText(),
    await scores(page),
    await page.getByRole("complementary").locator(".word-twin").first().innerText(),
  ];
  const before = await shown();
  await button(page, "Project").click();
  await page.getByLabel("The papers’ ids").check();
  const html = String(await downloaded(page, button(page, "Share as a page")));
  const stored = gunzipSync(Buffer.from(html.match(/id="data-project">([^<]+)</)[1], "base64").subarray(12));
  expect(stored.includes(papers()[0].title)).toBe(true);
  expect(papers().filter(({ text }) => stored.includes(text.slice(0, 40)))).toEqual([]);
  expect(html.includes('id="data-sample-0"')).toBe(false);
  await page.goto(pathToFileURL(scratchFile("bare.html", html)).href);
  await expect(detail(page).getByRole("region", { name: /^Papers of/ })).toBeVisible();
  expect(await shown()).toEqual(before);
});

test.describe("the outlier experiment", () => {
  const all = papers(240);
  const own = {
    "Validation file": all.slice(160, 200),
    "Test file": [
      ...all.slice(200),
      { ...all[0], id: "wrong", title: "Misfiled", authors: ["Bo Firn"] },
      { id: "empty", title: "On the", authors: ["Bo Firn"], text: "" },
      { id: "foreign", title: "Zebra", authors: ["Bo Firn"], text: "quagga" },
      { id: "stranger", title: "Nectar", authors: ["Zed Quill"], text: "pollen" },
    ],
  };
  const flagged = (page) => page.getByRole("region", { name: "Flagged papers" }).locator("tbody tr");

  async function open(page, files) {
    await show(page, "Lab", /Outlier/);
    if (files) await page.getByLabel("Papers", { exact: true }).selectOption("own");
    for (const [label, records] of Object.entries(files ?? {})) {
      await page.getByLabel(label, { exact: true }).setInputFiles(jsonLines(records));
    }
  }

  test("flags a wrong byline among the user's files, and says why", async ({ page }) => {
    await load(page, papers(8));
    await open(page, { "Training file": all.slice(0, 160), ...own });
    await button(page, "Run the experiment").click();
    await expect(flagged(page).first()).toContainText(/Misfiled.*Bo Firn.*(nectar|pollen|hive|honey).*Apis/);
    await expect(
      page
        .getByRole("region", { name: /^Papers of Bo Firn/ })
        .getByRole("row")
        .nth(1),
    ).toContainText("Misfiled");
    const atFirst = await flagged(page).count();
    await page.getByLabel(/^Threshold/).fill("80");
    await expect.poll(() => flagged(page).count()).toBeGreaterThan(atFirst);
    expect(await csv(page, "Download CSV: Flagged papers")).toMatch(
      /\nwrong,[\d.]+,Misfiled,Bo Firn,[\d.]+,true/,
    );

    await page.getByText("3 papers could not be scored").click();
    const reasons = page.getByRole("region", { name: "Papers that could not be scored" }).locator("tbody tr");
    await expect(reasons).toHaveText([/no text/, /none of its words/, /Zed Quill has no training paper/]);
    await expectAccessible(page);
  });

  test("splits the corpus, draws every chart, and trims", async ({ page }) => {
    await openTrained(page);
    await open(page);
    await page.getByText("Settings of the experiment").click();
    await page.getByLabel("Sweeps", { exact: true }).fill("45");
    await button(page, "Run the experiment").click();
    await expect(page.getByText(/128 training papers.*16 validation papers/)).toBeVisible();
    await button(page, "Trim and retrain").click();
    await expect(page.getByText(/^Trimming (did not help|made no clear difference|helped)/)).toBeVisible();
    await page.getByText("The figures").click();
    const figures = (await csv(page, "Download CSV: Perplexity after trimming")).split("\n").slice(1);
    expect(figures.map((line) => Number(line.split(",")[1]))).toEqual([0, 3, 5, 8, 10, 13, 15, 18, 20]);

    const charts = await page.getByRole("main").locator("figure.chart").all();
    expect(charts).toHaveLength(4);
    for (const chart of charts) {
      expect(await inkedPixels(chart.getByRole("img"))).toBeGreaterThan(1000);
      expect((await downloaded(page, chart.getByRole("button", { name: /SVG/ }))).toString()).toMatch(
        /perplexity/i,
      );
    }
  });

  test("draws live curves, and reports what it has when stopped", async ({ page }) => {
    await openTrained(page);
    await open(page, own);
    await page.getByText("Settings of the experiment").click();
    await page.getByLabel("Sweeps", { exact: true }).fill("100000");
    await button(page, "Run the experiment").click();
    await expect.poll(() => inkedPixels(page.getByRole("img", { name: /chain 1 of/ }))).toBeGreaterThan(1000);
    await button(page, "Stop").click();
    await expect(page.getByText("Sampling was stopped early")).toBeVisible();
    await expect(flagged(page).first()).toContainText("Misfiled");
  });
});
