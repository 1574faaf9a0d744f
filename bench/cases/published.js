/** The published outlier experiment in the page: 100 topics and six chains of 2,000 sweeps on NIPS. It is slow. */
import { readFileSync } from "node:fs";
import { earlierNipsProject, nipsPart, nipsProject, openAt } from "../nips.js";
import { longestStall, peakMegabytes, secondsOf } from "../page-probes.js";

const WOLPERT = ["nips06/0200", "nips05/0539"];
const PUBLISHED = [
  ...WOLPERT,
  ...[
    "nips12/0994",
    "nips00/0783",
    "nips02/0010",
    "nips09/1040",
    "nips04/0404",
    "nips04/0428",
    "nips10/0159",
  ],
];

/** @param {import("../harness.js").Bench} bench */
export default async function published(bench) {
  const own = await bench.inPage((page) =>
    experiment(bench, page, nipsProject(bench), "lab", "The published setting"),
  );
  if (!bench.earlier) return;
  const earlier = await bench.inPage(
    (page) => experiment(bench, page, earlierNipsProject(bench), "audit", "In the earlier release"),
    bench.earlier,
  );
  bench.report("Against the earlier release", { "times faster": earlier / own });
}

/**
 * Gives its seconds.
 * @param {import("../harness.js").Bench} bench @param {import("@playwright/test").Page} page
 * @param {string} project @param {string} view @param {string} title
 */
async function experiment(bench, page, project, view, title) {
  /** @param {string} name */
  const button = (name) => page.getByRole("button", { name, exact: true });
  await openAt(page, project, `${view}&part=outliers`);
  await page.getByLabel("Papers", { exact: true }).selectOption("own");
  await page.getByLabel("Validation file").setInputFiles(nipsPart(bench, "valid"));
  await page.getByLabel("Test file").setInputFiles(nipsPart(bench, "test"));
  await page.getByText("Settings of the experiment").click();
  await button("Use the published settings").click();

  let seconds = 0;
  const stall = await longestStall(page, async () => {
    await button("Run the experiment").click();
    seconds = await secondsOf(() => page.getByText("Mean perplexity:").waitFor());
  });
  bench.report(title, {
    seconds,
    "peak MB of the tab": await peakMegabytes(page),
    "longest stall ms": stall,
  });

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button("Download CSV: Flagged papers").click(),
  ]);
  const rows = readFileSync(await download.path(), "utf8")
    .trim()
    .split("\n")
    .slice(1);
  const flagged = rows.map((row) => row.split(",")[0]);
  bench.report(await page.getByText("Mean perplexity:").innerText(), {
    threshold: rows[0].match(/,([\d.]+),true,/)?.[1],
    flagged: flagged.length,
    "of the nine published": PUBLISHED.filter((paper) => flagged.includes(paper)).length,
    "ranks of the Wolpert papers": WOLPERT.map((paper) => flagged.indexOf(paper) + 1).join(" and "),
  });
  return seconds;
}
