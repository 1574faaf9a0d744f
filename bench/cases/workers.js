/** The jobs that workers share, in a page that believes in one core and in two, or on a command line that has them. */
import { execFileSync } from "node:child_process";
import { nipsProject, openAt } from "../nips.js";
import { click, goTo, secondsOf, status } from "../page-probes.js";

/** @typedef {import("@playwright/test").Page} Page */

const CHAINS = { "Topics (T)": "100", Chains: "6", Sweeps: "40" };

/** @param {import("../harness.js").Bench} bench */
export default async function workers(bench) {
  const [nips, arxiv] = [nipsProject(bench), bench.scratch("arxiv.byline")];
  bench.byline("train", bench.data("arxiv-2017/train.jsonl.gz"), "--out", arxiv);
  const acl = bench.data("who-is-who/acl.jsonl.gz");
  const asWritten = bench.scratch("acl.byline");
  bench.byline("train", acl, "--out", asWritten, "--people", "as-written");
  /** @type {[string, string, (page: Page) => Promise<unknown>, next?: string][]} */
  const jobs = [
    ["Six chains of 40 sweeps", nips, sampleChains],
    ["Comparing all scorers", arxiv, (page) => inLab(page, "Compare scorers")],
    ["The λc study", arxiv, (page) => inLab(page, "Run the study", "The λc study")],
    ["Planting faults, three seeds", arxiv, (page) => inLab(page, "Plant faults", "Plant faults")],
    ["Who is who, ACL", asWritten, tellPeopleApart, "Ranking model"],
  ];
  for (const [title, project, start, next] of jobs) {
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
        return secondsOf(() =>
          next ? page.getByRole("progressbar", { name: next }).waitFor() : status(page, "Ready", 100),
        );
      });
    await compare(bench, title, withCores);
  }
  // In the page, the map and the topics would take the match model's second core.
  const commands = {
    "The match model": [
      "train",
      acl,
      "--out",
      bench.scratch("match.byline"),
      "--people",
      "as-written",
      "--models",
      "match",
    ],
    "The audit": ["audit", asWritten],
  };
  for (const [title, command] of Object.entries(commands)) {
    await compare(bench, `${title} on the command line, ACL`, (cores) =>
      secondsOf(async () =>
        execFileSync("taskset", ["--cpu-list", `0-${cores - 1}`, bench.program, ...command], {
          stdio: "ignore",
        }),
      ),
    );
  }
}

/** @param {import("../harness.js").Bench} bench @param {string} title @param {(cores: number) => Promise<number>} seconds */
async function compare(bench, title, seconds) {
  const [one, two] = [await seconds(1), await seconds(2)];
  bench.report(title, { "seconds on one worker": one, "on two": two, "times faster": one / two });
}

/** @param {Page} page */
async function tellPeopleApart(page) {
  await goTo(page, "#view=corpus&part=names");
  await click(page, "Tell people apart");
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
