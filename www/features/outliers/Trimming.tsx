import type { JSX } from "preact";
import type { ExperimentResult, Series, TrimPoint } from "../../engine/types";
import { Chart } from "../../ui/Chart";
import { DataTable } from "../../ui/DataTable";
import { perplexityText } from "../../ui/shares";
import { Histograms } from "./charts";
import { runTrimming, TRIMMING_WORK, untriedPercents } from "./state";

/** Runs on the same papers differ by about this share through chance alone. */
const NOISE = 0.01;

export function Trimming({ outcome }: { outcome: ExperimentResult }): JSX.Element {
  const [train, , test] = outcome.overview.parts;
  const untrimmed: TrimPoint = { percent: 0, dropped: 0, train: train.mean, test: test.mean };
  const points = [untrimmed, ...outcome.trimPoints];
  const untried = untriedPercents(outcome.trimPoints);
  const isDone = untried.length === 0;
  const line = (name: string, part: "train" | "test"): Series => ({
    name,
    mark: "line",
    points: points.map((point) => [point.percent, point[part]]),
  });
  return (
    <section class="card stack">
      <h2>Does trimming help?</h2>
      <p class="muted">
        If some training bylines are wrong, dropping the papers that fit worst could give a better model. This
        drops 2% to 16%, never an author’s last paper, and trains again each time. Vocabulary and test papers
        stay the same.
      </p>
      <div class="columns">
        <Histograms title="Perplexities of the training papers" parts={[train]} />
        {points.length > 1 && (
          <Chart
            title="Perplexity after trimming"
            chart={{
              kind: "plot",
              x: { label: "% of training papers dropped", max: 16 },
              y: { label: "Mean perplexity" },
              series: [line("Training", "train"), line("Test", "test")],
            }}
          />
        )}
      </div>
      {isDone ? (
        <p class="note">{verdict(untrimmed, outcome.trimPoints)}</p>
      ) : (
        <div class="row">
          <button type="button" disabled={TRIMMING_WORK.isRunning} onClick={() => runTrimming(untried)}>
            {points.length > 1 ? "Continue trimming" : "Trim and retrain"}
          </button>
          <span class="small muted">It takes up to eight times as long as the experiment.</span>
        </div>
      )}
      {points.length > 1 && (
        <details>
          <summary>The figures</summary>
          <DataTable
            name="Perplexity after trimming"
            rows={points}
            columns={[
              { title: "Percent", numeric: true, value: (point) => point.percent },
              { title: "Papers dropped", numeric: true, value: (point) => point.dropped },
              { title: "Training perplexity", numeric: true, value: (point) => point.train.toFixed(1) },
              { title: "Test perplexity", numeric: true, value: (point) => point.test.toFixed(1) },
            ]}
          />
        </details>
      )}
    </section>
  );
}

function verdict(untrimmed: TrimPoint, points: TrimPoint[]): string {
  const trimmed = points.filter((point) => point.dropped > 0);
  if (trimmed.length === 0)
    return "No paper could be dropped, since there are few and each author must keep one. This says nothing about whether trimming helps.";
  const best = trimmed.reduce((best, point) => (point.test < best.test ? point : best));
  const figures = `test perplexity is ${perplexityText(untrimmed.test)} without it, and at best ${perplexityText(best.test)}, at ${best.percent}%.`;
  if (best.test >= untrimmed.test) return `Trimming did not help: ${figures}`;
  if (best.test > untrimmed.test * (1 - NOISE)) return `Trimming made no clear difference: ${figures}`;
  return `Trimming helped on these test papers: ${figures}`;
}
