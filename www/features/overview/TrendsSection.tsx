import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Period, Trends, Years } from "../../engine/types";
import { navigate, parameter } from "../../runtime/address";
import { type Asked, useAnswer } from "../../runtime/useAnswer";
import { Answered } from "../../ui/Answered";
import { Chart } from "../../ui/Chart";
import { DataTable } from "../../ui/DataTable";
import { SelectField, TextField } from "../../ui/fields";
import { counted, yearsInWords } from "../../ui/format";
import { HowItWorks } from "../../ui/HowItWorks";
import { chosenYears } from "./address";
import { TRENDS } from "./method";
import { PapersLink, YearFields } from "./parts";
import { trendsTable } from "./tables";

const MOST_PHRASES = 8;
const PLOTTED_AT_FIRST = 4;

export function TrendsSection(): JSX.Element {
  const years = chosenYears("since", "until");
  const asked = useAnswer("trends", [years]);
  const hasYears = useAnswer("phraseCounts", [[], {}]).value !== undefined;
  const rising = asked.value?.trends.flatMap(({ subject, isRising }) =>
    isRising && subject !== "all" && "term" in subject ? subject.term : [],
  );
  return (
    <>
      <TrendCard title="Rising and falling" asked={asked}>
        {hasYears && <YearFields names={["since", "until"]} />}
      </TrendCard>
      {hasYears && <PhrasePlot years={years} suggested={rising?.slice(0, PLOTTED_AT_FIRST) ?? []} />}
      <Method />
    </>
  );
}

/** At first, the earlier half of the papers against the later. */
export function ComparePeriods(): JSX.Element {
  return (
    <Answered asked={useAnswer("phraseCounts", [[], {}])}>
      {({ periods }) => <Comparison periods={periods} />}
    </Answered>
  );
}

function halves(periods: Period[]): [Years, Years] {
  const upTo = (end: number): number => periods.slice(0, end).reduce((sum, { papers }) => sum + papers, 0);
  const past = periods.findIndex((_, place) => 2 * upTo(place + 1) > upTo(periods.length));
  const cut = Math.max(past, 1);
  return [
    { from: periods[0]?.from, to: periods[cut - 1]?.to },
    { from: periods[cut]?.from, to: periods.at(-1)?.to },
  ];
}

function Comparison({ periods }: { periods: Period[] }): JSX.Element {
  const [early, late] = halves(periods);
  const filled = ({ from, to }: Years, usual: Years): Years => ({
    from: from ?? usual.from,
    to: to ?? usual.to,
  });
  const asked = useAnswer("comparePeriods", [
    filled(chosenYears("from1", "to1"), early),
    filled(chosenYears("from2", "to2"), late),
  ]);
  if (periods.length < 2) return <p class="note warning">These papers are all of one period.</p>;
  return (
    <>
      <TrendCard title="From one period to another" asked={asked}>
        <YearFields names={["from1", "to1"]} labels={["First from", "First to"]} usual={early} />
        <YearFields names={["from2", "to2"]} labels={["Second from", "Second to"]} usual={late} />
      </TrendCard>
      <Method />
    </>
  );
}

interface CardProps {
  title: string;
  asked: Asked<Trends>;
  children: JSX.Element | JSX.Element[] | false;
}

function TrendCard({ title, asked, children }: CardProps): JSX.Element {
  const [shown, setShown] = useState<"both" | "rising" | "falling">("both");
  const table = (found: Trends): JSX.Element => {
    const rows = found.trends.filter(({ isRising }) => shown === "both" || isRising === (shown === "rising"));
    const papers = found.periods.reduce((sum, period) => sum + period.papers, 0);
    if (rows.length > 0) return <DataTable {...trendsTable(title, rows, found)} pageSize={15} />;
    const verb = { both: "changes", rising: "rises", falling: "falls" }[shown];
    return (
      <p class="note">
        Among these {counted(papers, "paper")}, nothing {verb} by more than chance would explain.
      </p>
    );
  };
  return (
    <section class="card stack overview-table">
      <div class="row apart">
        <h2>{title}</h2>
        {children && (
          <div class="row overview-controls">
            {children}
            <SelectField
              label="Show"
              value={shown}
              onChange={setShown}
              options={[
                ["both", "Both"],
                ["rising", "Rising"],
                ["falling", "Falling"],
              ]}
            />
          </div>
        )}
      </div>
      <Answered asked={asked}>{table}</Answered>
    </section>
  );
}

export function ShareChart(props: {
  title: string;
  periods: Period[];
  lines: [string, number[]][];
}): JSX.Element {
  const points = (counts: number[]) =>
    props.periods.map(({ from, to, papers }, place): [number, number] => [
      (from + to) / 2,
      (100 * (counts[place] ?? 0)) / papers,
    ]);
  return (
    <Chart
      title={props.title}
      chart={{
        kind: "plot",
        x: { label: "Year" },
        y: { label: "% of papers", min: 0 },
        series: props.lines.map(([name, counts]) => ({ name, mark: "line", points: points(counts) })),
      }}
    />
  );
}

function PhrasePlot({ years, suggested }: { years: Years; suggested: string[] }): JSX.Element {
  const written = parameter("phrases") ?? suggested.join(", ");
  const [draft, setDraft] = useState<string>();
  const parts = written.split(/[,;]/).map((phrase) => phrase.trim());
  const phrases = [...new Set(parts.filter(Boolean))].slice(0, MOST_PHRASES);
  const found = useAnswer("phraseCounts", [phrases, years]).value;
  const lines = phrases.map((phrase, place): [string, number[]] => [phrase, found?.counts[place] ?? []]);
  const plot = (): void => {
    if (draft !== undefined) navigate({ phrases: draft });
    setDraft(undefined);
  };
  return (
    <section class="card stack">
      <h2>Plot any phrases</h2>
      <form class="row overview-controls" onSubmit={plot} onChange={plot}>
        <TextField
          label={`Phrases, up to ${MOST_PHRASES}, with commas between them`}
          value={draft ?? written}
          onChange={setDraft}
        />
        <button type="submit">Plot</button>
      </form>
      {found && phrases.length > 0 && found.periods.length > 0 && (
        <>
          <ShareChart
            title={`Share of papers with ${phrases.join(", ")}`}
            periods={found.periods}
            lines={lines}
          />
          <details>
            <summary>The figures</summary>
            <DataTable
              name="Papers with each phrase"
              rows={found.periods}
              columns={[
                { title: "Years", value: yearsInWords },
                { title: "All papers", numeric: true, value: (period) => period.papers },
                ...lines.map(([term, counts]) => ({
                  title: term,
                  numeric: true,
                  value: (_: Period, place: number) => counts[place],
                  show: (period: Period, place: number) => (
                    <PapersLink subject={{ term }} years={period} count={counts[place] ?? 0} />
                  ),
                })),
              ]}
            />
          </details>
        </>
      )}
    </section>
  );
}

function Method(): JSX.Element {
  return (
    <HowItWorks formula="papers with the term in a year ~ Poisson(all papers of that year · rate · e^(slope · time))">
      <p>{TRENDS}</p>
      <p>
        The order is that of the evidence against a slope of 0. Choose a term to see who drove its change.
      </p>
    </HowItWorks>
  );
}
