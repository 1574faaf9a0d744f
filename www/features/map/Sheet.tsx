/** The one card that lies over the map: the selected word or group, or what the toolbar has opened. */
import type { JSX } from "preact";
import type { MapScene } from "../../engine/types";
import { group } from "../../runtime/mapScene";
import type { Picture } from "../../ui/map/picture";
import type { Surface } from "../../ui/map/surface";
import { captionOf } from "./Caption";
import { ExportSheet } from "./ExportSheet";
import { GroupSheet } from "./GroupSheet";
import { KeySheet } from "./KeySheet";
import { OptionsSheet } from "./OptionsSheet";
import { selectedWord } from "./state";
import { WordSheet } from "./WordSheet";

export type SheetName = "key" | "options" | "export";

interface Props {
  name: SheetName | "selection" | "none";
  surface: Surface;
  scene: MapScene;
  picture: Picture;
}

export function Sheet(props: Props): JSX.Element | null {
  const [label, contents] = chosenSheet(props) ?? [];
  if (!label) return null;
  return (
    <section class="map-sheet stack" aria-label={label} key={label}>
      {contents}
    </section>
  );
}

function chosenSheet({ name, surface, scene, picture }: Props): [string, JSX.Element] | undefined {
  if (name === "selection" && selectedWord.value !== undefined)
    return ["Selected word", <WordSheet key="word" word={selectedWord.value} />];
  if (name === "selection" && group.value)
    return ["Selected group", <GroupSheet key="group" scene={scene} members={group.value} />];
  if (name === "key") return ["Key to the map", <KeySheet key={name} scene={scene} picture={picture} />];
  if (name === "options") return ["Map options", <OptionsSheet key={name} scene={scene} picture={picture} />];
  if (name === "export")
    return ["Map exports", <ExportSheet key={name} surface={surface} caption={captionOf(scene, picture)} />];
  return undefined;
}
