/** What could lose a conflict, and so needs the chair's answer. */
import type { JSX } from "preact";
import { Dialog } from "../../ui/Dialog";
import { counted } from "../../ui/format";
import { FilteredTable, SmallButton } from "./controls";
import { nameOf, type Roster } from "./roster";
import { addConstraints, ambiguousFiles, edit } from "./state";

export function Unmatched({ roster }: { roster: Roster }): JSX.Element | null {
  const { unmatched } = roster.overview;
  if (unmatched.length === 0) return null;
  return (
    <section class="card stack">
      <h2>{counted(unmatched.length, "declared conflict")} not matched</h2>
      <p class="note warning">
        Nothing can be exported while these lines name no listed submission or reviewer. Each takes effect as
        soon as you add the submission, or give the reviewer that name, address or id.
      </p>
      <FilteredTable
        name="Unmatched conflicts"
        columns={[{ title: "Line", value: (line) => line }]}
        rows={unmatched}
      />
      <div class="row">
        <button type="button" onClick={() => edit({ kind: "acknowledgeUnmatched" })}>
          These concern nobody here
        </button>
      </div>
    </section>
  );
}

export function Doubles({ roster }: { roster: Roster }): JSX.Element | null {
  const { doubles } = roster.overview;
  if (doubles.length === 0) return null;
  const told = (id: number): string =>
    [nameOf(roster, id), roster.reviewers.get(id)?.details.email].filter(Boolean).join(", ");
  return (
    <section class="card stack">
      <h2>Perhaps listed twice</h2>
      <p>
        Each of these pairs shares its conflicts, and never gets the same submission. Merge a pair that is one
        person, who would otherwise get two loads.
      </p>
      <FilteredTable
        name="Perhaps listed twice"
        rows={doubles}
        columns={[
          { title: "One", value: ([one]) => told(one) },
          { title: "The other", value: ([, other]) => told(other) },
          {
            title: "Change",
            show: ([kept, merged]) => (
              <SmallButton
                about={`${nameOf(roster, kept)} and ${nameOf(roster, merged)}`}
                onClick={() => edit({ kind: "merge", kept, merged })}
              >
                Merge
              </SmallButton>
            ),
          },
        ]}
      />
    </section>
  );
}

export function AmbiguousFile(): JSX.Element | null {
  const [file, ...later] = ambiguousFiles.value;
  if (!file) return null;
  const answer = (kind?: "flaggedConflicts" | "forced"): void => {
    ambiguousFiles.value = later;
    if (kind) void addConstraints(kind, [file]);
  };
  return (
    <Dialog title="What does 1 mean?" onClose={() => answer()}>
      <p>
        <strong>{file.name}</strong> has 1 in its third column. To openreview-matcher, that forces the
        reviewer on the paper. In other lists it marks a conflict.
      </p>
      <div class="row">
        <button type="button" onClick={() => answer("flaggedConflicts")}>
          A conflict
        </button>
        <button type="button" onClick={() => answer("forced")}>
          A forced pair
        </button>
      </div>
    </Dialog>
  );
}
