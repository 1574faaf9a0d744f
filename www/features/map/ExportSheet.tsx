import type { JSX } from "preact";
import type { MapFormat } from "../../engine/types";
import { download } from "../../runtime/files/download";
import { LAYOUT_WORK } from "../../runtime/mapScene";
import { attempt } from "../../runtime/notices";
import { ask } from "../../runtime/project";
import type { Surface } from "../../ui/map/surface";
import { type Figure, figureOf, toPng, toSvg } from "./figure";

export function ExportSheet({ surface, caption }: { surface: Surface; caption: string }): JSX.Element {
  const button = (
    title: string,
    name: string,
    make: () => Promise<Blob | Uint8Array | string | null>,
  ): JSX.Element => (
    // Until the layout is paused or settled, the files would not hold the places that are on the screen.
    <button
      type="button"
      disabled={Boolean(LAYOUT_WORK.current)}
      onClick={() => attempt(async () => download(name, (await make()) ?? ""))}
    >
      {title}
    </button>
  );
  const file = (format: MapFormat) => () => ask("exportMap", format);
  const figure = (): Figure => {
    if (!surface.frame) throw new Error("The map has not been drawn yet.");
    return figureOf(surface.frame.view, surface.density, caption);
  };
  return (
    <>
      {LAYOUT_WORK.current && <p class="note">Exports wait until the map has settled or is paused.</p>}
      <h2>The picture in view, with its key</h2>
      <div class="row">
        {button("PNG", "map.png", () => toPng(figure()))}
        {button("SVG", "map.svg", async () => toSvg(figure()))}
      </div>
      <h2>Every point that passes the filter</h2>
      <div class="row">
        {button("CSV", "map.csv", async () => new Blob(["\uFEFF", (await file("csv")()) as BlobPart]))}
        {button("VOSviewer JSON", "map.vosviewer.json", file("vosViewer"))}
      </div>
      <h2>For the Embedding Projector</h2>
      <div class="row">
        {button("Vectors TSV", "vectors.tsv", file("projectorVectors"))}
        {button("Metadata TSV", "metadata.tsv", file("projectorMetadata"))}
      </div>
    </>
  );
}
