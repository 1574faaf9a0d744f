import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Detector, Fault, Trial } from "../../engine/types";
import { Chart } from "../../ui/Chart";
import { DataTable } from "../../ui/DataTable";
import { CheckField, NumberField } from "../../ui/fields";
import { counted, percent, whole } from "../../ui/format";
import { HowItWorks } from "../../ui/HowItWorks";
import { PLANTING_WORK, plantFaults, trials } from "./state";
import { TrimTrial } from "./TrimTrial";

const FAULTS: [Fault, title: string, how: string, cases: string][] = [
  ["wrongByline", "Wrong bylines", "Papers exchange their bylines.", "papers"],
  ["wrongCoauthor", "Wrong co-authors", "A paper gains an author from anywhere.", "papers"],
  ["wrongPerson", "Wrong people", "An author is taken for someone else, such as a namesake.", "papers"],
  ["namesakes", "Namesakes", "Two authors get one name.", "names"],
];

const DETECTORS: Record<Detector, string> = {
  audit: "The audit",
  bylineTest: "Its byline test",
  coauthorTest: "Its co-author test",
  words: "Words alone",
  perplexity: "Perplexity",
};

export function PlantFaults(): JSX.Element {
  const [seeds, setSeeds] = useState<number | undefined>(3);
  const [withPerplexity, setWithPerplexity] = useState(false);
  return (
    <>
      <form class="card stack" onSubmit={() => plantFaults(seeds ?? 1, withPerplexity)}>
        <p>
          How far can you trust the audit on these papers? Put known faults into a copy of the corpus, and see
          how many each detector finds. Your own corpus stays as it is.
        </p>
        <div class="columns">
          <NumberField
            label="Seeds"
            hint="Each plants other faults."
            min={1}
            max={20}
            value={seeds}
            onChange={setSeeds}
          />
          <CheckField
            label="Try perplexity too"
            hint="Slower: it trains three topic models for each seed."
            value={withPerplexity}
            onChange={setWithPerplexity}
          />
        </div>
        <div class="row">
          <button type="submit" class="primary" disabled={PLANTING_WORK.isRunning}>
            Plant faults
          </button>
        </div>
      </form>
      {trials.value.length > 0 && FAULTS.map((fault) => <FaultResults key={fault[0]} fault={fault} />)}
      <TrimTrial />
      <HowItWorks
        formula={`AUC = share of (faulty, sound) pairs in which the faulty one scores higher
precision = faults among the top findings / number of top findings`}
      >
        <p>
          A ROC curve follows a detector’s list from the top: up for each fault found, right for each false
          alarm. Guessing gives the diagonal, and an AUC of 0.5. The curves are means over the seeds. The
          detectors are not told where the faults are, and a paper that they cannot judge comes last.
        </p>
        <p>
          Faults that the corpus had already count as false alarms. Real faults are also usually rarer than
          the 5% planted here, so expect fewer of the audit’s own findings to be right.
        </p>
      </HowItWorks>
    </>
  );
}

function FaultResults({
  fault: [fault, title, how, cases],
}: {
  fault: (typeof FAULTS)[number];
}): JSX.Element {
  const own = trials.value.filter((trial) => trial.fault === fault);
  const rows = Object.entries(DETECTORS)
    .map(([detector, name]) => ({ name, runs: own.filter((trial) => trial.detector === detector) }))
    .filter(({ runs }) => runs.length > 0);
  const aucs = (runs: Trial[]): number[] => runs.map(({ roc }) => roc.auc);
  return (
    <section class="card stack">
      <h2>{title}</h2>
      <p class="muted">
        {how}{" "}
        {rows[0]
          ? `Planted in ${whole(mean(own, (trial) => trial.planted))} of ${whole(mean(own, (trial) => trial.cases))} ${cases}, with ${counted(rows[0].runs.length, "seed")}.`
          : "This corpus has too few authors or papers to plant that."}
      </p>
      {rows.length > 0 && (
        <div class="columns">
          <Chart
            title={`ROC curves: ${title.toLowerCase()}`}
            chart={{
              kind: "plot",
              x: { label: `Share of sound ${cases} flagged`, min: 0, max: 1 },
              y: { label: "Share of faults found", min: 0, max: 1 },
              series: rows.map(({ name, runs }) => ({ name, mark: "line", points: meanCurve(runs) })),
            }}
          />
          <DataTable
            name={`Detectors of ${title.toLowerCase()}`}
            rows={rows}
            columns={[
              { title: "Detector", value: ({ name }) => name },
              {
                title: "AUC",
                numeric: true,
                value: ({ runs }) => mean(runs, ({ roc }) => roc.auc).toFixed(3),
              },
              {
                title: "Range",
                numeric: true,
                value: ({ runs }) =>
                  `${Math.min(...aucs(runs)).toFixed(2)}–${Math.max(...aucs(runs)).toFixed(2)}`,
              },
              {
                title: `Right in top ${Math.min(20, Math.round(mean(own, (trial) => trial.planted)))}`,
                value: ({ runs }) => percent(mean(runs, ({ roc }) => roc.topPrecision)),
              },
              {
                title: "Right in as many as planted",
                value: ({ runs }) => percent(mean(runs, ({ roc }) => roc.precision)),
              },
            ]}
          />
        </div>
      )}
    </section>
  );
}

function mean(runs: Trial[], value: (trial: Trial) => number): number {
  return runs.reduce((sum, trial) => sum + value(trial), 0) / runs.length;
}

function meanCurve(runs: Trial[]): [number, number][] {
  const steps = runs[0]?.roc.found ?? [];
  const points = steps.map((_, step): [number, number] => [
    step / (steps.length - 1),
    mean(runs, ({ roc }) => roc.found[step] ?? 0),
  ]);
  return [[0, 0], ...points];
}
