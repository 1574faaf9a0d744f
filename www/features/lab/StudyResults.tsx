import type { JSX } from "preact";
import type { AuthorLine, StudyFindings, StudyRun } from "../../engine/types";
import { useAnswer } from "../../runtime/useAnswer";
import { AuthorSearch } from "../../ui/AuthorSearch";
import { Chart } from "../../ui/Chart";
import { type Column, DataTable } from "../../ui/DataTable";
import { whole } from "../../ui/format";
import { AuthorLink } from "../../ui/links";
import { METRIC_IDS, metricColumns } from "./metrics";
import { measuredOn, splitColumns } from "./SplitAccount";
import { studiedAuthors } from "./state";

interface Props {
  findings: StudyFindings;
}

/** Without the digits that a 32-bit float adds to 0.1. */
function lambdaOf(run: StudyRun): number {
  return Number(run.lambdaC.toPrecision(6));
}

function nameOf(run: StudyRun): string {
  return `λc = ${lambdaOf(run)}`;
}

export function VarietyTable({ findings: { runs, split } }: Props): JSX.Element {
  const ofTop = ({ top }: { top: number }, place: number): Column<StudyRun>[] => [
    {
      title: `Top ${top}`,
      numeric: true,
      show: ({ variety }) => (
        <>
          {whole(variety[place]?.distinct ?? 0)} words
          <div class="lab-interval">entropy {variety[place]?.entropy.toFixed(2)}</div>
        </>
      ),
    },
    { title: `Distinct words in top ${top}`, value: (run) => run.variety[place]?.distinct, show: false },
    { title: `Entropy of top ${top}`, value: (run) => run.variety[place]?.entropy.toFixed(4), show: false },
  ];
  const columns: Column<StudyRun>[] = [
    { title: "λc", value: lambdaOf },
    ...(runs[0]?.variety.flatMap(ofTop) ?? []),
    ...METRIC_IDS.flatMap((id) => metricColumns(id, runs)),
    ...splitColumns<StudyRun>(split),
  ];
  return (
    <div class="card lab-table">
      <DataTable name={`Variety, and accuracy on ${measuredOn(split)}`} rows={runs} columns={columns} />
      <p class="small muted">The words are counted over the lists of all {whole(split.authors)} authors.</p>
    </div>
  );
}

export function TopWords({ findings }: Props): JSX.Element {
  const authors = studiedAuthors.value ?? findings.suggested;
  const without = (author: AuthorLine) => authors.filter((other) => other.id !== author.id);
  const choose = (chosen: AuthorLine[]): void => {
    studiedAuthors.value = chosen;
  };
  const lists = useAnswer("studiedWords", [authors.map(({ id }) => id)]).value;
  const rows = (lists ? authors : []).map((author, place) => ({ author, words: lists?.[place] ?? [] }));
  type Row = (typeof rows)[number];
  const ofRun = (run: StudyRun, place: number): Column<Row> => ({
    title: nameOf(run),
    value: ({ words }) => words[place]?.join(", "),
    show: ({ words }) =>
      words[place]?.map((word, at) => (
        <>
          {at > 0 && ", "}
          {words[0]?.includes(word) ? word : <mark>{word}</mark>}
        </>
      )) ?? <span class="muted">Too few training papers</span>,
  });
  const authorColumn: Column<Row> = {
    title: "Author",
    value: ({ author }) => author.name,
    show: ({ author }) => (
      <div class="lab-author">
        <AuthorLink author={author} />
        <button
          type="button"
          class="quiet small"
          aria-label={`Remove ${author.name}`}
          onClick={() => choose(without(author))}
        >
          Remove
        </button>
      </div>
    ),
  };
  return (
    <div class="stack">
      <h2>Top words side by side</h2>
      <div class="card stack lab-words">
        <AuthorSearch label="Add an author" onPick={(author) => choose([author, ...without(author)])} />
        <DataTable name="Top words by λc" rows={rows} columns={[authorColumn, ...findings.runs.map(ofRun)]} />
        <p class="small muted">Best first. Marked words are not in the author’s list at the lowest λc.</p>
      </div>
    </div>
  );
}

export function Lengths({ findings: { runs, commonWords } }: Props): JSX.Element {
  const ofRun = (run: StudyRun): Column<[string, number]> => ({
    title: nameOf(run),
    numeric: true,
    value: (_, place) => run.commonWordLengths[place]?.toFixed(2),
  });
  return (
    <div class="stack">
      <h2>Common words get shorter vectors</h2>
      <div class="columns">
        <div class="card stack">
          <Chart
            title="Vector length against document frequency"
            height={400}
            chart={{
              kind: "plot",
              x: { label: "Training papers that hold the word", log: true },
              y: { label: "Mean vector length", min: 0 },
              series: runs.map((run) => ({ name: nameOf(run), mark: "line", points: run.lengths })),
            }}
          />
          <p class="small muted">Words are pooled in bands, each twice as common as the last.</p>
        </div>
        <div class="card">
          <DataTable
            name="Vector lengths of the commonest words"
            rows={commonWords}
            columns={[
              { title: "Commonest words", value: ([word]) => word },
              {
                title: "Papers",
                numeric: true,
                value: ([, papers]) => papers,
                show: ([, papers]) => whole(papers),
              },
              ...runs.map(ofRun),
            ]}
          />
        </div>
      </div>
    </div>
  );
}
