/** t-SNE against openTSNE on the same vectors, and the map's frame times. */
import { writeFileSync } from "node:fs";
import { writeCorpus } from "../generated-corpus.js";

const FRAMES = 180;

/** @param {import("../harness.js").Bench} bench */
export default async function map(bench) {
  const arxiv = await arranged(bench, bench.data("arxiv-2017/train.jsonl.gz"));
  const [peer] = bench.peer("tsne", arxiv.vectors, arxiv.metadata);
  bench.report("t-SNE of the authors of arxiv-2017, one worker", {
    ...arxiv.figures,
    "ten nearest kept": peer.kept_by_byline,
  });
  bench.report("openTSNE on the same vectors", {
    seconds: peer.seconds,
    "ten nearest kept": peer.kept,
    "times slower": peer.seconds / arxiv.figures.seconds,
    "Byline keeps, relative to it": peer.kept_by_byline / peer.kept,
  });
  await reportFrames(bench, "9,864", arxiv.project);

  const corpus = bench.scratch("map-generated.jsonl");
  writeCorpus(corpus, 50_000, 50_000);
  const large = await arranged(bench, corpus);
  bench.report("t-SNE of 50,000 generated authors", large.figures);
  await reportFrames(bench, "50,000", large.project);
}

/** Trains and lays out in wasm. @param {import("../harness.js").Bench} bench @param {string} corpus */
export async function arranged(bench, corpus) {
  const { figures, ...files } = await bench.inWasm(
    async ({ call, ask, change, open, saved, runJob, peakMegabytes }, address) => {
      await open(address);
      change("setSettings", call("defaultSettings"));
      runJob("train", { kind: "ranking", resume: false });
      const { seconds } = runJob("layOut");
      const start = performance.now();
      ask("mapScene");
      return {
        figures: {
          seconds,
          "seconds to name regions": (performance.now() - start) / 1000,
          "peak MB with the project": peakMegabytes(),
        },
        project: await saved(),
        vectors: ask("exportMap", "projectorVectors").toBase64(),
        metadata: ask("exportMap", "projectorMetadata").toBase64(),
      };
    },
    bench.serve(bench.project(corpus)),
  );
  /** @param {string} name */
  const saved = (name) => {
    const path = bench.scratch(`map-${name}`);
    writeFileSync(path, files[name], "base64");
    return path;
  };
  return { figures, project: saved("project"), vectors: saved("vectors"), metadata: saved("metadata") };
}

/** Drags and zooms the whole map. @param {import("../harness.js").Bench} bench @param {string} points @param {string} project */
export function reportFrames(bench, points, project) {
  return bench.inPage(async (page) => {
    await page.getByLabel("Add files").setInputFiles(project);
    const canvas = page.getByRole("application", { name: /^Map of \d/ });
    await canvas.hover();
    await page.mouse.down();
    const devtools = await page.context().newCDPSession(page);
    for (const deviceScaleFactor of [1, 2]) {
      const screen = { ...page.viewportSize(), deviceScaleFactor, mobile: false };
      await devtools.send("Emulation.setDeviceMetricsOverride", screen);
      await page.waitForTimeout(2000);
      const { drawing, apart } = await canvas.evaluate(timeFrames, FRAMES);
      /** @param {number[]} times @param {number} share */
      const quantile = (times, share) => times.sort((a, b) => a - b)[Math.floor(share * times.length)];
      bench.report(`Pan and zoom, ${points} points, pixel ratio ${deviceScaleFactor}, no GPU`, {
        "median ms to draw": quantile(drawing, 0.5),
        "median ms between frames": quantile(apart, 0.5),
        "95th percentile": quantile(apart, 0.95),
      });
    }
  });
}

/** Runs in the page. @param {HTMLCanvasElement} canvas @param {number} frames */
async function timeFrames(canvas, frames) {
  const now = () => new Promise((resolve) => requestAnimationFrame(() => resolve(performance.now())));
  const [drawing, starts] = [[], []];
  for (let frame = 0; frame < frames; frame++) {
    // Callbacks run in the order of their requests, so these two enclose the map's own.
    const before = now();
    const at = { clientX: 700 + 80 * Math.sin(frame / 10), clientY: 450 + 50 * Math.cos(frame / 10) };
    canvas.dispatchEvent(new PointerEvent("pointermove", { ...at, pointerId: 1 }));
    // A trackpad's pinch, in and out again.
    canvas.dispatchEvent(
      new WheelEvent("wheel", { ...at, ctrlKey: true, deltaY: frame < frames / 2 ? -1 : 1 }),
    );
    const after = now();
    const [start, end] = [await before, await after];
    starts.push(start);
    drawing.push(end - start);
  }
  return { drawing, apart: starts.slice(1).map((start, frame) => start - starts[frame]) };
}
