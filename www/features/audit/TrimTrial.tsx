import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Treatment } from "../../engine/types";
import { DataTable } from "../../ui/DataTable";
import { NumberField } from "../../ui/fields";
import { runTrimTrial, TRIM_TRIAL_WORK, trimTrial } from "./state";

const TREATMENTS: Record<Treatment, string> = {
  clean: "The real bylines",
  untrimmed: "With faults, untrimmed",
  byPerplexity: "Trimmed by perplexity",
  byAudit: "Trimmed by the audit",
  byOracle: "Trimmed knowing the faults",
};

export function TrimTrial(): JSX.Element {
  const [percent, setPercent] = useState<number | undefined>(10);
  const trial = trimTrial.value;
  const untrimmed = trial?.results.find(({ treatment }) => treatment === "untrimmed")?.testPerplexity ?? 1;
  const change = new Intl.NumberFormat("en", {
    style: "percent",
    signDisplay: "exceptZero",
    minimumFractionDigits: 1,
  });
  return (
    <form class="card stack" onSubmit={() => runTrimTrial(percent ?? 1)}>
      <h2>Does trimming help when bylines really are wrong?</h2>
      <p class="muted">
        This plants wrong bylines in the training papers, drops as many papers as it spoiled, and measures a
        topic model on held-out papers. It trains five models. Lower perplexity is better.
      </p>
      <NumberField
        label="Percentage of wrong bylines"
        min={1}
        max={50}
        value={percent}
        onChange={setPercent}
      />
      <div class="row">
        <button type="submit" disabled={TRIM_TRIAL_WORK.isRunning}>
          Plant, trim and retrain
        </button>
      </div>
      {trial && (
        <DataTable
          name={`Trimming with ${trial.percent}% wrong bylines`}
          rows={trial.results}
          columns={[
            { title: "Training set", value: (row) => TREATMENTS[row.treatment] },
            { title: "Papers", numeric: true, value: (row) => row.papers },
            { title: "Faults left", numeric: true, value: (row) => row.faultsLeft },
            { title: "Test perplexity", numeric: true, value: (row) => row.testPerplexity.toFixed(1) },
            {
              title: "Against untrimmed",
              numeric: true,
              show: (row) => change.format(row.testPerplexity / untrimmed - 1),
            },
          ]}
        />
      )}
    </form>
  );
}
