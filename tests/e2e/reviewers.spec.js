import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "../../tools/shell.js";
import {
  addFiles,
  button,
  clickAtOnce,
  downloaded,
  downloadedLines,
  drag,
  dropPdf,
  enter,
  expect,
  expectAccessible,
  fromMenu,
  inkedPixels,
  jsonLines,
  load,
  openTrained,
  PAGE_URL,
  papers,
  projectFile,
  ready,
  SUBJECTS,
  scratchFile,
  show,
  test,
  textFile,
} from "./support.js";

const COMMITTEE = ["Ada Apis", "Bo Apis", "Ada Firn", "Bo Firn", "Ada Viola", "Bo Vega"];
const SUBMISSIONS = [
  { id: "s1", title: "Confidential bees", text: SUBJECTS.bees },
  { id: "s2", title: "Confidential ice", text: SUBJECTS.ice },
  { id: "s3", title: "Confidential stars", text: SUBJECTS.stars, authors: ["B. Vega"] },
];

async function addNames(page, names) {
  await page.getByLabel("Names, one a line").fill(names.join("\n"));
  await button(page, "Add these names").click();
}

/** Ends on the constraints, with one reviewer for each submission. */
async function setUp(page, open = openTrained) {
  await open(page, papers(60));
  await show(page, "Reviewers");
  await addNames(page, COMMITTEE);
  await page.getByRole("link", { name: "Next: submissions" }).click();
  await page.getByLabel("Add submissions").setInputFiles(jsonLines(SUBMISSIONS));
  await page.getByRole("link", { name: "Next: constraints" }).click();
  await enter(page, "Reviewers per submission", "1");
}

/** Each submission's reviewer, from the exported file. */
async function assigned(page) {
  const [, ...lines] = await downloadedLines(page, "Download assignments");
  return Object.fromEntries(lines.map((line) => line.split(",")));
}

test("nothing goes to the network from a file's import to the export", async ({ page, context }) => {
  const requests = [];
  context.on("request", (request) => requests.push(request.url()));
  page.on("websocket", (socket) => requests.push(socket.url()));
  await page.reload();
  await setUp(page, load);
  await expect(page.getByRole("row", { name: /s3.*Bo Vega.*Is named as an author/ })).toBeVisible();
  await expectAccessible(page);
  await button(page, "Assign reviewers").click();

  const reviewers = await assigned(page);
  expect(reviewers).toEqual({
    s1: expect.stringMatching(/Apis/),
    s2: expect.stringMatching(/Firn/),
    s3: expect.not.stringMatching(/Vega/),
  });
  expect(await inkedPixels(page.getByRole("img", { name: "Load of the reviewers" }))).toBeGreaterThan(500);
  await expectAccessible(page);
  await button(page, "Without an expert (1)").click();
  await expect(page.getByRole("heading", { name: /Confidential/ })).toHaveText("s3 · Confidential stars");
  await page.getByLabel("Export for").selectOption("openreview");
  const scores = await downloadedLines(page, "Download all scores");
  expect(scores).toHaveLength(SUBMISSIONS.length * COMMITTEE.length);
  expect(scores[0]).toMatch(/^s1,Ada Apis,0\.\d+$/);
  expect(scores).toContain("s3,Bo Vega,-999999");

  expect(requests.filter((address) => !/^(blob|data):/.test(address))).toEqual([PAGE_URL]);
});

test("a forbidden pair goes, an obstacle is explained, and only the saved project keeps it all", async ({
  page,
}) => {
  await setUp(page);
  await button(page, "Assign reviewers").click();
  const first = await assigned(page);
  await button(page, `Forbid: ${first.s1} for s1`).click();
  await expect(button(page, "Download assignments")).toBeDisabled();
  await button(page, "Solve again").click();
  const second = await assigned(page);
  expect([first.s1, second.s1].sort()).toEqual(["Ada Apis", "Bo Apis"]);

  const project = await fromMenu(page, "Save project");
  const shared = scratchFile("shared.html", await fromMenu(page, "Share as a page"));

  await show(page, "Reviewers", "Constraints");
  await page
    .getByLabel("Conflicts file")
    .setInputFiles(textFile("c.csv", COMMITTEE.map((name) => `s2,${name}`).join("\n")));
  await button(page, "Assign reviewers").click();
  await expect(page.getByRole("main").getByRole("alert")).toContainText(
    "without a conflict for 1 submission: s2",
  );

  page.on("dialog", (dialog) => dialog.accept());
  await page.goto(pathToFileURL(shared).href);
  await ready(page);
  await show(page, "Reviewers", "Result");
  await expect(page.getByText("This needs the committee first.")).toBeVisible();

  await page.goto(PAGE_URL);
  await addFiles(page, projectFile(project));
  await show(page, "Reviewers", "Result");
  expect(await assigned(page)).toEqual(second);
});

