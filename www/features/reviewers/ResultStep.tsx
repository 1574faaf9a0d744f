import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { AssignmentFormat, AssignmentReport } from "../../engine/types";
import { linkTo } from "../../runtime/address";
import { messageOf } from "../../runtime/notices";
import { useAnswer } from "../../runtime/useAnswer";
import { Answered } from "../../ui/Answered";
import { SelectField } from "../../ui/fields";
import { counted } from "../../ui/format";
import { ByReviewer, BySubmission, WithoutExpert } from "./assignmentLists";
import { Balance } from "./Balance";
import { Unmatched } from "./cautions";
import { NeedsBoth, Running } from "./controls";
import { Method } from "./Method";
import type { Roster } from "./roster";
import {
  ASSIGN_WORK,
  assign,
  downloadAssignment,
  downloadConstraints,
  downloadScores,
  edit,
  refusal,
} from "./state";

const FORMATS: [AssignmentFormat, string][] = [
  ["csv", "Spreadsheet (CSV)"],
  ["easychair", "EasyChair"],
  ["hotcrp", "HotCRP"],
  ["cmt", "CMT"],
  ["openreview", "openreview-matcher"],
];

export function ResultStep(): JSX.Element {
  return (
    <>
      <NeedsBoth>
        {(roster) => (
          <>
            <Solving roster={roster} />
            <Unmatched roster={roster} />
            {roster.overview.isAssigned && <Result roster={roster} />}
          </>
        )}
      </NeedsBoth>
      <Method />
    </>
  );
}

/** What is being done, what stands in the way, or the button that starts it. */
function Solving({ roster }: { roster: Roster }): JSX.Element {
  const { isAssigned, isCurrent, withoutProfile } = roster.overview;
  const work = ASSIGN_WORK.current;

  return (
    <>
      {refusal.value && (
        <p class="note error" role="alert">
          No assignment was made. {refusal.value}{" "}
          <a href={linkTo({ part: "constraints" })}>Go to the constraints</a>
        </p>
      )}
      {(work || !isCurrent) && (
        <div class={`note row review-solving${isAssigned ? " warning" : ""}`}>
          {work ? (
            <Running work={work} stop="Stop assigning" />
          ) : (
            <>
              <button type="button" class="primary" onClick={assign}>
                {isAssigned ? "Solve again" : "Assign reviewers"}
              </button>
              {isAssigned && "Things have changed since this assignment was made."}
            </>
          )}
        </div>
      )}
      {withoutProfile > 0 && (
        <p class="note">
          Nothing is known of {counted(withoutProfile, "reviewer")}, so any submissions that they get are a
          guess. <a href={linkTo({ part: "committee" })}>Give them papers or keywords</a>
        </p>
      )}
    </>
  );
}

function Result({ roster }: { roster: Roster }): JSX.Element {
  return (
    <Answered asked={useAnswer("assignmentReport", [])}>
      {(report) => (
        <>
          <section class="card stack">
            <Balance report={report} />
            <Downloads isReady={roster.overview.isCurrent && roster.overview.unmatched.length === 0} />
          </section>
          <Lists roster={roster} report={report} />
        </>
      )}
    </Answered>
  );
}

function Downloads({ isReady }: { isReady: boolean }): JSX.Element {
  const [format, setFormat] = useState<AssignmentFormat>("csv");
  const [failure, setFailure] = useState<{ format: AssignmentFormat; message: string }>();
  const save = (): Promise<void> =>
    downloadAssignment(format).then(
      () => setFailure(undefined),
      (error) => setFailure({ format, message: messageOf(error) }),
    );
  return (
    <div class="row review-form">
      <SelectField label="Export for" value={format} onChange={setFormat} options={FORMATS} />
      <button type="button" class="primary" disabled={!isReady} onClick={save}>
        Download assignments
      </button>
      {(format === "csv" || format === "openreview") && (
        <button type="button" onClick={() => downloadScores(format === "openreview")}>
          Download all scores
        </button>
      )}
      {format === "openreview" && (
        <button type="button" onClick={downloadConstraints}>
          Download conflicts
        </button>
      )}
      <button
        type="button"
        class="quiet"
        title="Keeps these pairs when you add submissions or reviewers and solve again"
        onClick={() => edit({ kind: "lockAll" })}
      >
        Lock all pairs
      </button>
      {failure?.format === format && (
        <p class="note error" role="alert">
          {failure.message}
        </p>
      )}
    </div>
  );
}

function Lists({ roster, report }: { roster: Roster; report: AssignmentReport }): JSX.Element {
  const [shown, setShown] = useState(0);
  const lacking = report.panels.filter(({ best }) => best < report.expertLevel);
  const lists: [string, JSX.Element][] = [
    ["By submission", <BySubmission roster={roster} report={report} />],
    ["By reviewer", <ByReviewer roster={roster} report={report} />],
    [
      `Without an expert (${lacking.length})`,
      <WithoutExpert roster={roster} report={{ ...report, panels: lacking }} />,
    ],
  ];
  return (
    <section class="card stack">
      <div class="row">
        {lists.map(([title], place) => (
          <button key={place} type="button" aria-pressed={place === shown} onClick={() => setShown(place)}>
            {title}
          </button>
        ))}
      </div>
      {lists[shown]?.[1]}
    </section>
  );
}
