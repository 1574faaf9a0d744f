/** Runs a benchmark's function beside the page's wasm. */
import * as glue from "/byline.js";

self.onmessage = async ({ data: { source, argument } }) => {
  try {
    const { memory } = await glue.default({ module_or_path: "/byline_bg.wasm" });
    /** @param {string} address */
    const bytes = async (address) => new Uint8Array(await (await fetch(address)).arrayBuffer());
    const tools = {
      glue,
      bytes,
      /** An owner with the project at this address. @param {string} address */
      async open(address) {
        const owner = new glue.Owner();
        owner.open(await (await fetch(address)).blob());
        return owner;
      },
      /** Its project file, in base64. @param {any} owner */
      saved: async (owner) => (await owner.save().bytes()).toBase64(),
      /** Times a job from its construction to its packed result. @param {() => any} construct */
      runJob(construct) {
        const start = performance.now();
        const job = construct();
        while (!job.step(20));
        return { result: job.finish(), seconds: (performance.now() - start) / 1000 };
      },
      /** wasm memory never shrinks, so its size is its peak. */
      peakMegabytes: () => Math.round(memory.buffer.byteLength / 1e6),
    };
    postMessage({ value: await new Function(`return ${source}`)()(tools, argument) });
  } catch (error) {
    postMessage({ error: String(error) });
  }
};
