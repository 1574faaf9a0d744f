import { button, downloadedLines, expect, load, papers, ready, show, test, watchJobs } from "./support.js";

/** Enough papers for a group of workers. One on bees has a byline from the ice, and one has none. */
function manyPapers() {
  const records = papers(2000);
  records[0].authors = ["Ada Firn", "Bo Firn"];
  records[1].authors = [];
  return records;
}

test("people, the match model and the audit come out the same from one worker and from several", async ({
  page,
}) => {
  page.on("dialog", (dialog) => dialog.accept());
  const jobs = await watchJobs(page);
  const outcome = async (cores) => {
    await page.addInitScript((value) => {
      Object.defineProperty(navigator, "hardwareConcurrency", { value, configurable: true });
    }, cores);
    await page.reload();
    await load(page, manyPapers());
    await show(page, "Ask");
    const verdicts = await downloadedLines(page, /^Download/);
    await show(page, "Audit");
    await button(page, "Audit the corpus").click();
    const report = await downloadedLines(page, "Download the report");
    await ready(page);
    const started = await jobs();
    const workers = ["resolvePeople", "train", "audit"].map(
      (name) => started.filter((job) => job === name).length,
    );
    return { workers, results: { verdicts, report } };
  };
  const [alone, together] = [await outcome(1), await outcome(4)];
  expect(together.workers).toEqual([3, alone.workers[1] + 1, 4]);
  expect(alone.results.report.join()).toContain("Ada Firn");
  expect(alone.results.verdicts[1]).toContain("Firn");
  expect(together.results).toEqual(alone.results);
});
