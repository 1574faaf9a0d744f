import type { JSX } from "preact";
import type { ConstraintReport } from "../../engine/types";
import { navigate } from "../../runtime/address";
import { useAnswer } from "../../runtime/useAnswer";
import { Answered } from "../../ui/Answered";
import { FileButton } from "../../ui/FileButton";
import { CheckField } from "../../ui/fields";
import { counted, whole } from "../../ui/format";
import { HowItWorks } from "../../ui/HowItWorks";
import { Unmatched } from "./cautions";
import { Bids, Conflicts, Forced } from "./constraintLists";
import { CountField, NeedsBoth } from "./controls";
import { Meaning } from "./Meaning";
import { PairForm } from "./PairForm";
import type { Roster } from "./roster";
import { addConstraints, assign, editRules } from "./state";

interface Props {
  roster: Roster;
  report: ConstraintReport;
}

export function ConstraintsStep(): JSX.Element {
  const asked = useAnswer("constraintReport", []);
  return (
    <NeedsBoth>
      {(roster) => (
        <Answered asked={asked}>
          {(report) => (
            <>
              <Unmatched roster={roster} />
              <Loads roster={roster} report={report} />
              <div class="columns">
                <Detection roster={roster} report={report} />
                <Declared roster={roster} />
              </div>
              <Conflicts roster={roster} conflicts={report.conflicts} />
              <Forced roster={roster} forced={report.forced} />
              <Bids roster={roster} bids={report.bids} />
              <HowItWorks formula="score(submission, reviewer) = affinity + weight of bids × bid,   −1 ≤ bid ≤ 1">
                <p>
                  Loads, conflicts and forced pairs always hold. Bids only tilt the scores. Names are compared
                  loosely, so that “D. Apis” is taken for “Dora M. Apis”: lift a conflict that is a
                  namesake's.
                </p>
              </HowItWorks>
            </>
          )}
        </Answered>
      )}
    </NeedsBoth>
  );
}

function Loads({ roster, report }: Props): JSX.Element {
  const { rules, submissions, capacity, commonMaxLoad } = roster.overview;
  const start = (): void => {
    void assign();
    navigate({ part: "result" });
  };
  return (
    <section class="card stack">
      <div class="row apart">
        <h2>Loads</h2>
        <button type="button" class="primary" onClick={start}>
          Assign reviewers
        </button>
      </div>
      <div class="row review-numbers">
        <CountField
          label="Reviewers per submission"
          min={1}
          max={100}
          value={rules.perPaper}
          onChange={(perPaper) => editRules({ perPaper })}
        />
        <CountField
          label="Minimum load"
          min={0}
          value={rules.minLoad}
          onChange={(minLoad) => editRules({ minLoad })}
        />
        <CountField
          label="Maximum load"
          hint="Left empty, an even share plus one."
          min={0}
          placeholder={String(commonMaxLoad)}
          value={rules.maxLoad}
          onChange={(maxLoad) => editRules({ maxLoad })}
        />
        <CheckField
          label="Fair mode"
          hint="First lifts the worst-served submissions, at some cost to the total."
          value={rules.fair}
          onChange={(fair) => editRules({ fair })}
        />
        <CheckField
          label="Keep close co-authors apart"
          hint="No submission gets two reviewers who share a recent paper, or several older ones."
          value={rules.coauthorsApart ?? false}
          onChange={(coauthorsApart) => editRules({ coauthorsApart })}
        />
      </div>
      <Meaning isOn={rules.byMeaning ?? false} onChange={(byMeaning) => editRules({ byMeaning })} />
      <p class={report.obstacle ? "note error" : "muted"} aria-live="polite">
        {report.obstacle ??
          `${counted(submissions * rules.perPaper, "review")} to give out; the committee can take ${whole(capacity)}.`}
      </p>
    </section>
  );
}

function Detection({ roster, report }: Props): JSX.Element {
  const { coauthorYears, affiliations } = roster.overview.rules;
  const since =
    report.coauthorsSince === undefined
      ? "No paper has a year, so all of them count."
      : `Papers from ${report.coauthorsSince} on count, and undated ones.`;
  return (
    <section class="card stack">
      <h2>Conflicts in the data</h2>
      <p>A submission's own authors never review it. Nor do:</p>
      <CountField
        label="Their co-authors within this many years"
        hint={coauthorYears > 0 ? `${since} 0 turns this off.` : "Turned off."}
        min={0}
        max={100}
        value={coauthorYears}
        onChange={(years) => editRules({ coauthorYears: years })}
      />
      <CheckField
        label="People with the same affiliation"
        hint="Where the submissions give one, and the committee list or the reviewers' papers do too."
        value={affiliations}
        onChange={(isOn) => editRules({ affiliations: isOn })}
      />
    </section>
  );
}

function Declared({ roster }: { roster: Roster }): JSX.Element {
  return (
    <section class="card stack">
      <h2>Add your own</h2>
      <div class="row">
        <FileButton label="Conflicts file" multiple onFiles={(files) => addConstraints("conflicts", files)} />
        <FileButton label="Bids file" multiple onFiles={(files) => addConstraints("bids", files)} />
        <FileButton label="Forced pairs file" multiple onFiles={(files) => addConstraints("forced", files)} />
        <FileButton
          label="Workload limits file"
          multiple
          onFiles={(files) => addConstraints("loads", files)}
        />
      </div>
      <p class="small muted">
        Your conference system's exports, or lines of <code>paper,reviewer</code>, of{" "}
        <code>paper,reviewer,bid</code> or of <code>reviewer,max</code>. One person's limits are also under
        Edit in the committee.
      </p>
      <PairForm roster={roster} />
    </section>
  );
}
