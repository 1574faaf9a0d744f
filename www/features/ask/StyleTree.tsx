import type { JSX } from "preact";
import type { Join, MappedText } from "../../engine/types";
import type { Point } from "../../ui/map/geometry";
import { palette } from "../../ui/theme";
import { bylineOf, coloursOf, Figure, TextMark } from "./styleFigure";

const ROW = 17;
const MARGIN = 14;
/** The share of the width that the branches take. The names have the rest. */
const BRANCHES = 0.4;
const LETTER_WIDTH = 6.6;

interface Props {
  texts: MappedText[];
  joins: Join[];
}

export function StyleTree({ texts, joins }: Props): JSX.Element {
  return (
    <Figure title="Tree of texts by style" height={() => (texts.length - 1) * ROW + 2 * MARGIN}>
      {(width) => <Branches texts={texts} joins={joins} width={width} />}
    </Figure>
  );
}

function Branches({ texts, joins, width }: Props & { width: number }): JSX.Element {
  const [tips, highest] = [BRANCHES * width, joins.at(-1)?.height || 1];
  const leaves: MappedText[] = [];
  let path = "";
  const draw = (branch: number): Point => {
    const join = joins[branch - texts.length];
    if (!join) return { x: tips, y: MARGIN + ROW * (leaves.push(...texts.slice(branch, branch + 1)) - 1) };
    const [upper, lower] = [draw(join.branches[0]), draw(join.branches[1])];
    const x = tips - (join.height / highest) * (tips - MARGIN);
    path += `M${upper.x} ${upper.y}H${x}V${lower.y}H${lower.x}`;
    return { x, y: (upper.y + lower.y) / 2 };
  };
  draw(texts.length + joins.length - 1);

  const [colours, room] = [coloursOf(texts), Math.floor((width - tips - MARGIN) / LETTER_WIDTH)];
  const leaf = (text: MappedText, row: number): JSX.Element => {
    const [y, letters] = [MARGIN + ROW * row, [...`${bylineOf(text)}: ${text.title}`]];
    return (
      <g key={text.paper}>
        <title>{letters.join("")}</title>
        <TextMark text={text} x={tips} y={y} colour={colours(text).dot} />
        <text
          x={tips + 11}
          y={y}
          dy="0.35em"
          font-size={12}
          font-weight={text.authors.length > 0 ? 400 : 700}
          fill={colours(text).ink}
        >
          {letters.length > room ? `${letters.slice(0, room - 1).join("")}…` : letters.join("")}
        </text>
      </g>
    );
  };
  return (
    <>
      <path d={path} fill="none" stroke={palette.value.muted} />
      {leaves.map(leaf)}
    </>
  );
}
