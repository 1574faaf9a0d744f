import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { type Cell, downloadCsv } from "../runtime/files/download";
import { whole } from "./format";

export interface Column<Row> {
  title: string;
  /** What the CSV holds. A column without it is on the page only. */
  value?: (row: Row, place: number) => Cell;
  /** What the page shows, where that is not the value. `false` keeps the column to the CSV. */
  show?: ((row: Row, place: number) => ComponentChildren) | false;
  numeric?: boolean;
  /** Whether a narrow screen can do without it. */
  isMinor?: boolean;
}

function classOf<Row>({ numeric, isMinor }: Column<Row>): string | undefined {
  return [numeric && "number", isMinor && "minor"].filter(Boolean).join(" ") || undefined;
}

interface Props<Row> {
  /** Names the table for screen readers, and the downloaded file. */
  name: string;
  columns: Column<Row>[];
  rows: Row[];
  pageSize?: number;
}

/** A table that shows its rows a page at a time and downloads whole as CSV. */
export function DataTable<Row>({ name, columns, rows, pageSize = 25 }: Props<Row>): JSX.Element {
  const [shown, setShown] = useState(pageSize);
  const visible = columns.filter((column) => column.show !== false);
  const save = (): void => {
    const saved = columns.filter((column) => column.value);
    const cells = rows.map((row, place) => saved.map((column) => column.value?.(row, place)));
    downloadCsv(name, [saved.map((column) => column.title), ...cells]);
  };
  return (
    <div class="stack">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a table that scrolls sideways must take the keyboard */}
      <section class="table-scroll" aria-label={name} tabIndex={0}>
        <table>
          <thead>
            <tr>
              {visible.map((column) => (
                <th key={column.title} scope="col" class={classOf(column)}>
                  {column.title}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.slice(0, shown).map((row, place) => (
              <tr key={place}>
                {visible.map((column) => (
                  <td key={column.title} class={classOf(column)}>
                    {(column.show || column.value)?.(row, place)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      <div class="row">
        {rows.length > shown && (
          <button type="button" class="small" onClick={() => setShown(shown + pageSize * 2)}>
            Show more ({whole(rows.length - shown)} left)
          </button>
        )}
        <button type="button" class="quiet small" aria-label={`Download CSV: ${name}`} onClick={save}>
          Download CSV
        </button>
      </div>
    </div>
  );
}
