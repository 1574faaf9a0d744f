/** The assignment as lists, each pairing with what lies behind it. */
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { AssignmentReport, LoadLine, Pairing, PanelLine } from "../../engine/types";
import { linkTo } from "../../runtime/address";
import { useAnswer } from "../../runtime/useAnswer";
import type { Column } from "../../ui/DataTable";
import { CheckField } from "../../ui/fields";
import { meanAffinity } from "./Balance";
import { mark, pairName, unmark } from "./constraintLists";
import { FilteredTable, SmallButton } from "./controls";
import { bidInWords, nameOf, type Roster, sourceIdOf, titleOf } from "./roster";

interface Props {
  roster: Roster;
  report: AssignmentReport;
}

export function BySubmission({ roster, report }: Props): JSX.Element {
  const [isWeakestFirst, setWeakestFirst] = useState(false);
  const rows = isWeakestFirst
    ? report.panels.toSorted((a, b) => meanAffinity(a) - meanAffinity(b))
    : report.panels;
  return (
    <FilteredTable name="Reviewers by submission" columns={panelColumns({ roster, report })} rows={rows}>
      <CheckField label="Worst-served first" value={isWeakestFirst} onChange={setWeakestFirst} />
    </FilteredTable>
  );
}

export function WithoutExpert({ roster, report }: Props): JSX.Element {
  if (report.panels.length === 0)
    return <p>Every submission has an expert on the committee who is free of conflicts.</p>;
  const rows = report.panels.toSorted((a, b) => a.best - b.best);
  return (
    <>
      <p>
        Nobody without a conflict reaches an affinity of {report.expertLevel.toFixed(3)} for these. Consider
        inviting outside reviewers.
      </p>
      <FilteredTable
        name="Submissions without an expert"
        columns={panelColumns({ roster, report })}
        rows={rows}
      />
    </>
  );
}

export function ByReviewer({ roster, report }: Props): JSX.Element {
  const assigned = Map.groupBy(
    report.panels.flatMap(({ reviewers }) => reviewers),
    ({ reviewer }) => reviewer,
  );
  const pairingsOf = ({ reviewer }: LoadLine): Pairing[] => assigned.get(reviewer) ?? [];
  const columns: Column<LoadLine>[] = [
    {
      title: "Reviewer",
      value: ({ reviewer }) => nameOf(roster, reviewer),
      show: (line) => (
        <div class="stack" key={line.reviewer}>
          <h3>
            {nameOf(roster, line.reviewer)}{" "}
            <span class="chip">
              {line.load} of at most {line.max}
            </span>
          </h3>
          <Pairings
            roster={roster}
            report={report}
            pairings={pairingsOf(line)}
            heading={({ submission }) => titleOf(roster, submission)}
          />
        </div>
      ),
    },
    { title: "Load", value: ({ load }) => load, show: false },
    {
      title: "Papers",
      value: (line) =>
        pairingsOf(line)
          .map(({ submission }) => sourceIdOf(roster, submission))
          .join("; "),
      show: false,
    },
  ];
  return <FilteredTable name="Submissions by reviewer" columns={columns} rows={report.loads} />;
}

function panelColumns({ roster, report }: Props): Column<PanelLine>[] {
  const names = (pairings: Pairing[]): string =>
    pairings.map(({ reviewer }) => nameOf(roster, reviewer)).join("; ");
  return [
    {
      title: "Paper",
      value: ({ submission }) => sourceIdOf(roster, submission),
      show: (panel) => <Panel key={panel.submission} roster={roster} report={report} panel={panel} />,
    },
    { title: "Title", value: ({ submission }) => roster.submissions.get(submission)?.title, show: false },
    { title: "Reviewers", value: ({ reviewers }) => names(reviewers), show: false },
    { title: "Mean affinity", value: (panel) => Number(meanAffinity(panel).toFixed(4)), show: false },
    { title: "Best affinity", value: ({ best }) => best, show: false },
    { title: "Alternates", value: ({ alternates }) => names(alternates), show: false },
  ];
}

function Panel({ roster, report, panel }: Props & { panel: PanelLine }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const name = ({ reviewer }: Pairing): string => nameOf(roster, reviewer);
  const withLoad = (pairing: Pairing): string => {
    const line = report.loads.find(({ reviewer }) => reviewer === pairing.reviewer);
    return line && line.load >= line.max ? `${name(pairing)} (full)` : name(pairing);
  };
  return (
    <div class="stack">
      <h3>{titleOf(roster, panel.submission)}</h3>
      <Pairings roster={roster} report={report} pairings={panel.reviewers} heading={name} />
      {panel.alternates.length > 0 && (
        <details class="review-alternates" onToggle={(event) => setOpen(event.currentTarget.open)}>
          <summary>Alternates: {panel.alternates.map(withLoad).join(" · ")}</summary>
          {isOpen && (
            <Pairings roster={roster} report={report} pairings={panel.alternates} heading={withLoad} />
          )}
        </details>
      )}
    </div>
  );
}

interface PairingsProps extends Props {
  pairings: Pairing[];
  heading: (pairing: Pairing) => ComponentChildren;
}

function Pairings({ roster, report, pairings, heading }: PairingsProps): JSX.Element {
  return (
    <ul class="plain review-pairings">
      {pairings.map((pairing) => (
        <li
          key={`${pairing.submission} ${pairing.reviewer}`}
          data-forced={pairing.isForced}
          data-forbidden={pairing.isForbidden}
        >
          <strong>{heading(pairing)}</strong>
          <div class="small">
            Affinity {pairing.affinity.toFixed(3)}
            {pairing.affinity >= report.expertLevel && " · expert"}
            {pairing.bid !== undefined && ` · bid: ${bidInWords(pairing.bid)}`}
            {pairing.isForced && " · locked"}
            {pairing.isForbidden && " · forbidden"}
          </div>
          <Evidence pairing={pairing} />
          <Verdict pairing={pairing} about={pairName(roster, pairing)} />
        </li>
      ))}
    </ul>
  );
}

function Evidence({ pairing }: { pairing: Pairing }): JSX.Element | null {
  const evidence = useAnswer("pairEvidence", [pairing.submission, pairing.reviewer]).value;
  if (!evidence) return null;
  return (
    <div class="small muted">
      {evidence.words.length > 0 ? (
        <em>{evidence.words.join(", ")}</em>
      ) : evidence.isLeftOut ? (
        "The words in common were left out of this page."
      ) : (
        "No words in common."
      )}
      {evidence.papers.map(({ id, title }) => (
        <div key={JSON.stringify(id)} class="review-paper" title={title}>
          {"corpus" in id ? (
            <a class="paper-link" href={linkTo({ paper: id.corpus })}>
              {title}
            </a>
          ) : (
            title
          )}
        </div>
      ))}
    </div>
  );
}

function Verdict({ pairing, about }: { pairing: Pairing; about: string }): JSX.Element {
  const toggle = (kind: "forced" | "forbidden", isOn: boolean) => () =>
    isOn ? unmark([pairing], { kind }) : mark(pairing, { kind });
  return (
    <div class="review-verdict">
      {!pairing.isForbidden && (
        <SmallButton about={about} onClick={toggle("forced", pairing.isForced)}>
          {pairing.isForced ? "Unlock" : "Lock"}
        </SmallButton>
      )}
      <SmallButton about={about} onClick={toggle("forbidden", pairing.isForbidden)}>
        {pairing.isForbidden ? "Allow" : "Forbid"}
      </SmallButton>
    </div>
  );
}
