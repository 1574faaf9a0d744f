import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ExperimentResult, OutlierOverview, Person } from "../../engine/types";
import { onPage } from "../../engine/wasm";
import { useAnswer } from "../../runtime/useAnswer";
import { CheckField, Field } from "../../ui/fields";
import { counted, duration, whole } from "../../ui/format";
import { perplexityText } from "../../ui/shares";
import { Curves, Histograms } from "./charts";
import { Trimming } from "./Trimming";
import { AuthorPapers, TestPapers, Unscorable } from "./tables";

export function Results({ outcome }: { outcome: ExperimentResult }): JSX.Element | null {
  const { overview } = outcome;
  const [percentile, setPercentile] = useState(onPage.defaultPercentile);
  const [showsAll, setShowsAll] = useState(false);
  const [picked, setPicked] = useState<Person>();
  const threshold = useAnswer("outlierThreshold", [percentile], { keepPrevious: true }).value;
  const above = showsAll || !overview.canFlag ? 0 : threshold;
  const papers = useAnswer("outlierTestPapers", above === undefined ? undefined : [above], {
    keepPrevious: true,
  }).value;
  if (threshold === undefined || !papers) return null;
  const flagged = papers.filter(({ perplexity }) => perplexity > threshold).length;
  const isComplete = isWhole(overview);
  if (!overview.canFlag) {
    return (
      <>
        <section class="card stack">
          <h2>Too few papers to flag any</h2>
          <p class="note warning">
            No threshold can be set from {counted(overview.parts[1].papers, "validation paper")}. The test
            papers are listed with the most surprising first. Add more papers by the same authors to have them
            judged.
          </p>
          <Facts {...overview} />
          <TestPapers papers={papers} />
          <Unscorable parts={overview.parts} />
        </section>
        <AuthorPapers person={picked ?? papers[0]?.authors[0]} onPick={setPicked} />
        {isComplete && <Trimming outcome={outcome} />}
      </>
    );
  }
  return (
    <>
      <section class="card stack">
        <h2>
          {whole(flagged)} of {counted(overview.parts[2].papers, "test paper")} flagged
        </h2>
        <Facts {...overview} />
        {!isComplete && (
          <p class="note warning">Sampling was stopped early. These figures use what it had.</p>
        )}
        <div class="columns">
          <Curves title="Perplexity while sampling" curve={overview.curve} />
          <Histograms
            title="Perplexities of the three parts"
            parts={overview.parts}
            rules={[{ x: threshold, label: `Threshold ${perplexityText(threshold)}` }]}
          />
        </div>
        <div class="row apart">
          <Field label={`Threshold: percentile ${percentile} of validation`}>
            {(attributes) => (
              <input
                type="range"
                {...attributes}
                min={80}
                max={100}
                step={0.5}
                value={percentile}
                onInput={(event) => setPercentile(event.currentTarget.valueAsNumber)}
              />
            )}
          </Field>
          <CheckField label="List all test papers" value={showsAll} onChange={setShowsAll} />
        </div>
        {papers.length > 0 ? (
          <TestPapers papers={papers} threshold={threshold} />
        ) : (
          <p class="note">No test paper is above the threshold of {perplexityText(threshold)}.</p>
        )}
        <Unscorable parts={overview.parts} />
      </section>
      <AuthorPapers person={picked ?? papers[0]?.authors[0]} onPick={setPicked} />
      {isComplete && <Trimming outcome={outcome} />}
    </>
  );
}

function isWhole({ plan, sweeps }: OutlierOverview): boolean {
  return sweeps.length === plan.chains && sweeps.every((made) => made === plan.sweeps);
}

function Facts({ plan, sweeps, parts: [train, valid, test], seconds }: OutlierOverview): JSX.Element {
  return (
    <p class="muted">
      {counted(plan.topics, "topic")}, {counted(sweeps.length, "chain")} of {counted(sweeps[0] ?? 0, "sweep")}
      , in {duration(seconds)}. Mean perplexity: {perplexityText(train.mean)} for{" "}
      {counted(train.papers, "training paper")}, {perplexityText(valid.mean)} for{" "}
      {counted(valid.papers, "validation paper")}, {perplexityText(test.mean)} for the test papers.
    </p>
  );
}
