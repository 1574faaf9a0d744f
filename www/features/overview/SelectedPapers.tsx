/** The papers behind a figure: when they came out, who wrote them, and what else they are about. */
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Grain, Selected, Subject, Years } from "../../engine/types";
import { downloadTable } from "../../runtime/files/download";
import { showAuthorsOnMap } from "../../runtime/mapScene";
import { attempt } from "../../runtime/notices";
import { ask, isTrained } from "../../runtime/project";
import { useAnswer } from "../../runtime/useAnswer";
import { Answered } from "../../ui/Answered";
import { counted, yearsInWords } from "../../ui/format";
import { AuthorLink, PaperItem } from "../../ui/links";
import { ShowMore } from "../../ui/ShowMore";
import { chosenSubject, chosenYears } from "./address";
import { TableCard, TermLinks, YearColumns, YearFields } from "./parts";
import { ShareChart } from "./TrendsSection";
import { contributorsTable } from "./tables";

const LISTED_AT_FIRST = 15;

export function SelectedPapers(): JSX.Element {
  const subject = chosenSubject();
  return <Selection key={JSON.stringify(subject)} subject={subject} years={chosenYears("from", "to")} />;
}

function Selection({ subject, years }: { subject: Subject; years: Years }): JSX.Element {
  const [listed, setListed] = useState(LISTED_AT_FIRST);
  const team = subject !== "all" && "team" in subject ? subject.team : undefined;
  const save = (name: string) =>
    attempt(async () => downloadTable(name, await ask("selectionTable", subject, years)));
  return (
    <Answered asked={useAnswer("selectPapers", [subject, years, listed], { keepPrevious: true })}>
      {(selected) => (
        <>
          <Heading selected={selected} subject={subject} years={years} />
          <div class="columns overview-columns">
            {selected.count > 0 && (
              <section class="card stack" aria-label="The papers">
                <h2>Papers</h2>
                {selected.papers.map(({ paper, citations }) => (
                  <div key={paper.id}>
                    <PaperItem paper={paper} />
                    {citations !== undefined && (
                      <div class="small muted">Cited {counted(citations, "time")}</div>
                    )}
                  </div>
                ))}
                <div class="row">
                  <ShowMore shown={selected.papers.length} all={selected.count} onShow={setListed} />
                  <button
                    type="button"
                    class="quiet small"
                    aria-label="Download CSV: the papers"
                    onClick={() => save(selected.name)}
                  >
                    Download CSV
                  </button>
                </div>
              </section>
            )}
            <div class="stack">
              {team && <Members name={selected.name} team={team} />}
              <TableCard table={contributorsTable("Who wrote most of them", selected.people)} />
            </div>
          </div>
        </>
      )}
    </Answered>
  );
}

function Heading({
  selected,
  subject,
  years,
}: {
  selected: Selected;
  subject: Subject;
  years: Years;
}): JSX.Element {
  const { name, count, periods, counts, terms } = selected;
  const isShare = subject !== "all" && ("term" in subject || "topic" in subject);
  const own = periods
    .map((period, place) => ({ ...period, papers: counts[place] ?? 0 }))
    .filter(({ papers }) => papers > 0);
  return (
    <section class="card stack">
      <div class="row apart">
        <h2>
          {name}: {[counted(count, "paper"), yearsInWords(years)].filter(Boolean).join(", ")}
        </h2>
        {periods.length > 1 && (
          <div class="row overview-controls">
            <YearFields names={["from", "to"]} />
          </div>
        )}
      </div>
      {terms.length > 0 && (
        <p>
          <span class="muted">Their terms:</span> <TermLinks terms={terms.map(({ term }) => term)} />
        </p>
      )}
      {periods.length > 1 && own.length > 0 && (
        <div class="columns overview-charts">
          <YearColumns years={own} subject={subject} />
          {isShare && (
            <ShareChart title={`Share of papers: ${name}`} periods={periods} lines={[[name, counts]]} />
          )}
        </div>
      )}
    </section>
  );
}

function Members({ name, team }: { name: string; team: [number, Grain] }): JSX.Element {
  const members = useAnswer("teamMembers", team).value ?? [];
  return (
    <TableCard
      table={{
        name: "Members",
        rows: members,
        columns: [
          {
            title: "Person",
            value: (member) => member.name,
            show: (member) => <AuthorLink author={member} />,
          },
          { title: "All their papers", numeric: true, value: (member) => member.papers },
        ],
      }}
    >
      <div class="row apart">
        <span class="muted">{counted(members.length, "person", "people")}</span>
        {isTrained("ranking") && (
          <button
            type="button"
            class="small"
            onClick={() =>
              attempt(() =>
                showAuthorsOnMap(
                  name,
                  members.map(({ id }) => id),
                ),
              )
            }
          >
            Show on the map
          </button>
        )}
      </div>
    </TableCard>
  );
}
