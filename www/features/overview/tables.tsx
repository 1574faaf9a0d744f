/** The overview's tables, which the page and the report both show. */
import type {
  CitedPaper,
  Contributor,
  Grain,
  LeadingPerson,
  LeadingSubject,
  Period,
  Subject,
  TeamLine,
  TeamPair,
  Trend,
  Trends,
  ValueCount,
} from "../../engine/types";
import type { Column } from "../../ui/DataTable";
import { whole, yearsInWords } from "../../ui/format";
import { AuthorLink, AuthorLinks, PaperItem } from "../../ui/links";
import { linkToPapers } from "./address";
import { PapersLink, Sparkline, share, spanInWords, type Table, TermLinks } from "./parts";

const FIELD_TITLES: Record<string, [table: string, column: string]> = {
  venue: ["Venues", "Venue"],
  affiliations: ["Institutions", "Institution"],
  keywords: ["Keywords", "Keyword"],
  category: ["Categories", "Category"],
};

function papersColumn<Row extends { papers: number }>(subject: (row: Row) => Subject): Column<Row> {
  return {
    title: "Papers",
    numeric: true,
    value: (row) => row.papers,
    show: (row) => <PapersLink subject={subject(row)} count={row.papers} />,
  };
}

function yearsColumns<Row extends { years?: [number, number] }>(rows: Row[]): Column<Row>[] {
  return rows.some((row) => row.years)
    ? [{ title: "Years", numeric: true, isMinor: true, value: (row) => spanInWords(row.years) }]
    : [];
}

function citationColumns<Row extends { citations?: number }>(rows: Row[]): Column<Row>[] {
  const show = ({ citations }: Row): string => (citations === undefined ? "" : whole(citations));
  const column: Column<Row> = { title: "Citations", numeric: true, value: (row) => row.citations, show };
  return rows.some((row) => row.citations !== undefined) ? [column] : [];
}

/** The CSV and the report get a column of terms, which the page puts under the first cell. */
function termsColumn<Row extends { terms: string[] }>(): Column<Row> {
  return { title: "Terms", value: (row) => row.terms.join("; "), show: false };
}

function termsBelow(terms: string[]) {
  return (
    <div class="small muted">
      <TermLinks terms={terms} />
    </div>
  );
}

export function peopleTable(rows: LeadingPerson[]): Table<LeadingPerson> {
  const show = ({ author, terms }: LeadingPerson) => (
    <>
      <AuthorLink author={author} />
      {termsBelow(terms)}
    </>
  );
  const columns: Column<LeadingPerson>[] = [
    { title: "Person", value: (row) => row.author.name, show },
    termsColumn(),
    ...yearsColumns(rows),
    papersColumn((row) => ({ people: [row.author.id] })),
    ...citationColumns(rows),
  ];
  return { name: "Leading people", rows, columns };
}

/** With a `partner`, each count leads to the papers that the two wrote together. */
export function contributorsTable(name: string, rows: Contributor[], partner?: number): Table<Contributor> {
  const columns: Column<Contributor>[] = [
    { title: "Person", value: (row) => row.author.name, show: (row) => <AuthorLink author={row.author} /> },
    ...yearsColumns(rows),
    partner === undefined
      ? { title: "Papers", numeric: true, value: (row) => row.papers }
      : { ...papersColumn((row) => ({ people: [partner, row.author.id] })), title: "Joint papers" },
  ];
  return { name, rows, columns };
}

export function teamsTable(name: string, rows: TeamLine[], grain: Grain): Table<TeamLine> {
  const team = (row: TeamLine): Subject => ({ team: [row.leaders[0]?.id ?? 0, grain] });
  const columns: Column<TeamLine>[] = [
    {
      title: "Leading members",
      value: (row) => row.leaders.map((leader) => leader.name).join("; "),
      show: (row) => (
        <>
          <AuthorLinks authors={row.leaders} />
          {termsBelow(row.terms)}
        </>
      ),
    },
    termsColumn(),
    ...yearsColumns(rows),
    {
      title: "People",
      numeric: true,
      value: (row) => row.members,
      show: (row) => <a href={linkToPapers(team(row))}>{whole(row.members)}</a>,
    },
    papersColumn(team),
  ];
  return { name, rows, columns };
}

