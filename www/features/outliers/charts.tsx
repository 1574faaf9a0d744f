import type { JSX } from "preact";
import type { CurvePoint, PartOverview, Rule } from "../../engine/types";
import { Chart } from "../../ui/Chart";

export const PART_NAMES = ["Training", "Validation", "Test"];

export function Curves({ title, curve }: { title: string; curve: CurvePoint[] }): JSX.Element {
  const series = PART_NAMES.map((name, part) => ({
    name,
    mark: "line" as const,
    points: curve.map(({ sweeps, means }): [number, number] => [sweeps, means[part] ?? 0]),
  }));
  return (
    <Chart
      title={title}
      chart={{ kind: "plot", x: { label: "Sweeps" }, y: { label: "Mean perplexity" }, series }}
    />
  );
}

interface HistogramProps {
  title: string;
  /** Training first. */
  parts: PartOverview[];
  rules?: Rule[];
}

export function Histograms({ title, parts, rules = [] }: HistogramProps): JSX.Element {
  const series = parts.map(({ histogram }, part) => ({
    name: PART_NAMES[part] ?? "",
    mark: "columns" as const,
    points: histogram.map(([middle, share]): [number, number] => [middle, share * 100]),
  }));
  const [x, y] = [{ label: "Perplexity of a paper" }, { label: "% of the part’s papers" }];
  return <Chart title={title} chart={{ kind: "plot", x, y, series, rules }} />;
}
