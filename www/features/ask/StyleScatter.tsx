import type { JSX } from "preact";
import type { MappedText } from "../../engine/types";
import { navigate } from "../../runtime/address";
import { clamp } from "../../ui/map/geometry";
import { LabelPlacer } from "../../ui/map/labelPlacer";
import { palette } from "../../ui/theme";
import { bylineOf, coloursOf, Figure, TextMark } from "./styleFigure";

const MARGIN = 32;
const DOT_RADIUS = 6;
const LONGEST_TITLE = 30;

const isUnsigned = (text: MappedText): boolean => text.authors.length === 0;

export function StyleScatter({ texts }: { texts: MappedText[] }): JSX.Element {
  return (
    <Figure title="Map of texts by style" height={(width) => clamp(0.7 * width, 440, 680)}>
      {(width, height) => <Points texts={texts} width={width} height={height} />}
    </Figure>
  );
}

function Points({
  texts,
  width,
  height,
}: {
  texts: MappedText[];
  width: number;
  height: number;
}): JSX.Element {
  const scale = (axis: 0 | 1, size: number): ((text: MappedText) => number) => {
    const values = texts.map(({ place }) => place[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return ({ place }) => MARGIN + ((place[axis] - low) / (high - low || 1)) * (size - 2 * MARGIN);
  };
  const [across, down, colours] = [scale(0, width), scale(1, height), coloursOf(texts)];
  const points = texts.map((text) => ({ text, x: across(text), y: down(text) }));

  const placer = new LabelPlacer({ x: 0, y: 0, width, height }, []);
  for (const point of points) placer.avoid(point, DOT_RADIUS);
  // Each byline is named once, at the most central of its texts that has room. Unsigned texts go first, by title.
  const labelOf = (text: MappedText): string =>
    isUnsigned(text) ? `${text.title.slice(0, LONGEST_TITLE)} (unsigned)` : bylineOf(text);
  for (const byline of new Set([...texts.filter(isUnsigned), ...texts].map(labelOf))) {
    const own = points.filter(({ text }) => labelOf(text) === byline);
    const spread = ({ x, y }: { x: number; y: number }): number =>
      own.reduce((sum, other) => sum + Math.hypot(other.x - x, other.y - y), 0);
    [...own]
      .sort((a, b) => spread(a) - spread(b))
      .some((point) => {
        const style = { size: 13, weight: 600, family: palette.value.font, colour: colours(point.text).ink };
        return placer.beside(point, DOT_RADIUS, { text: byline, style });
      });
  }
  return (
    <>
      {points.map(({ text, x, y }) => (
        // biome-ignore lint/a11y/noStaticElementInteractions: the table below has the same texts for the keyboard
        <g key={text.paper} class="ask-point" onClick={() => navigate({ paper: text.paper })}>
          <title>{`${text.title} (${bylineOf(text)})`}</title>
          <TextMark text={text} x={x} y={y} colour={colours(text).dot} />
        </g>
      ))}
      {placer.labels.map(({ text, x, y, style }) => (
        <text
          key={text}
          x={x}
          y={y}
          dy="0.35em"
          text-anchor="middle"
          font-size={style.size}
          font-weight={style.weight}
          fill={style.colour}
        >
          {text}
        </text>
      ))}
    </>
  );
}