test("what is ticked or typed stays while the engine catches up", async ({ page }) => {
  await setUp(page);
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (...message) {
      setTimeout(() => post.apply(this, message), 300);
    };
  });
  const [fair, most] = [page.getByLabel("Fair mode"), page.getByLabel("Maximum load")];
  await enter(page, "Reviewers per submission", "2");
  await fair.check();
  await most.pressSequentially("4");
  await page.getByText("6 reviews to give out").waitFor();
  expect([await fair.isChecked(), await most.inputValue()]).toEqual([true, "4"]);
});

test("EasyChair's files go in, and its upload comes out", async ({ page }) => {
  const fixture = (name) => join(root, "tests/fixtures/reviewers", name);
  const give = (label, text) => page.getByLabel(label).setInputFiles(textFile("file.csv", text));
  await openTrained(page, papers(60));
  await show(page, "Reviewers");
  await give(
    "Read a committee file",
    COMMITTEE.map((name, place) => `7${place},${name},${place}@example.org,PC member`).join("\n"),
  );
  await show(page, "Reviewers", "Submissions");
  await page.getByLabel("Add submissions").setInputFiles(fixture("easychair-submission.csv"));
  await expect(page.getByRole("heading", { name: "2 submissions" })).toBeVisible();
  await give(
    "Add a list of their authors",
    "submission #,first name,last name,email\n1,Ada,Maiden,0@example.org",
  );
  await show(page, "Reviewers", "Constraints");
  await expect(page.getByRole("row", { name: /Ada Apis.*Is named as an author/ })).toBeVisible();
  await give("Conflicts file", "72,2");
  await give("Bids file", "71,1,yes");
  await expect(page.getByRole("row", { name: /Bo Apis.*eager/ })).toBeVisible();
  await enter(page, "Reviewers per submission", "1");
  await page.getByLabel("Fair mode").check();
  await button(page, "Assign reviewers").click();
  await page.getByLabel("Export for").selectOption("easychair");
  expect(String(await downloaded(page, button(page, "Download assignments")))).toBe("71,1\n73,2\n");
});

test("doubtful columns and conflicts are asked about before anything is exported", async ({ page }) => {
  await setUp(page);
  await show(page, "Reviewers", "Submissions");
  await page
    .getByLabel("Add submissions")
    .setInputFiles(textFile("late.csv", "code,title,authors\nx9,Late violins,Eli Wax"));
  await page.getByRole("dialog").getByLabel("code").selectOption("id");
  await button(page, "Read it this way").click();
  await expect(page.getByRole("row", { name: /x9 Late violins/ })).toBeVisible();

  await show(page, "Reviewers", "Constraints");
  await page.getByLabel("Conflicts file").setInputFiles(textFile("c.csv", "s1,Ada Apis,1\ns1,Zed Nobody,1"));
  await button(page, "A conflict").click();
  await expect(page.getByRole("row", { name: /line 2: no reviewer “Zed Nobody”/ })).toBeVisible();
  await button(page, "Assign reviewers").click();
  await expect(button(page, "Download assignments")).toBeDisabled();
  await button(page, "These concern nobody here").click();
  expect((await assigned(page)).s1).toBe("Bo Apis");
});

test("a PDF can be a submission and a reviewer's paper, and joins no corpus", async ({ page }) => {
  await openTrained(page);
  await show(page, "Reviewers");
  await addNames(page, ["Di Wax", "Flo Comb", "Zoe Lind"]);
  await button(page, "Give papers or keywords: Di Wax").click();
  await dropPdf(page.getByText("Give papers from a file"));
  await page.getByLabel("Title", { exact: true }).fill("Dances of bees");
  await page.getByLabel("Authors", { exact: true }).fill("Di Wax");
  await button(page, "Use 1 document").click();
  await expect(page.getByRole("dialog").getByLabel("Counts: Dances of bees")).toBeChecked();
  await page.keyboard.press("Escape");

  await show(page, "Reviewers", "Submissions");
  await dropPdf(page.getByRole("main"));
  await button(page, "Use 1 document").click();
  await page.getByRole("link", { name: "Next: constraints" }).click();
  await expect(page.getByRole("row", { name: /Zoe Lind.*Is named as an author/ })).toBeVisible();
  await enter(page, "Reviewers per submission", "1");
  await button(page, "Assign reviewers").click();
  expect(await assigned(page)).toEqual({ "paper.pdf": "Di Wax" });
  await expect(page.getByRole("status")).toContainText("160 papers");
});