export function pairsTable(rows: TeamPair[], grain: Grain): Table<TeamPair> {
  const team = (title: string, side: 0 | 1): Column<TeamPair> => ({
    title,
    value: ({ teams }) => teams[side][1],
    show: ({ teams }) => <a href={linkToPapers({ team: [teams[side][0], grain] })}>{teams[side][1]}</a>,
  });
  const columns: Column<TeamPair>[] = [
    {
      title: "Shared terms",
      value: (row) => row.terms.join("; "),
      show: (row) => <TermLinks terms={row.terms} />,
    },
    team("One team", 0),
    team("The other", 1),
    { title: "Similarity", numeric: true, value: (row) => row.similarity.toFixed(2) },
  ];
  return { name: "Teams on one subject that never wrote together", rows, columns };
}

export function subjectsTable(
  name: string,
  title: string,
  rows: LeadingSubject[],
  all: number,
): Table<LeadingSubject> {
  const columns: Column<LeadingSubject>[] = [
    { title, value: (row) => row.name },
    { title: "Share", numeric: true, value: (row) => share(row.papers / all) },
    papersColumn((row) => row.subject),
  ];
  return { name, rows, columns };
}

export function fieldTable([field, rows]: [string, ValueCount[]]): Table<ValueCount> {
  const [name, title] = FIELD_TITLES[field] ?? [field, field];
  const papers = papersColumn<ValueCount>((row) => ({ field: [field, row.value] }));
  return { name, rows, columns: [{ title, value: (row) => row.value }, papers] };
}

export function papersTable(name: string, rows: CitedPaper[]): Table<CitedPaper> {
  const columns: Column<CitedPaper>[] = [
    { title: "Paper", value: (row) => row.paper.title, show: (row) => <PaperItem paper={row.paper} /> },
    { title: "Year", value: (row) => row.paper.year, show: false },
    ...citationColumns(rows),
  ];
  return { name, rows, columns };
}

export function trendsTable(name: string, rows: Trend[], { periods, before, after }: Trends): Table<Trend> {
  const isTopic = ({ subject }: Trend): boolean => subject !== "all" && "topic" in subject;
  const end = (period: Period, side: "before" | "after"): Column<Trend> => ({
    title: yearsInWords(period),
    numeric: true,
    value: (row) => share(row[side]),
    show: (row) => <a href={linkToPapers(row.subject, period)}>{share(row[side])}</a>,
  });
  const years = { from: before.from, to: after.to };
  const columns: Column<Trend>[] = [
    {
      title: "Term or topic",
      value: (row) => (isTopic(row) ? `Topic ${row.name}` : row.name),
      show: (row) => (
        <>
          <a href={linkToPapers(row.subject, years)}>{row.name}</a>{" "}
          {isTopic(row) && <span class="chip">topic</span>}
        </>
      ),
    },
    {
      title: "Direction",
      // The colour and slope of the line give it too.
      isMinor: true,
      value: (row) => (row.isRising ? "rising" : "falling"),
      show: (row) => (
        <span class={row.isRising ? "rising" : "falling"}>{row.isRising ? "↗ rising" : "↘ falling"}</span>
      ),
    },
    {
      title: "Share",
      show: (row) => (
        <span class={row.isRising ? "rising" : "falling"}>
          <Sparkline counts={row.counts} periods={periods} />
        </span>
      ),
    },
    end(before, "before"),
    end(after, "after"),
    {
      title: "Papers",
      numeric: true,
      isMinor: true,
      value: (row) => row.papers,
      show: (row) => whole(row.papers),
    },
  ];
  return { name, rows, columns };
}
