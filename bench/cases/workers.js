/** The jobs that workers share, in a page that believes in one core and in two. */
import { nipsProject, openAt } from "../nips.js";
import { click, goTo, secondsOf, status } from "../page-probes.js";

/** @typedef {import("@playwright/test").Page} Page */

const CHAINS = { "Topics (T)": "100", Chains: "6", Sweeps: "40" };

/** @param {import("../harness.js").Bench} bench */
export default async function workers(bench) {
  const [nips, arxiv] = [nipsProject(bench), bench.scratch("arxiv.byline")];
  bench.byline("train", bench.data("arxiv-2017/train.jsonl.gz"), "--out", arxiv);
  /** @type {[string, string, (page: Page) => Promise<unknown>][]} */
  const jobs = [
    ["Six chains of 40 sweeps", nips, sampleChains],
    ["Comparing all scorers", arxiv, (page) => inLab(page, "Compare scorers")],
    ["The λc study", arxiv, (page) => inLab(page, "Run the study", "The λc study")],
    ["Planting faults, three seeds", arxiv, (page) => inLab(page, "Plant faults", "Plant faults")],
  ];
  for (const [title, project, start] of jobs) {
    /** @param {number} cores */
    const withCores = (cores) =>
      bench.inPage(async (page) => {
        await page.addInitScript(
          (value) => Object.defineProperty(navigator, "hardwareConcurrency", { value }),
          cores,
        );
        await page.reload();
        await openAt(page, project, "corpus");
        await start(page);
        await status(page, "Working");
        return secondsOf(() => status(page, "Ready", 250));
      });
    const [one, two] = [await withCores(1), await withCores(2)];
    bench.report(title, { "seconds on one worker": one, "on two": two, "times faster": one / two });
  }
}

/** @param {Page} page */
async function sampleChains(page) {
  await click(page, "Settings");
  await page.getByLabel("Sampling", { exact: true }).selectOption("quick");
  for (const [label, value] of Object.entries(CHAINS))
    await page.getByLabel(label, { exact: true }).fill(value);
  await click(page, "Apply and train");
}

/** @param {Page} page @param {string} action @param {string} [part] */
async function inLab(page, action, part) {
  await goTo(page, "#view=lab");
  if (part) await page.getByRole("link", { name: part, exact: true }).click();
  await click(page, action);
}
