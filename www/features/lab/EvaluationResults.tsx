import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Estimates, Scorer, ScorerChoice, ScorerResult, SplitReport } from "../../engine/types";
import { Chart } from "../../ui/Chart";
import { type Column, DataTable } from "../../ui/DataTable";
import { SelectField } from "../../ui/fields";
import { duration } from "../../ui/format";
import { METRIC_IDS, METRICS, type MetricId, metricColumns, rank } from "./metrics";
import { measuredOn, SplitAccount, splitColumns } from "./SplitAccount";
import { SCORER_IDS, SCORERS } from "./scorers";
import { EVALUATION_WORK } from "./state";

interface Props {
  split: SplitReport;
  results: ScorerResult[];
  choice: ScorerChoice;
}

interface Row {
  name: string;
  seconds: number;
  accuracy: Estimates;
}

export function EvaluationResults({ split, results, choice }: Props): JSX.Element {
  const settings: Partial<Record<Scorer, string>> = {
    forest: ` of ${choice.trees}`,
    match: choice.withYears ? "" : ", without years",
  };
  const entries = SCORER_IDS.filter((id) => choice.scorers.includes(id)).map((id) => ({
    name: SCORERS[id].title + (settings[id] ?? ""),
    outcome: results.find((result) => result.scorer === id)?.outcome,
  }));
  const rows = entries.flatMap(({ name, outcome }) =>
    outcome?.kind === "measured" ? [{ name, ...outcome }] : [],
  );
  const missing = entries.filter(({ outcome }) => !outcome).map(({ name }) => name);
  return (
    <div class="stack">
      <h2>Results</h2>
      <SplitAccount split={split} />
      {rows.length > 0 && (
        <div class="card lab-table">
          <DataTable name={`Scorers on ${measuredOn(split)}`} rows={rows} columns={columns(rows, split)} />
          <p class="small muted">
            The best of each column is bold, but where intervals overlap the order may be luck. Guessing would
            give an AUC of 0.5 and a median rank of about {rank((split.authors + 1) / 2)}.
          </p>
        </div>
      )}
      {entries.map(
        ({ name, outcome }) =>
          outcome?.kind === "failed" && (
            <p key={name} class="note warning">
              {name} could not be trained. {outcome.reason}
            </p>
          ),
      )}
      {missing.length > 0 && (
        <p class="muted">
          {EVALUATION_WORK.isRunning ? "Still to come" : "Stopped before"}: {missing.join(", ")}.
        </p>
      )}
      {rows.length > 0 && <Comparison rows={rows} split={split} />}
    </div>
  );
}

function columns(rows: Row[], split: SplitReport): Column<Row>[] {
  return [
    { title: "Scorer", value: (row) => row.name },
    ...METRIC_IDS.flatMap((id) => metricColumns(id, rows)),
    {
      title: "Training",
      numeric: true,
      show: ({ seconds }) => (seconds < 0.1 ? "< 0.1 s" : duration(seconds)),
    },
    { title: "Training seconds", value: (row) => row.seconds.toFixed(3), show: false },
    ...splitColumns<Row>(split),
  ];
}

function Comparison({ rows, split }: { rows: Row[]; split: SplitReport }): JSX.Element {
  const [id, setId] = useState<MetricId>("ap10");
  const { title, better } = METRICS[id];
  const bars = rows.map(({ name, accuracy }) => ({ label: name, ...accuracy[id] }));
  bars.sort((a, b) => (better === "higher" ? b.value - a.value : a.value - b.value));
  return (
    <div class="card stack">
      <SelectField
        label="Measure to chart"
        value={id}
        onChange={setId}
        options={METRIC_IDS.map((option) => [option, METRICS[option].title])}
      />
      <Chart
        title={`${title} on ${measuredOn(split)}`}
        chart={{ kind: "bars", bars, axis: `${title} on ${measuredOn(split)}; ${better} is better` }}
      />
    </div>
  );
}
