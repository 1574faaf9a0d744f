import type { JSX } from "preact";
import type { MapFormat } from "../../engine/types";
import { Frame } from "../../map/frame";
import { toPng, toSvg } from "../../map/paint";
import type { Surface } from "../../map/surface";
import { download } from "../../state/download";
import { layoutWork } from "../../state/layout";
import { attempt } from "../../state/notices";
import { ask } from "../../state/project";

export function ExportSheet({ surface }: { surface: Surface }): JSX.Element {
  const button = (
    title: string,
    name: string,
    make: () => Promise<Blob | Uint8Array | string | null>,
  ): JSX.Element => (
    // Until the layout is paused or settled, the files would not hold the places that are on the screen.
    <button
      type="button"
      disabled={Boolean(layoutWork())}
      onClick={() => attempt(async () => download(name, (await make()) ?? ""))}
    >
      {title}
    </button>
  );
  const file = (format: MapFormat) => () => ask("exportMap", format);
  const uncovered = (): Frame => {
    if (!surface.frame) throw new Error("The map has not been drawn yet.");
    return new Frame({ ...surface.frame.view, covered: [] });
  };
  return (
    <>
      {layoutWork() && <p class="note">Exports wait until the map has settled or is paused.</p>}
      <h2>The picture in view</h2>
      <div class="row">
        {button("PNG", "map.png", () => toPng(uncovered(), surface.wash))}
        {button("SVG", "map.svg", async () => toSvg(uncovered(), surface.wash))}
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
