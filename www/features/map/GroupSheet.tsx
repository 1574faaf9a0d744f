import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { MapScene } from "../../engine/types";
import { type Group, selectGroup } from "../../runtime/mapScene";
import { useAnswer } from "../../runtime/useAnswer";
import { Answered } from "../../ui/Answered";
import { WordList } from "../../ui/Chart";
import { DataTable } from "../../ui/DataTable";
import { pointsOf } from "../../ui/map/picture";
import { TermList } from "../../ui/TermList";
import { describe } from "./Caption";
import { PointLink, SheetHeader } from "./sheetParts";
import { mapAlone } from "./state";

const TERMS = 12;

/** A group of words has no papers, and so no terms. */
function GroupTerms({ keys }: { keys: number[] }): JSX.Element {
  const asked = useAnswer("describeGroup", [keys, TERMS]);
  const words = useAnswer("mapGroupWords", asked.value?.papers.length === 0 ? [keys] : undefined).value;
  if (words && words.length > 0) return <WordList title="Their words" words={words} />;
  return <Answered asked={asked}>{(found) => <TermList title="Their terms" description={found} />}</Answered>;
}

export function GroupSheet({ scene, members }: { scene: MapScene; members: Group }): JSX.Element {
  const points = useMemo(() => pointsOf(scene.keys, members.keys), [scene, members]);
  const label = (point: number): string => scene.facts.labels[point] ?? "";
  return (
    <>
      <SheetHeader title={members.name} onClose={() => selectGroup(undefined)} />
      <div class="row apart">
        <span class="muted">{describe(scene, points)}</span>
        <button type="button" class="small" onClick={() => mapAlone(members.keys)}>
          Map them alone
        </button>
      </div>
      <GroupTerms keys={members.keys} />
      <DataTable
        name="Members of the group"
        rows={points}
        pageSize={10}
        columns={[
          {
            title: "Name",
            value: label,
            show: (point) => (
              <PointLink author={scene.authorIds[point]} paper={scene.paperIds[point]} label={label(point)} />
            ),
          },
          { title: "Papers", value: (point) => scene.papers[point], numeric: true },
        ]}
      />
    </>
  );
}
