/** What the overview's pages, the side panel and the report have in common. */
import "./overview.css";
import { type ComponentChildren, Fragment, type JSX } from "preact";
import type { Period, Subject, Years } from "../../engine/types";
import { navigate } from "../../runtime/address";
import { type Column, DataTable } from "../../ui/DataTable";
import { NumberField } from "../../ui/fields";
import { counted, whole, yearsInWords } from "../../ui/format";
import { chosenYears, linkToPapers } from "./address";

const MOST_LISTED = 1000;

export interface Table<Row> {
  name: string;
  rows: Row[];
  columns: Column<Row>[];
}

/** With two significant digits, since most terms are in well under one paper in a hundred. */
export function share(part: number): string {
  return `${Number((100 * part).toPrecision(2))}%`;
}

export function spanInWords(years: [number, number] | undefined): string {
  return years ? yearsInWords({ from: years[0], to: years[1] }) : "";
}

export function TableCard<Row>({ table, children }: { table: Table<Row>; children?: ComponentChildren }) {
  if (table.rows.length === 0) return null;
  return (
    <section class="card stack overview-table">
      <h2>{table.name}</h2>
      {children}
      <DataTable {...table} pageSize={10} />
      {table.rows.length === MOST_LISTED && (
        <p class="small muted">Only the first {whole(MOST_LISTED)} are listed.</p>
      )}
    </section>
  );
}

export function PapersLink(props: { subject: Subject; years?: Years; count: number }): JSX.Element {
  return (
    <a href={linkToPapers(props.subject, props.years)} aria-label={counted(props.count, "paper")}>
      {whole(props.count)}
    </a>
  );
}

export function TermLinks({ terms }: { terms: string[] }): JSX.Element {
  return (
    <>
      {terms.map((term, place) => (
        <Fragment key={term}>
          {place > 0 && ", "}
          <a class="paper-link" href={linkToPapers({ term })}>
            {term}
          </a>
        </Fragment>
      ))}
    </>
  );
}

/** A line of shares by period, from 0 to its own highest. */
export function Sparkline({ counts, periods }: { counts: number[]; periods: Period[] }): JSX.Element {
  const shares = periods.map(({ papers }, place) => (counts[place] ?? 0) / papers);
  const [highest, steps] = [Math.max(...shares, 1e-9), Math.max(shares.length - 1, 1)];
  const line = shares.map(
    (one, place) => `${((80 * place) / steps).toFixed(1)},${(21 - (20 * one) / highest).toFixed(1)}`,
  );
  return (
    <svg
      class="sparkline"
      viewBox="0 0 80 22"
      width="80"
      height="22"
      role="img"
      aria-label={`At most ${share(highest)}`}
    >
      <polygon points={`0,21 ${line.join(" ")} 80,21`} fill="currentColor" opacity="0.15" />
      <polyline points={line.join(" ")} fill="none" stroke="currentColor" stroke-width="1.5" />
    </svg>
  );
}

/** More years than this, and a gap is likelier a mistyped year than a pause. */
const LONGEST_GAP = 30;
const MOST_LABELS = 10;

/** A column for each year, which leads to that year's papers. */
export function YearColumns({ years, subject }: { years: Period[]; subject: Subject }): JSX.Element {
  const columns = years.flatMap((year, place) => {
    const gap = year.from - (years[place - 1]?.to ?? year.from) - 1;
    const empty = Array.from({ length: Math.max(gap > LONGEST_GAP ? 1 : gap, 0) }, () => undefined);
    return [...empty, year];
  });
  const highest = Math.max(...years.map(({ papers }) => papers));
  const every = Math.ceil(columns.length / MOST_LABELS);
  return (
    <div class="year-columns">
      {columns.map((year, place) => {
        if (!year) return <span key={place} />;
        const label = `${yearsInWords(year)}: ${counted(year.papers, "paper")}`;
        const isNumbered = every === 1 || year.papers === highest;
        return (
          <a key={place} href={linkToPapers(subject, year)} title={label} aria-label={label}>
            <i style={{ height: `${(100 * year.papers) / highest}%` }}>
              {isNumbered && <b>{whole(year.papers)}</b>}
            </i>
            {(columns.length - 1 - place) % every === 0 && <small>{year.from}</small>}
          </a>
        );
      })}
    </div>
  );
}

interface YearsProps {
  /** The parameters of the address that hold the two years. */
  names: [string, string];
  labels?: [string, string];
  /** What empty fields mean. */
  usual?: Years;
}

export function YearFields({
  names,
  labels = ["From year", "To year"],
  usual = {},
}: YearsProps): JSX.Element {
  const { from, to } = chosenYears(...names);
  const field = (end: 0 | 1, value?: number, empty?: number): JSX.Element => (
    <NumberField
      isImmediate
      label={labels[end]}
      min={-9999}
      max={9999}
      placeholder={String(empty ?? "any")}
      value={value}
      onChange={(year) => navigate({ [names[end]]: year })}
    />
  );
  return (
    <>
      {field(0, from, usual.from)}
      {field(1, to, usual.to)}
    </>
  );
}
