/** A long text read section by section, to show where its style changes hands. */
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { AskedText, Chart as ChartData, Criterion, Section } from "../../engine/types";
import { useAnswer } from "../../runtime/useAnswer";
import { Answered } from "../../ui/Answered";
import { Chart } from "../../ui/Chart";
import { type Column, DataTable } from "../../ui/DataTable";
import { NumberField } from "../../ui/fields";
import { whole } from "../../ui/format";
import { shortlistColumns } from "./shortlists";

const CHARTED_AUTHORS = 5;
/** An author gets a line if their chance reaches this in some section. */
const CHARTED_CHANCE = 0.2;

interface Props {
  text: AskedText;
  by: Criterion;
  usualWords: number;
}

export function BySection({ text, by, usualWords }: Props): JSX.Element {
  const [chosenWords, setWords] = useState<number>();
  const words = chosenWords ?? usualWords;
  const asked = useAnswer("sectionVerdicts", [text, by, Math.max(0, Math.round(words))]);
  return (
    <div class="stack">
      <h2>Section by section</h2>
      <div class="row">
        <NumberField label="Words in a section" min={100} max={100_000} value={words} onChange={setWords} />
      </div>
      <Answered asked={asked}>{(sections) => <SectionList sections={sections} by={by} />}</Answered>
    </div>
  );
}

function SectionList({ sections, by }: { sections: Section[]; by: Criterion }): JSX.Element {
  const lastWord = (section: Section): number => section.firstWord + section.words - 1;
  const columns: Column<Section>[] = [
    { title: "First word", value: (row) => row.firstWord, show: false },
    { title: "Last word", value: lastWord, show: false },
    {
      title: "Section",
      value: (row) => row.opening,
      show: (row) => (
        <div class="ask-entry">
          <div>{row.opening}…</div>
          <div class="small muted">
            Words {whole(row.firstWord)} to {whole(lastWord(row))}
          </div>
        </div>
      ),
    },
    ...shortlistColumns(by, sections),
  ];
  const chart = chanceChart(sections);
  return (
    <>
      {chart && <Chart title="Chances along the text" chart={chart} />}
      <DataTable name="Sections of the text" rows={sections} pageSize={10} columns={columns} />
    </>
  );
}

function chanceChart(sections: Section[]): ChartData | undefined {
  const likely = sections
    .flatMap(({ shortlist }) => shortlist.candidates)
    .filter(({ chance = 0 }) => chance >= CHARTED_CHANCE)
    .sort((a, b) => (b.chance ?? 0) - (a.chance ?? 0));
  const names = [...new Set(likely.map(({ author }) => author.name))].slice(0, CHARTED_AUTHORS);
  if (names.length === 0 || sections.length < 2) return undefined;
  const steps = (name: string): [number, number][] =>
    sections.flatMap(({ firstWord, words, shortlist }): [number, number][] => {
      const chance = shortlist.candidates.find(({ author }) => author.name === name)?.chance ?? 0;
      return [
        [firstWord - 1, chance],
        [firstWord - 1 + words, chance],
      ];
    });
  return {
    kind: "plot",
    series: names.map((name) => ({ name, mark: "line", points: steps(name) })),
    x: { label: "Words from the start" },
    y: { label: names.length === 1 ? `Chance of ${names[0]}` : "Chance", min: 0, max: 1 },
  };
}
