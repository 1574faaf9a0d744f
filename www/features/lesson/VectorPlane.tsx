import type { JSX } from "preact";
import type { RankingStep } from "../../engine/types";

type Point = [x: number, y: number];

/** Half the picture's side, and the size of its text, in its own units. */
const HALF = 200;
const LINE = 15;
const LETTER = 7.5;

interface Label {
  text: string;
  kind: string;
  x: number;
  y: number;
}

/** Every word and author of the tiny corpus, and the four means of a step as arrows. */
export function VectorPlane({ step, isTaken }: { step: RankingStep; isTaken: boolean }): JSX.Element {
  const state = isTaken ? step.after : step.before;
  const [start, end] = [step.before, step.after].map(({ words, authors }) => [...words, ...authors]);
  const farthest = Math.max(...[start, end].flat().flatMap((point) => point?.at.map(Math.abs) ?? []));
  // In quarters, so that the scale seldom changes between steps.
  const unit = (HALF - 40) / (Math.ceil(4 * farthest) / 4);
  const place = ([x, y]: Point): Point => [x * unit, -y * unit];

  const dots = [...state.words, ...state.authors].map(({ name, at }, row) => ({
    text: name,
    kind: row < state.words.length ? "word" : "author",
    at: place(at),
    from: place(start?.[row]?.at ?? at),
  }));
  const arrows = [
    { text: "w", kind: "own", at: place(state.own.words) },
    { text: "a", kind: "own", at: place(state.own.authors) },
    { text: "w′", kind: "rival", at: place(state.rivals[0].words) },
    { text: "a′", kind: "rival", at: place(state.rivals[1].authors) },
  ];
  return (
    <figure class="card plane">
      <svg
        viewBox={`${-HALF} ${-HALF} ${2 * HALF} ${2 * HALF}`}
        role="img"
        aria-label="The vectors of the words and authors. The table gives their scores."
      >
        <path class="axes" d={`M${-HALF} 0H${HALF}M0 ${-HALF}V${HALF}`} />
        <circle class="axes" r={unit} />
        {arrows.map(({ text, kind, at: [x, y] }) => (
          <path
            key={text}
            class={`arrow ${kind}`}
            d={`M0 0H${Math.hypot(x, y)}m-7 -4l7 4l-7 4`}
            transform={`rotate(${(Math.atan2(y, x) * 180) / Math.PI})`}
          />
        ))}
        {dots.map(({ text, kind, at: [x, y], from }) => (
          <g key={text} class={kind}>
            <path class="trail" d={`M${from}L${x},${y}`} />
            <rect
              x="-4"
              y="-4"
              width="8"
              height="8"
              rx={kind === "word" ? 4 : 0}
              style={{ translate: `${x}px ${y}px` }}
            />
          </g>
        ))}
        {spreadOut([...arrows, ...dots]).map(({ text, kind, x, y }) => (
          <text key={text} class={kind} style={{ translate: `${x}px ${y}px` }}>
            {text}
          </text>
        ))}
      </svg>
      <figcaption class="small muted">
        Dots are words, squares are authors, and the circle has radius 1. Grey trails show the step.
      </figcaption>
    </figure>
  );
}

/** Puts each label on its point's outer side, on the nearest line that is still free. */
function spreadOut(points: { text: string; kind: string; at: Point }[]): Label[] {
  const placed: Label[] = [];
  const halfWidth = (text: string): number => (text.length * LETTER) / 2;
  const isFree = (label: Label): boolean =>
    placed.every(
      (other) =>
        Math.abs(other.y - label.y) >= LINE - 1 ||
        Math.abs(other.x - label.x) >= halfWidth(other.text) + halfWidth(label.text),
    );
  for (const { text, kind, at } of points) {
    const x = at[0] + (at[0] < 0 ? -1 : 1) * (halfWidth(text) + 9);
    const tries = [0, -0.5, 0.5, -1, 1, -2, 2].map((lines) => ({ text, kind, x, y: at[1] + lines * LINE }));
    placed.push(tries.find(isFree) ?? { text, kind, x, y: at[1] });
  }
  return placed;
}
