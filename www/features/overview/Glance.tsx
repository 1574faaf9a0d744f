import type { JSX } from "preact";
import type { Leaders } from "../../engine/types";
import { linkTo } from "../../runtime/address";
import { downloadCsv } from "../../runtime/files/download";
import { useAnswer } from "../../runtime/useAnswer";
import { Answered } from "../../ui/Answered";
import { counted, yearsInWords } from "../../ui/format";
import { HowItWorks } from "../../ui/HowItWorks";
import { linkToPapers } from "./address";
import { COUNTING } from "./method";
import { TableCard, TermLinks, YearColumns } from "./parts";
import { fieldTable, papersTable, peopleTable, subjectsTable, teamsTable } from "./tables";

const TEAMS_LISTED = 30;
const TRENDS_NAMED = 6;

/** "1,200 papers by 2,300 people, 2019–2023". */
export function headline({ papers, authors, citations, years }: Leaders): string {
  return [
    `${counted(papers, "paper")} by ${counted(authors, "person", "people")}`,
    yearsInWords({ from: years[0]?.from, to: years.at(-1)?.to }),
    citations !== undefined && `cited ${counted(citations, "time")}`,
  ]
    .filter(Boolean)
    .join(", ");
}

export function Glance(): JSX.Element {
  const asked = useAnswer("leaders", []);
  const teams = useAnswer("teams", ["usual", TEAMS_LISTED]).value?.teams ?? [];
  return (
    <Answered asked={asked}>
      {(leaders) => (
        <>
          <Years leaders={leaders} />
          <div class="columns overview-columns">
            <TableCard table={peopleTable(leaders.people)} />
            <TableCard table={teamsTable("Leading teams", teams, "usual")} />
            <TableCard table={subjectsTable("Leading subjects", "Term", leaders.terms, leaders.papers)} />
            <TableCard table={subjectsTable("Leading topics", "Topic", leaders.topics, leaders.papers)} />
            {leaders.fields.map((field) => (
              <TableCard key={field[0]} table={fieldTable(field)} />
            ))}
            <TableCard table={papersTable("Most cited papers", leaders.mostCited)} />
          </div>
          <HowItWorks formula="share = papers that hold it / all papers">
            <p>{COUNTING}</p>
          </HowItWorks>
        </>
      )}
    </Answered>
  );
}

function Years({ leaders }: { leaders: Leaders }): JSX.Element {
  const { years } = leaders;
  const undated = leaders.papers - years.reduce((sum, year) => sum + year.papers, 0);
  const save = (): void =>
    downloadCsv("Papers by year", [["Year", "Papers"], ...years.map((year) => [year.from, year.papers])]);
  return (
    <section class="card stack">
      <div class="row apart">
        <h2>
          <a class="paper-link" href={linkToPapers("all")}>
            {headline(leaders)}
          </a>
        </h2>
        {years.length > 0 && (
          <button type="button" class="quiet small" aria-label="Download CSV: Papers by year" onClick={save}>
            Download CSV
          </button>
        )}
      </div>
      {years.length > 1 && <YearColumns years={years} subject="all" />}
      {undated > 0 && (
        <p class="muted">
          {years.length > 0 ? `Without a year: ${counted(undated, "paper")}.` : "These papers have no years."}
        </p>
      )}
      {years.length > 1 && <Movers />}
    </section>
  );
}

function Movers(): JSX.Element | null {
  const trends = useAnswer("trends", [{}]).value?.trends ?? [];
  const line = (title: string, isRising: boolean): JSX.Element | false => {
    const found = trends.filter((trend) => trend.isRising === isRising);
    const terms = found.flatMap(({ subject }) =>
      subject !== "all" && "term" in subject ? subject.term : [],
    );
    return (
      terms.length > 0 && (
        <p>
          <a href={linkTo({ part: "trends" })}>{title}</a>: <TermLinks terms={terms.slice(0, TRENDS_NAMED)} />
        </p>
      )
    );
  };
  return (
    <>
      {line("Rising", true)}
      {line("Falling", false)}
    </>
  );
}
