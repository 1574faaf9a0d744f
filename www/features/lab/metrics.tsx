/** The measures of accuracy: their meaning, and their columns in a table. */
import type { JSX } from "preact";
import type { Estimates } from "../../engine/types";
import type { Column } from "../../ui/DataTable";

export type MetricId = keyof Estimates;

interface Metric {
  title: string;
  meaning: string;
  format: (value: number) => string;
  better: "higher" | "lower";
}

const SHARE = { format: (value: number) => value.toFixed(3), better: "higher" } as const;

/** Ties make ranks of a half. */
export function rank(value: number): string {
  return value.toLocaleString("en", { maximumFractionDigits: value < 100 ? 1 : 0 });
}

export const METRICS: Record<MetricId, Metric> = {
  auc: {
    title: "AUC",
    meaning: "How often a true author of a paper is ranked above someone else: 1 is always, 0.5 is guessing.",
    ...SHARE,
  },
  medianRank: {
    title: "Median rank",
    meaning: "Half of the true authors are at this place in the list or nearer the top, so lower is better.",
    format: rank,
    better: "lower",
  },
  ap1: { title: "AP@1", meaning: "The share of papers whose first-ranked author is a true one.", ...SHARE },
  ap5: {
    title: "AP@5",
    meaning:
      "Average precision in the top five: 1 when the true authors head the list, 0 when none is among the five.",
    ...SHARE,
  },
  ap10: { title: "AP@10", meaning: "The same for the top ten, about as far as a person reads.", ...SHARE },
  ap50: {
    title: "AP@50",
    meaning: "The same for the top fifty, which gives a little for near misses.",
    ...SHARE,
  },
};

export const METRIC_IDS = Object.keys(METRICS) as MetricId[];

/** A figure above its interval, with the best of the rows in bold. The CSV has a column for each end. */
export function metricColumns<Row extends { accuracy: Estimates }>(id: MetricId, rows: Row[]): Column<Row>[] {
  const { title, format, better } = METRICS[id];
  const values = rows.map((row) => row.accuracy[id].value);
  const best = better === "higher" ? Math.max(...values) : Math.min(...values);
  const saved = (value?: number) => value && Number(value.toFixed(5));
  const show = (row: Row): JSX.Element => {
    const { value, interval } = row.accuracy[id];
    return (
      <>
        {value === best && rows.length > 1 ? <strong>{format(value)}</strong> : format(value)}
        <div class="lab-interval">{interval?.map(format).join("–")}</div>
      </>
    );
  };
  return [
    { title, numeric: true, value: (row) => saved(row.accuracy[id].value), show },
    { title: `${title} low`, value: (row) => saved(row.accuracy[id].interval?.[0]), show: false },
    { title: `${title} high`, value: (row) => saved(row.accuracy[id].interval?.[1]), show: false },
  ];
}

export const INTERVAL: Term = {
  title: "The small figures",
  meaning: "A 95% interval: how far the figure moves when the measured papers are drawn again at random.",
};

interface Term {
  title: string;
  meaning: string;
}

export function Glossary({ title, terms }: { title: string; terms: Term[] }): JSX.Element {
  return (
    <div class="card stack">
      <h3>{title}</h3>
      <dl class="lab-glossary small">
        {terms.map((term) => (
          <div key={term.title}>
            <dt>{term.title}</dt>
            <dd>{term.meaning}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
