/** What the map and the tree of texts share. */
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { MappedText } from "../../engine/types";
import { download } from "../../runtime/files/download";
import { distinctTint, hex } from "../../ui/map/colours";
import { isDark, palette } from "../../ui/theme";

export function bylineOf({ authors }: MappedText): string {
  return authors.map(({ name }) => name).join(" and ") || "unsigned";
}

/** Each byline's colours, for a dot and for lettering. */
export function coloursOf(texts: MappedText[]): (text: MappedText) => { dot: string; ink: string } {
  const bylines = [...new Set(texts.filter(({ authors }) => authors.length > 0).map(bylineOf))];
  return (text) => {
    if (text.authors.length === 0) return { dot: palette.value.text, ink: palette.value.text };
    const { dot, ink } = distinctTint(bylines.indexOf(bylineOf(text)), isDark.value);
    return { dot: hex(dot), ink: hex(ink) };
  };
}

export function TextMark({
  text,
  x,
  y,
  colour,
}: {
  text: MappedText;
  x: number;
  y: number;
  colour: string;
}): JSX.Element {
  return text.authors.length > 0 ? (
    <circle cx={x} cy={y} r={5} fill={colour} />
  ) : (
    <path d={`M${x} ${y - 6}l6 6-6 6-6-6z`} fill={palette.value.surface} stroke={colour} stroke-width={2} />
  );
}

interface Props {
  title: string;
  height: (width: number) => number;
  children: (width: number, height: number) => ComponentChildren;
}

/** A drawing as wide as its place, which downloads as SVG. */
export function Figure({ title, height, children }: Props): JSX.Element {
  const drawing = useRef<SVGSVGElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(Math.floor(entry?.contentRect.width ?? 0)));
    if (drawing.current) observer.observe(drawing.current);
    return () => observer.disconnect();
  }, []);
  const save = (): void => {
    const copy = drawing.current?.cloneNode(true) as SVGSVGElement;
    copy.setAttribute("width", String(width));
    download(`${title}.svg`, new XMLSerializer().serializeToString(copy), "image/svg+xml");
  };
  const { surface, font } = palette.value;
  return (
    <figure class="chart">
      <figcaption>
        <span>{title}</span>
        <button type="button" class="quiet small" aria-label={`Download SVG: ${title}`} onClick={save}>
          SVG
        </button>
      </figcaption>
      <svg ref={drawing} role="img" aria-label={title} width="100%" height={height(width)} font-family={font}>
        <rect width="100%" height="100%" fill={surface} />
        {width > 0 && children(width, height(width))}
      </svg>
    </figure>
  );
}
