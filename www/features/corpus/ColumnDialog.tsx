import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Preview, Role, Separator } from "../../engine/types";
import { onPage } from "../../engine/wasm";
import type { ColumnQuestion } from "../../runtime/files/questions";
import { Dialog } from "../../ui/Dialog";
import { CheckField, SelectField, TextField } from "../../ui/fields";

const ROLES: Record<Role, string> = {
  title: "Title",
  text: "Abstract or text",
  authors: "Authors",
  "backup-authors": "Authors, if no others",
  "given-names": "First names",
  surnames: "Surnames",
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

type SeparatorKind = Extract<Separator, string> | "other";

const SEPARATORS: Record<SeparatorKind, string> = {
  automatic: "Decide for each row",
  semicolon: "Semicolon: Moor, Ada; Lind, Bo",
  comma: "Comma: Ada Moor, Bo Lind",
  "comma-pairs": "Every second comma: Moor, Ada, Lind, Bo",
  and: "And: Moor, Ada and Lind, Bo",
  bar: "Bar: Ada Moor | Bo Lind",
  line: "A new line",
  none: "None: one name in a cell",
  other: "Something else…",
};

/** A table's first rows, with what each column is taken for. Without a doubt, it corrects a table that is already in. */
export function ColumnDialog({ table, answer }: ColumnQuestion): JSX.Element {
  const [roles, setRoles] = useState(table.columns.map((column) => column.role));
  const [separator, setSeparator] = useState(table.separator);
  const [hasNoHeader, setHasNoHeader] = useState(!table.has_header);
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
      hasNoHeader,
      // By number, since the names change with the header.
      columns: columns.map(({ place, chosen }) => [`#${place + 1}`, chosen]),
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
                    onChange={(role) => setRoles(withRole(roles, table, place, role))}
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
        options={Object.entries(SEPARATORS) as [SeparatorKind, string][]}
        value={typeof separator === "string" ? separator : "other"}
        onChange={(kind) => setSeparator(kind === "other" ? { other: "" } : kind)}
      />
      {typeof separator !== "string" && (
        <TextField label="Separator" value={separator.other} onChange={(other) => setSeparator({ other })} />
      )}
      <CheckField
        label="The first row is a paper, not a header"
        value={hasNoHeader}
        onChange={setHasNoHeader}
      />
      {!hasWords && <p class="note warning">Choose a column for the title or the text.</p>}
      <div class="row">
        <button type="button" class="primary" disabled={!hasWords} onClick={confirm}>
          Read it this way
        </button>
        {table.doubt && !/\.xlsx?\b/i.test(table.table) && (
          <button
            type="button"
            onClick={() =>
              answer({ table: undefined, isSkipped: false, separator, columns: [], isPlainText: true })
            }
          >
            This is plain text
          </button>
        )}
        {table.doubt && (
          <button type="button" onClick={() => answer()}>
            Leave this table out
          </button>
        )}
      </div>
    </Dialog>
  );
}

/** A column that is chosen for the authors releases those that were only guessed to hold them. */
function withRole(roles: Role[], table: Preview, place: number, role: Role): Role[] {
  const isGuess = (other: Role, at: number): boolean =>
    (other === "authors" || other === "backup-authors") && table.columns[at]?.role === other;
  const releases = role === "authors" || role === "surnames";
  return roles.map((other, at) => (at === place ? role : releases && isGuess(other, at) ? "field" : other));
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