test("the chair says which of two namesakes is on the committee", async ({ page }) => {
  const records = papers(60);
  for (const [place, id] of [
    [0, "0000-0001-0000-0001"],
    [1, "0000-0001-0000-0002"],
  ]) {
    records[place].authors = `Wei Wang (${id})`;
  }
  await load(page, records);
  await show(page, "Reviewers");
  await addNames(page, ["Wei Wang", "Bo Vega"]);
  await expect(page.getByRole("heading", { name: "1 reviewer with namesakes" })).toBeVisible();
  await expectAccessible(page);
  await button(page, "This one: Wei Wang (2)").click();
  await expect(page.getByRole("row", { name: /as Wei Wang \(2\)/ })).toBeVisible();
  await expect(page.getByRole("heading", { name: /with namesakes/ })).toBeHidden();
});

test("the committee can be a selection on the map, or everyone", async ({ page }) => {
  await openTrained(page, papers(60));
  await show(page, "Map");
  await button(page, "Lasso").click();
  const { x, y, width, height } = await page.getByRole("main").locator("canvas").first().boundingBox();
  const [middle, right, bottom] = [x + width / 2, x + width, y + height];
  await drag(page, [middle, y + height / 2], [middle, y], [right, y], [right, bottom], [middle, bottom]);
  await show(page, "Reviewers");
  const selected = page.getByRole("button", { name: /selected on the map/ });
  const [count] = (await selected.textContent()).match(/\d+/);
  await selected.click();
  await expect(page.getByRole("link", { name: `1. Committee (${count})` })).toBeVisible();
  await button(page, "Add all authors").click();
  await expect(page.getByRole("heading", { name: "20 reviewers" })).toBeVisible();
});

test("solving can be stopped, and started again", async ({ page }) => {
  await setUp(page);
  await clickAtOnce(page, "Stop assigning", "main", () => button(page, "Assign reviewers").click());
  await ready(page);
  await expect(button(page, "Download assignments")).toBeHidden();
  await button(page, "Assign reviewers").click();
  expect(Object.keys(await assigned(page))).toEqual(["s1", "s2", "s3"]);
});

test("unknown reviewers get a suggestion, keywords, or papers from OpenAlex", async ({ page, serve }) => {
  await openTrained(page, papers(60));
  await show(page, "Reviewers");
  await addNames(page, [
    "Cy Vegga <cy@example.org>",
    "Flo Comb",
    "Hal Serac <hal@example.org> (Fjord Institute)",
  ]);
  await page.getByRole("button", { name: /^Cy Vega \(/ }).click();
  await expect(page.getByRole("heading", { name: "2 reviewers not found" })).toBeVisible();
  await button(page, "Give papers or keywords: Flo Comb").click();
  await expectAccessible(page);
  await page.getByLabel("Keywords", { exact: true }).fill("wild bees, pollen");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("row", { name: /Flo Comb has keywords/ })).toBeVisible();
  await show(page, "Reviewers", "Submissions");
  await page
    .getByLabel("Add submissions")
    .setInputFiles(join(root, "tests/fixtures/reviewers/hotcrp-data.json"));
  await expect(page.getByRole("heading", { name: "2 submissions" })).toBeVisible();
  await show(page, "Reviewers", "Committee");

  const sent = [];
  const serac = (id, hint) => ({ id: `https://openalex.org/${id}`, display_name: "Hal Serac", hint });
  const work = {
    id: "https://openalex.org/W1",
    title: "Glaciers in fjords",
    authorships: [],
    abstract_inverted_index: { glaciers: [0], lose: [1], ice: [2] },
  };
  const openAlex = ({ url }, response) => {
    sent.push(decodeURIComponent(url));
    const people = url.includes("Serac")
      ? [serac("A1", "Elsewhere"), serac("A2", "Fjord Institute, Norway")]
      : [];
    const results = url.includes("author.id%3AA2") ? [work] : people;
    response.writeHead(200, { "Access-Control-Allow-Origin": "*" }).end(JSON.stringify({ results }));
  };
  const origin = serve(openAlex);
  await button(page, "Fetch from OpenAlex…").click();
  await page.getByText("Key and server").click();
  await enter(page, "Server", origin);
  await expect(page.getByLabel("Server", { exact: true })).toHaveValue(origin);
  await button(page, "Send 2 names").click();
  await expect(page.getByLabel("Taken for: Hal Serac")).toHaveValue("A2");
  await expectAccessible(page);
  expect(sent.slice(0, 2)).toEqual(["/autocomplete/authors?q=Flo+Comb", "/autocomplete/authors?q=Hal+Serac"]);
  expect(sent.join()).not.toMatch(/fjord|pollen|example\.org|Vega/i);
  await button(page, "Close").click();

  await show(page, "Reviewers", "Constraints");
  await expect(page.getByRole("row", { name: /Cy Vegga.*Declared with the submission/ })).toBeVisible();
  await enter(page, "Reviewers per submission", "1");
  await button(page, "Assign reviewers").click();
  expect(await assigned(page)).toEqual({ 1: "Flo Comb", 2: "Hal Serac" });
});
