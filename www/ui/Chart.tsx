import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Chart as ChartData, WordScore } from "../engine/types";
import { onPage } from "../engine/wasm";
import { download } from "../runtime/files/download";
import { attempt } from "../runtime/notices";
import { palette } from "./theme";

const PLOT_HEIGHT = 280;
const BAR_HEIGHT = 24;
const AXIS_HEIGHT = 44;

interface Props {
  /** The caption, and the name of the downloaded file. */
  title: string;
  chart: ChartData;
  height?: number;
  /** Leaves out the caption and the download buttons. */
  bare?: boolean;
}

/** A chart drawn by plotters, which downloads as PNG or SVG. */
export function Chart({ title, chart, height = naturalHeight(chart), bare = false }: Props): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [width, setWidth] = useState(0);
  const colours = palette.value;

  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(Math.floor(entry?.contentRect.width ?? 0)));
    if (canvas.current) observer.observe(canvas.current);
    return () => observer.disconnect();
  }, []);

  useEffect(() => {
    const target = canvas.current;
    if (target && width > 0)
      attempt(() => onPage.drawChart(target, chart, colours, width, height, devicePixelRatio));
  }, [JSON.stringify(chart), colours, width, height]);

  function savePng(): void {
    const copy = document.createElement("canvas");
    onPage.drawChart(copy, chart, colours, width, height, 3);
    copy.toBlob((picture) => picture && download(`${title}.png`, picture));
  }

  function saveSvg(): void {
    download(`${title}.svg`, onPage.chartSvg(chart, colours, width, height), "image/svg+xml");
  }

  return (
    <figure class="chart">
      {!bare && (
        <figcaption>
          <span>{title}</span>
          <button type="button" class="quiet small" aria-label={`Download PNG: ${title}`} onClick={savePng}>
            PNG
          </button>
          <button type="button" class="quiet small" aria-label={`Download SVG: ${title}`} onClick={saveSvg}>
            SVG
          </button>
        </figcaption>
      )}
      <canvas ref={canvas} role="img" aria-label={title} style={{ height: `${height}px` }} />
    </figure>
  );
}

function naturalHeight(chart: ChartData): number {
  return chart.kind === "plot"
    ? PLOT_HEIGHT
    : chart.bars.length * BAR_HEIGHT + (chart.axis ? AXIS_HEIGHT : 0);
}

/** Words as bars, with the same words as text for screen readers and for copying. */
export function WordList({
  title,
  words,
  bare,
}: {
  title: string;
  words: WordScore[];
  bare?: boolean;
}): JSX.Element {
  const bars = words.map(({ word, score, papers }) =>
    papers === 0 ? { label: word, value: 0, behind: score } : { label: word, value: score },
  );
  const unused = words.filter(({ papers }) => papers === 0).map(({ word }) => word);
  return (
    <div class="stack">
      <Chart title={title} chart={{ kind: "bars", bars }} bare={bare} />
      <p class="small muted word-twin">{words.map(({ word }) => word).join(", ")}</p>
      {unused.length > 0 && (
        <p class="small muted">Pale bars are words in none of their papers: {unused.join(", ")}.</p>
      )}
    </div>
  );
}
