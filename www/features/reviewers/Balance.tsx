import type { JSX } from "preact";
import type { AssignmentReport, Chart as ChartData, PanelLine, Rule } from "../../engine/types";
import { Chart } from "../../ui/Chart";
import { counted, percent } from "../../ui/format";

const CHART_HEIGHT = 190;
const MOST_COLUMNS = 30;
/** Leaves room above the columns for the label of a rule. */
const HEADROOM = 1.2;

export function meanAffinity({ reviewers }: Pick<PanelLine, "reviewers">): number {
  return reviewers.reduce((sum, { affinity }) => sum + affinity, 0) / Math.max(reviewers.length, 1);
}

/** How the work and the expertise are spread. */
export function Balance({
  report: { panels, loads, expertLevel },
}: {
  report: AssignmentReport;
}): JSX.Element {
  const reviewers = panels.flatMap((panel) => panel.reviewers);
  const affinities = reviewers.map(({ affinity }) => affinity);
  const byExperts = affinities.filter((affinity) => affinity >= expertLevel).length;
  const worst = panels.reduce((lowest, panel) => Math.min(lowest, meanAffinity(panel)), 1);
  const idle = loads.filter(({ load }) => load === 0).length;
  const highest = affinities.reduce((most, affinity) => Math.max(most, affinity), 0);
  const width = Math.max(Math.ceil((highest * 100) / MOST_COLUMNS), 1) / 100;
  return (
    <>
      <h2>
        {counted(reviewers.length, "review")} for {counted(panels.length, "submission")}
      </h2>
      <p>
        {percent(byExperts / Math.max(reviewers.length, 1))} are by experts, whose affinity is{" "}
        {expertLevel.toFixed(3)} or more. The mean affinity is {meanAffinity({ reviewers }).toFixed(3)}, and
        that of the worst-served submission {worst.toFixed(3)}.
        {idle > 0 &&
          ` ${counted(idle, "reviewer has", "reviewers have")} nothing to review; a minimum load changes that.`}
      </p>
      <div class="columns">
        <Chart
          title="Load of the reviewers"
          height={CHART_HEIGHT}
          chart={histogram(
            loads.map(({ load }) => load),
            1,
            "Submissions to review",
            "Reviewers",
          )}
        />
        <Chart
          title="Affinity of the assigned pairs"
          height={CHART_HEIGHT}
          chart={histogram(affinities, width, "Affinity", "Pairs", [{ x: expertLevel, label: "expert" }])}
        />
      </div>
    </>
  );
}

function histogram(values: number[], width: number, x: string, y: string, rules: Rule[] = []): ChartData {
  // Two columns at least, since their spacing gives their width.
  const counts = [0, 0];
  for (const column of values.map((value) => Math.round(value / width)))
    counts[column] = (counts[column] ?? 0) + 1;
  const points = Array.from(counts, (count, column): [number, number] => [column * width, count ?? 0]);
  return {
    kind: "plot",
    x: { label: x, isWhole: width === 1 },
    y: { label: y, isWhole: true, min: 0, max: HEADROOM * Math.max(1, ...points.map(([, count]) => count)) },
    series: [{ name: y, mark: "columns", points }],
    rules,
  };
}
