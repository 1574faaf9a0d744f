import type { JSX } from "preact";
import type { ColourBy, MapScene } from "../../engine/types";
import { selectGroup } from "../../runtime/mapScene";
import { useAnswer } from "../../runtime/useAnswer";
import { SelectField } from "../../ui/fields";
import { whole } from "../../ui/format";
import { HowItWorks } from "../../ui/HowItWorks";
import { hex } from "../../ui/map/colours";
import type { Area, Picture } from "../../ui/map/picture";
import { NeedsModel } from "../../ui/NeedsModel";
import { RegionNames } from "./RegionNames";
import { changeMap } from "./state";

const FORMULA = `p(i, j) ∝ exp(−|vᵢ − vⱼ|² / 2σᵢ²)
q(i, j) ∝ 1 / (1 + |yᵢ − yⱼ|²)
minimise Σ p · ln(p / q)`;

const UNITS = { authors: "Authors", words: "Words", both: "Authors and words", papers: "Papers" };

/** What the colours stand for. Each entry selects its points. */
export function KeySheet({ scene, picture }: { scene: MapScene; picture: Picture }): JSX.Element {
  const { colourBy, choice } = scene.facts.options;
  const columns = useAnswer("mapColumns", []).value;
  const choices: [ColourBy, string][] = [
    ["region", "Region"],
    ["team", "Team"],
    ["topic", "Topic"],
    ...(columns?.years ? [["year", "Year"] as [ColourBy, string]] : []),
    ...(columns?.names ?? []).map((column): [ColourBy, string] => [{ column }, column]),
  ];
  const select = ({ name, members }: Area): void => {
    const inArea = new Set(members);
    selectGroup({
      name,
      keys: picture.shown.filter((point) => inArea.has(point)).map((point) => scene.keys[point] ?? 0),
    });
  };
  const legend = (
    <>
      <p class="small muted map-key-unit">{UNITS[choice.content]}</p>
      <ul class="plain map-key">
        {picture.legend.map((area, place) => (
          <li key={place}>
            <button type="button" onClick={() => select(area)}>
              <i style={{ background: hex(area.tint.dot) }} />
              <span>{area.name || "…"}</span>
              <small>{whole(area.members.length)}</small>
            </button>
          </li>
        ))}
      </ul>
    </>
  );
  return (
    <>
      <SelectField
        label="Colour by"
        value={JSON.stringify(colourBy)}
        options={choices.map(([by, title]) => [JSON.stringify(by), title])}
        onChange={(by) => changeMap(() => ({ colourBy: JSON.parse(by) }))}
      />
      {colourBy === "topic" ? <NeedsModel model="topics">{legend}</NeedsModel> : legend}
      {colourBy === "region" && scene.facts.isNamed && <RegionNames names={scene.facts.regionNames} />}
      <HowItWorks formula={FORMULA}>
        <p>
          Authors (dots) and words (diamonds) each have 20 numbers, v, from the ranking model. A paper has the
          sum of its words’ numbers. t-SNE finds places y on the page so that neighbours stay neighbours; the
          perplexity is about how many each point attends to. The sizes of groups and the gaps between them
          mean little. PCA instead shows the directions in which the numbers vary most.
        </p>
        <p>
          A larger dot has more papers; a larger diamond tells authors apart better. Regions are clusters of
          the vectors, named by the terms that their papers have and few others do.
        </p>
      </HowItWorks>
    </>
  );
}
