/** The conflicts, forced pairs and bids that are in force. */
import type { ComponentChildren, JSX } from "preact";
import type { ConflictLine, ConstraintReport, PairMark } from "../../engine/types";
import type { Column } from "../../ui/DataTable";
import { counted } from "../../ui/format";
import { CountField, FilteredTable, RemoveAll, SmallButton } from "./controls";
import { bidInWords, nameOf, type Pair, type Roster, sourceIdOf, titleOf } from "./roster";
import { edit, editRules } from "./state";

export function unmark(pairs: Pair[], mark: PairMark): Promise<boolean> {
  return edit({
    kind: "unmark",
    pairs: pairs.map(({ submission, reviewer }) => [submission, reviewer]),
    mark,
  });
}

export function mark({ submission, reviewer }: Pair, pairMark: PairMark): Promise<boolean> {
  return edit({ kind: "mark", submission, reviewer, mark: pairMark });
}

export function pairName(roster: Roster, { submission, reviewer }: Pair): string {
  return `${nameOf(roster, reviewer)} for ${sourceIdOf(roster, submission)}`;
}

interface ListProps<Row extends Pair> {
  roster: Roster;
  name: string;
  heading: string;
  rows: Row[];
  /** Shown below the reviewer, and a column of its own in the CSV. */
  detail?: { title: string; inWords: (row: Row) => string };
  action: (row: Row) => [label: string, act: () => unknown];
  children?: ComponentChildren;
}

function PairList<Row extends Pair>({
  roster,
  name,
  heading,
  rows,
  detail,
  action,
  children,
}: ListProps<Row>): JSX.Element | null {
  if (rows.length === 0) return null;
  const columns: Column<Row>[] = [
    {
      title: "Paper",
      value: (row) => sourceIdOf(roster, row.submission),
      show: (row) => titleOf(roster, row.submission),
    },
    {
      title: "Reviewer",
      value: (row) => nameOf(roster, row.reviewer),
      show: (row) => (
        <>
          {nameOf(roster, row.reviewer)} <div class="small muted">{detail?.inWords(row)}</div>
        </>
      ),
    },
    ...(detail ? [{ title: detail.title, value: detail.inWords, show: false as const }] : []),
    {
      title: "Change",
      show: (row) => {
        const [label, act] = action(row);
        return (
          <SmallButton about={pairName(roster, row)} onClick={act}>
            {label}
          </SmallButton>
        );
      },
    },
  ];
  return (
    <section class="card stack">
      <h2>{heading}</h2>
      <FilteredTable name={name} columns={columns} rows={rows}>
        {children}
      </FilteredTable>
    </section>
  );
}

export function Conflicts({ roster, conflicts }: { roster: Roster; conflicts: ConflictLine[] }): JSX.Element {
  if (conflicts.length === 0) return <p class="muted">There are no conflicts so far.</p>;
  const own = conflicts.filter(({ reason }) => reason === undefined);
  const action = (line: ConflictLine): [string, () => unknown] => {
    if (line.reason === undefined) return ["Remove", () => unmark([line], { kind: "forbidden" })];
    return line.isWaived
      ? ["Restore", () => unmark([line], { kind: "waived" })]
      : ["Lift", () => mark(line, { kind: "waived" })];
  };
  return (
    <PairList
      roster={roster}
      name="Conflicts"
      heading={counted(conflicts.filter(({ isWaived }) => !isWaived).length, "conflict")}
      rows={conflicts}
      detail={{
        title: "Reason",
        inWords: ({ reason, isWaived }) => (isWaived ? `Lifted: ${reason}` : (reason ?? "Added by you")),
      }}
      action={action}
    >
      {own.length > 0 && (
        <RemoveAll what="the conflicts that you added" onRemove={() => unmark(own, { kind: "forbidden" })} />
      )}
    </PairList>
  );
}

export function Forced({
  roster,
  forced,
}: {
  roster: Roster;
  forced: ConstraintReport["forced"];
}): JSX.Element {
  const rows = forced.map(([submission, reviewer]) => ({ submission, reviewer }));
  const release = (pairs: Pair[]) => unmark(pairs, { kind: "forced" });
  return (
    <PairList
      roster={roster}
      name="Forced pairs"
      heading={counted(rows.length, "forced pair")}
      rows={rows}
      action={(row) => ["Remove", () => release([row])]}
    >
      <RemoveAll what="all forced pairs" onRemove={() => release(rows)} />
    </PairList>
  );
}

export function Bids({ roster, bids }: { roster: Roster; bids: ConstraintReport["bids"] }): JSX.Element {
  const rows = bids.map(([submission, reviewer, bid]) => ({ submission, reviewer, bid }));
  const withdraw = (pairs: Pair[]) => unmark(pairs, { kind: "bid", value: 0 });
  return (
    <PairList
      roster={roster}
      name="Bids"
      heading={counted(rows.length, "bid")}
      rows={rows}
      detail={{ title: "Bid", inWords: ({ bid }) => bidInWords(bid) }}
      action={(row) => ["Remove", () => withdraw([row])]}
    >
      <CountField
        label="Weight of bids"
        hint="What “eager” adds to an affinity. An expert is about 0.1 ahead of a stranger."
        min={0}
        max={10}
        step="any"
        value={roster.overview.rules.bidWeight}
        onChange={(bidWeight) => editRules({ bidWeight })}
      />
      <RemoveAll what="all bids" onRemove={() => withdraw(rows)} />
    </PairList>
  );
}
