import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Role, Separator } from "../../engine/types";
import { onPage } from "../../engine/wasm";
import { type ColumnQuestion, columnQuestions } from "../../runtime/files/readRecords";
import { Dialog } from "../../ui/Dialog";
import { SelectField } from "../../ui/fields";

const ROLES: Record<Role, string> = {
  title: "Title",
  text: "Abstract or text",
  authors: "Authors",
  "backup-authors": "Authors, if no others",
  "author-ids": "Authors’ ids",
  year: "Year",
  id: "Paper’s id",
  doi: "DOI",
  document: "Longer text it is from",
  venue: "Venue",
  category: "Category",
  affiliations: "Affiliations",
  field: "Keep for filters",
  ignore: "Leave out",
};

const SEPARATORS: Record<Separator, string> = {
  automatic: "Decide for each row",
  semicolon: "Semicolon: Moor, Ada; Lind, Bo",
  comma: "Comma: Ada Moor, Bo Lind",
  "comma-pairs": "Every second comma: Moor, Ada, Lind, Bo",
  and: "And: Moor, Ada and Lind, Bo",
  bar: "Bar: Ada Moor | Bo Lind",
  line: "A new line",
  none: "None: one name in a cell",
};

/** A table's first rows, with what each column is taken for. Without a doubt, it corrects a table that is already in. */
export function ColumnDialog({ table, answer }: ColumnQuestion): JSX.Element {
  const [roles, setRoles] = useState(table.columns.map((column) => column.role));
  const [separator, setSeparator] = useState(table.separator);
  const hasWords = roles.includes("title") || roles.includes("text");
  const columns = table.columns.map((column, place) => ({
    ...column,
    place,
    chosen: roles[place] ?? column.role,
  }));
  // An export has dozens of columns, most of them unused.
  const shown = columns.toSorted(
    (one, other) => Number(one.role === "ignore") - Number(other.role === "ignore"),
  );
  const confirm = (): void =>
    answer({
      table: undefined,
      isSkipped: false,
      separator,
      columns: columns.map(({ name, chosen }) => [name, chosen]),
    });
  return (
    <Dialog title="Check the columns" onClose={() => answer()}>
      <p>
        <strong>{table.table}</strong>
        {table.doubt && `: ${table.doubt}`}
      </p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a table that scrolls sideways must take the keyboard */}
      <section class="table-scroll column-preview" aria-label="The first rows" tabIndex={0}>
        <table>
          <thead>
            <tr>
              {shown.map(({ name, place, chosen }) => (
                <th key={name} scope="col">
                  <SelectField
                    label={name}
                    options={Object.entries(ROLES) as [Role, string][]}
                    value={chosen}
                    onChange={(role) => setRoles(roles.with(place, role))}
                  />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown[0]?.cells.map((_, row) => (
              <tr key={row}>
                {shown.map(({ name, cells, chosen }) => (
                  <td key={name} class={chosen === "ignore" ? "muted" : undefined}>
                    <Cell text={cells[row] ?? ""} separator={chosen === "authors" ? separator : undefined} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      <SelectField
        label="Between authors"
        hint="Each grey label above should be one person."
        options={Object.entries(SEPARATORS) as [Separator, string][]}
        value={separator}
        onChange={setSeparator}
      />
      {!hasWords && <p class="note warning">Choose a column for the title or the text.</p>}
      <div class="row">
        <button type="button" class="primary" disabled={!hasWords} onClick={confirm}>
          Read it this way
        </button>
        {table.doubt && (
          <button type="button" onClick={() => answer()}>
            Leave this table out
          </button>
        )}
      </div>
    </Dialog>
  );
}

function Cell({ text, separator }: { text: string; separator?: Separator }): JSX.Element {
  if (!separator) return <div class="clamped">{text}</div>;
  return (
    <div class="people">
      {onPage
        .splitByline(text, separator)
        .slice(0, 4)
        .map((name, place) => (
          <span key={place} class="chip">
            {name}
          </span>
        ))}
    </div>
  );
}

export function ImportPrompts(): JSX.Element | null {
  const [question] = columnQuestions.value;
  return question ? <ColumnDialog key={question} {...question} /> : null;
}
