/** What a result was measured on, and what the split dropped. */
import type { JSX } from "preact";
import type { SplitReport } from "../../engine/types";
import type { Column } from "../../ui/DataTable";
import { counted, whole } from "../../ui/format";

/** For captions and downloads, which are read away from the page. */
export function measuredOn({ plan }: SplitReport): string {
  return plan.measureOn === "training"
    ? "training papers, not held-out"
    : `held-out ${plan.measureOn} papers`;
}

function method({ plan, seed }: SplitReport): string {
  if (plan.method === "random") return `8:1:1 at random with seed ${seed}`;
  if (plan.method === "files") return "by your own files";
  const validation = plan.validFrom === plan.testFrom ? "" : `validation from ${plan.validFrom} and `;
  return `by year, with ${validation}test from ${plan.testFrom}`;
}

export function splitColumns<Row>(split: SplitReport): Column<Row>[] {
  return [
    { title: "Measured on", value: () => measuredOn(split), show: false },
    { title: "Papers measured", value: () => split.measured, show: false },
    { title: "Authors ranked", value: () => split.authors, show: false },
    { title: "Split", value: () => method(split), show: false },
  ];
}

function losses({ dropped, plan }: SplitReport): string[] {
  const causes: [count: number, noun: string, cause: string][] = [
    [dropped.unsignedPapers, "paper", "without authors"],
    [dropped.undatedPapers, "paper", "without a year"],
    [dropped.sharedPapers, "paper", "of the corpus with the text, title, DOI or document of a held-out one"],
    [
      dropped.authors,
      "author",
      `with ${plan.minPapers > 1 ? `fewer than ${plan.minPapers}` : "no"} training papers`,
    ],
    [dropped.trainingPapers, "training paper", "left without an author or a word"],
    [dropped.heldOutPapers, "held-out paper", "by none of the ranked authors"],
  ];
  return causes
    .filter(([count]) => count > 0)
    .map(([count, noun, cause]) => `${counted(count, noun)} ${cause}`);
}

export function SplitAccount({ split }: { split: SplitReport }): JSX.Element {
  const part = split.plan.measureOn;
  const sampled = split.measured < split[part] ? ` (drawn from ${whole(split[part])})` : "";
  const papers = `${counted(split.measured, `${part} paper`)}${sampled}`;
  return (
    <>
      {part === "training" ? (
        <p class="note warning">
          <strong>Not held-out.</strong> Measured on {papers}, which the scorers have already read. These
          figures show memory, not skill on new texts.
        </p>
      ) : (
        <p class="note">
          <strong>Held-out.</strong> Measured on {papers}, which no scorer saw in training.
        </p>
      )}
      <p class="small muted">
        Split {method(split)}: {whole(split.training)} training, {whole(split.validation)} validation and{" "}
        {whole(split.test)} test papers, and {counted(split.authors, "author")} to rank. Dropped:{" "}
        {losses(split).join("; ") || "nothing"}.
        {split.withoutText > 0 && ` Known by title alone: ${counted(split.withoutText, "training paper")}.`}
      </p>
    </>
  );
}
