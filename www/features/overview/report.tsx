/** The overview as one HTML file without scripts. It is built as elements, so no text can become markup. */
import { type JSX, render } from "preact";
import type { Leaders, TeamLine, TeamPair, Trends } from "../../engine/types";
import { ask } from "../../runtime/project";
import { headline } from "./Glance";
import { COUNTING, TEAMS, TRENDS } from "./method";
import pageStyle from "./overview.css?inline";
import { type Table, YearColumns } from "./parts";
import printStyle from "./report.css?inline";
import {
  fieldTable,
  pairsTable,
  papersTable,
  peopleTable,
  subjectsTable,
  teamsTable,
  trendsTable,
} from "./tables";

const ROWS = 15;

/** The map belongs to another feature, so the shell hands it in. */
export type DrawMap = () => Promise<Blob | undefined>;

interface Contents {
  leaders: Leaders;
  teams: TeamLine[];
  pairs: TeamPair[];
  /** Or else why there are none. */
  trends: Trends | string;
  map?: string;
}

export async function report(drawMap: DrawMap): Promise<string> {
  const [leaders, { teams }, pairs, trends, picture] = await Promise.all([
    ask("leaders"),
    ask("teams", "usual", ROWS),
    ask("unconnectedTeams", "usual"),
    ask("trends", {}).catch((error: Error) => error.message),
    drawMap(),
  ]);
  const map = picture && (await asDataUrl(picture));
  const page = document.implementation.createHTMLDocument(`Report on ${headline(leaders)}`);
  page.documentElement.lang = "en";
  page.head.insertAdjacentHTML(
    "afterbegin",
    '<meta charset="utf-8"><meta name="viewport" content="width=device-width">',
  );
  page.head.appendChild(page.createElement("style")).textContent = pageStyle + printStyle;
  render(<Report {...{ leaders, teams, pairs, trends, map }} />, page.body);
  for (const link of page.querySelectorAll("a")) link.removeAttribute("href");
  return `<!doctype html>\n${page.documentElement.outerHTML}`;
}

function asDataUrl(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

function Report({ leaders, teams, pairs, trends, map }: Contents): JSX.Element {
  const oneWay = (name: string, isRising: boolean, found: Trends): JSX.Element => (
    <Printed
      table={trendsTable(
        name,
        found.trends.filter((trend) => trend.isRising === isRising),
        found,
      )}
    />
  );
  return (
    <main>
      <h1>{headline(leaders)}</h1>
      {leaders.years.length > 1 && <YearColumns years={leaders.years} subject="all" />}
      {map && (
        <section>
          <h2>Who works on what</h2>
          <img src={map} alt="A map on which those who use the same words lie close together" />
        </section>
      )}
      <Printed table={peopleTable(leaders.people)} />
      <Printed table={teamsTable("Leading teams", teams, "usual")} />
      <Printed table={subjectsTable("Leading subjects", "Term", leaders.terms, leaders.papers)} />
      <Printed table={subjectsTable("Leading topics", "Topic", leaders.topics, leaders.papers)} />
      {typeof trends === "string" ? (
        <p>{trends}</p>
      ) : (
        [oneWay("Rising", true, trends), oneWay("Falling", false, trends)]
      )}
      {typeof trends !== "string" && trends.trends.length === 0 && (
        <p>No term or topic changes by more than chance.</p>
      )}
      <Printed table={pairsTable(pairs, "usual")} />
      {leaders.fields.map((field) => (
        <Printed key={field[0]} table={fieldTable(field)} />
      ))}
      <Printed table={papersTable("Most cited papers", leaders.mostCited)} />
      <section class="method">
        <h2>Method</h2>
        <p>
          Made with Byline on {new Date().toLocaleDateString("en-GB", { dateStyle: "long" })}. Each table
          shows its first {ROWS} rows.
        </p>
        <p>{COUNTING}</p>
        <p>{TEAMS}</p>
        <p>{TRENDS}</p>
        {map && (
          <p>
            On the map, near points use similar words. The sizes of regions and the gaps between them mean
            little.
          </p>
        )}
      </section>
    </main>
  );
}

function Printed<Row>({ table: { name, rows, columns } }: { table: Table<Row> }): JSX.Element | null {
  if (rows.length === 0) return null;
  const shown = columns.filter((column) => column.show !== false);
  return (
    <section>
      <h2>{name}</h2>
      <table>
        <thead>
          <tr>
            {shown.map(({ title, numeric }) => (
              <th key={title} class={numeric ? "number" : undefined}>
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, ROWS).map((row, place) => (
            <tr key={place}>
              {shown.map(({ title, numeric, show, value }) => (
                <td key={title} class={numeric ? "number" : undefined}>
                  {(show || value)?.(row, place)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
