import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import {
  button,
  downloadedLines,
  dropPdf,
  enter,
  expect,
  expectAccessible,
  openTrained,
  papers,
  ready,
  SUBJECTS,
  scratchFile,
  show,
  test,
} from "./support.js";

const MODEL = process.env.BYLINE_MODEL;

const members = (page) => page.getByRole("list", { name: "Proposed panel" }).getByRole("heading");

async function findReviewers(page) {
  await openTrained(page, papers(60));
  await show(page, "Reviewers", "For one manuscript");
  await page.getByLabel("Abstract or text").fill(`${SUBJECTS.bees} ${SUBJECTS.ice} ${SUBJECTS.stars}`);
  await page.getByLabel("Authors", { exact: true }).fill("Dr. Apis Ada");
  await button(page, "Find reviewers").click();
  await expect(members(page).first()).toBeVisible();
}

async function useHub(page, origin) {
  await page.getByLabel("Match by meaning").check();
  await expect(page.getByText(/texts to read, which takes about/)).toBeVisible();
  await page.getByText("Where it comes from").click();
  await enter(page, "Model hub", origin);
  await button(page, "Download the model (23 MB)").click();
}

test("a manuscript gets a panel without its author, which refills when someone declines", async ({
  page,
}) => {
  await findReviewers(page);
  await expect(page.getByRole("row", { name: /Ada Apis.*Is named as an author/ })).toBeVisible();
  await enter(page, "Size of the panel", "2");
  await expect(members(page)).toHaveCount(2);
  await expectAccessible(page);
  const [first, second] = await members(page).allTextContents();
  await button(page, `Decline: ${first}`).click();
  await expect(members(page).first()).toHaveText(second);
  await expect(members(page)).toHaveCount(2);
  const lines = await downloadedLines(page, "Download CSV: Reviewers for the manuscript");
  expect(lines[1]).toMatch(new RegExp(`^${second},yes,0\\.`));
  expect(lines.filter((line) => line.startsWith(first) || line.startsWith("Ada Apis"))).toEqual([]);
});

test("a dropped PDF fills in the manuscript, and joins no corpus", async ({ page }) => {
  await openTrained(page, papers(60));
  await show(page, "Reviewers", "For one manuscript");
  await dropPdf(page.getByRole("main"));
  await button(page, "Use 1 document").click();
  await expect(page.getByLabel("Title", { exact: true })).toHaveValue("How Bees Dance in the Dark");
  await expect(page.getByLabel("Authors", { exact: true })).toHaveValue("Ada Moor\nZoë Lind");
  await button(page, "Find reviewers").click();
  await expect(members(page).first()).toHaveText(/Apis/);
  await expect(page.getByRole("status")).toContainText("60 papers");
});

test("the sentence model can come from a folder, and a wrong folder is named", async ({ page }) => {
  await findReviewers(page);
  await page.getByLabel("Match by meaning").check();
  const folder = page.getByLabel("Take it from a folder");
  await folder.setInputFiles(dirname(scratchFile("other/tokenizer.json", "{}")));
  await expect(page.getByText("The folder has no onnx/model_quantized.onnx.")).toBeVisible();
  test.skip(!MODEL, "BYLINE_MODEL names no sentence model");
  await folder.setInputFiles(MODEL);
  await button(page, "Read them").click();
  await expect(page.getByText(/to read, which takes about/)).toBeHidden();
  await expect(members(page).first()).toBeVisible();
});

test("a cut download of the sentence model says so, and the panel stays", async ({ page, serve }) => {
  await findReviewers(page);
  const before = await members(page).allTextContents();
  await useHub(
    page,
    serve((_, response) => response.writeHead(200, { "Access-Control-Allow-Origin": "*" }).end("ONNX")),
  );
  await expect(page.getByText(/model_quantized.onnx is cut short/)).toBeVisible();
  await expect(members(page)).toHaveText(before);
  await expect(button(page, "Download the model (23 MB)")).toBeVisible();
});

test("the sentence model reads each text once, also across a stop, and is sent none", async ({
  page,
  serve,
}) => {
  test.skip(!MODEL, "BYLINE_MODEL names no sentence model");
  const requests = [];
  const hub = ({ method, url }, response) => {
    requests.push(`${method} ${url}`);
    response.writeHead(200, { "Access-Control-Allow-Origin": "*" });
    response.end(readFileSync(join(MODEL, url.split("/main/")[1])));
  };
  await findReviewers(page);
  await useHub(page, serve(hub));
  const unread = page.getByText(/to read, which takes about/);
  const before = await unread.textContent();
  await button(page, "Read them").click();
  await expect(page.getByRole("progressbar", { name: "Finding reviewers" }).first()).toHaveAttribute(
    "value",
    /0\.\d*[1-9]/,
  );
  await button(page, "Stop searching").click();
  await ready(page);
  await expect(unread).not.toHaveText(before);
  await button(page, "Read them").click();
  await expect(unread).toBeHidden();
  await ready(page);
  await expect(members(page).first()).toBeVisible();

  await show(page, "Reviewers", "Committee");
  await button(page, "Add all authors").click();
  await show(page, "Reviewers", "Submissions");
  const submission = {
    name: "s.csv",
    mimeType: "text/csv",
    buffer: Buffer.from(`id,title,authors\n1,${SUBJECTS.ice},Eli Wax`),
  };
  await page.getByLabel("Add submissions").setInputFiles(submission);
  await show(page, "Reviewers", "Constraints");
  await page.getByLabel("Match by meaning").check();
  await expect(page.getByText("The model is ready.")).toBeVisible();
  await button(page, "Assign reviewers").click();
  expect((await downloadedLines(page, "Download assignments"))[1]).toMatch(/^1,\w+ Firn,/);
  expect(requests).toEqual(
    ["onnx/model_quantized.onnx", "tokenizer.json"].map(
      (path) => `GET /Xenova/all-MiniLM-L6-v2/resolve/main/${path}`,
    ),
  );
});
