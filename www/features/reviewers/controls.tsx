/** Small parts that the four steps share. */
import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { linkTo } from "../../runtime/address";
import type { Work } from "../../runtime/work";
import { type Column, DataTable } from "../../ui/DataTable";
import { NumberField } from "../../ui/fields";
import { type Roster, useRoster } from "./roster";

export function NextStep({ part, children }: { part: string; children: ComponentChildren }): JSX.Element {
  return (
    <a class="button primary" href={linkTo({ part })}>
      {children}
    </a>
  );
}

/** Its children once there are both reviewers and submissions; until then, the way to what is missing. */
export function NeedsBoth({
  children,
}: {
  children: (roster: Roster) => ComponentChildren;
}): JSX.Element | null {
  const roster = useRoster();
  if (!roster) return null;
  const { reviewers, submissions } = roster.overview;
  if (reviewers > 0 && submissions > 0) return <>{children(roster)}</>;
  const missing = reviewers === 0 ? "committee" : "submissions";
  return (
    <p class="note row">
      This needs the {missing} first. <NextStep part={missing}>Add the {missing}</NextStep>
    </p>
  );
}

interface SmallButtonProps {
  /** What the button acts on, for those who do not see the row that it is in. */
  about: string;
  onClick: () => unknown;
  children: string;
}

export function SmallButton({ about, onClick, children }: SmallButtonProps): JSX.Element {
  return (
    <button type="button" class="quiet small" aria-label={`${children}: ${about}`} onClick={onClick}>
      {children}
    </button>
  );
}

export function RemoveAll({ what, onRemove }: { what: string; onRemove: () => unknown }): JSX.Element {
  return (
    <button type="button" class="quiet small" onClick={() => confirm(`Remove ${what}?`) && onRemove()}>
      Remove {what}
    </button>
  );
}

interface FilteredProps<Row> {
  name: string;
  columns: Column<Row>[];
  rows: Row[];
  pageSize?: number;
  /** Further controls, beside the filter. */
  children?: ComponentChildren;
}

/** A table that can be narrowed to the rows whose values hold some text. */
export function FilteredTable<Row>({
  children,
  rows,
  pageSize = 10,
  ...table
}: FilteredProps<Row>): JSX.Element {
  const [filter, setFilter] = useState("");
  const wanted = filter.trim().toLowerCase();
  const holds = (row: Row, place: number): boolean =>
    table.columns.some(({ value }) =>
      String(value?.(row, place) ?? "")
        .toLowerCase()
        .includes(wanted),
    );
  const shown = wanted ? rows.filter(holds) : rows;
  return (
    <div class="stack">
      <div class="row">
        {(rows.length > pageSize || filter) && (
          <input
            type="text"
            aria-label={`Filter: ${table.name}`}
            placeholder="Filter"
            value={filter}
            onInput={(event) => setFilter(event.currentTarget.value)}
          />
        )}
        {children}
      </div>
      {shown.length > 0 ? (
        <DataTable {...table} rows={shown} pageSize={pageSize} />
      ) : (
        <p class="muted">Nothing matches.</p>
      )}
    </div>
  );
}

/** A number that counts as soon as it is entered, unless the browser has to say what is wrong with it. */
export function CountField({ onChange, ...field }: Parameters<typeof NumberField>[0]): JSX.Element {
  const form = useRef<HTMLFormElement>(null);
  return (
    <form ref={form}>
      <NumberField
        max={100_000}
        {...field}
        onChange={(value) => form.current?.reportValidity() && onChange(value)}
      />
    </form>
  );
}

export function Running({ work, stop }: { work: Work; stop: string }): JSX.Element {
  const progress = work.progress.value;
  return (
    <>
      <button type="button" onClick={() => work.stop()}>
        {stop}
      </button>
      <progress aria-label={work.label} value={progress?.fraction} /> {progress?.stage}
    </>
  );
}
