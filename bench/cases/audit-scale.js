/** The audit and the search for name variants, on generated corpora of two sizes. */
import { writeCorpus } from "../generated-corpus.js";

/** @param {import("../harness.js").Bench} bench */
export default async function auditScale(bench) {
  for (const papers of [62_500, 250_000]) {
    const [file, authors] = [bench.scratch(`generated-${papers}.jsonl`), papers * 0.4];
    writeCorpus(file, papers, authors);
    const figures = await bench.inWasm(
      async ({ glue, open, runJob, peakMegabytes }, address) => {
        const owner = await open(address);
        const audit = runJob(() => new glue.AuditJob(owner.auditTask()));
        const variants = runJob(() => new glue.VariantJob(owner.variantTask()));
        owner.installAudit(audit.result);
        return {
          "papers judged": owner.auditOverview().papersJudged,
          "audit seconds": audit.seconds,
          "variants seconds": variants.seconds,
          "peak MB with the project": peakMegabytes(),
        };
      },
      bench.serve(bench.project(file)),
    );
    bench.report(`${papers} abstracts by ${authors} authors, one worker`, figures);
  }
}
