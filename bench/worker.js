/** Runs a benchmark's function beside the page's wasm. */
import * as glue from "/byline.js";

self.onmessage = async ({ data: { source, argument } }) => {
  try {
    const { memory } = await glue.default({ module_or_path: "/byline_bg.wasm" });
    /** @param {string} address */
    const bytes = async (address) => new Uint8Array(await (await fetch(address)).arrayBuffer());
    const owner = new glue.Owner();
    const tools = {
      call: (name, ...args) => glue.callFunction(name, args),
      ask: (name, ...args) => owner.ask(name, args),
      change: (name, ...args) => owner.change(name, args),
      bytes,
      open: async (address) => owner.change("open", [await (await fetch(address)).blob()]),
      /** The project file, in base64. */
      saved: async () => (await new Blob(owner.ask("save", [])).bytes()).toBase64(),
      /** Times a job from its start to its packed result, which then goes where it does in the page. */
      runJob(name, ...args) {
        const task = glue.startsFromProject(name) ? [owner.task(name, args)] : args;
        const start = performance.now();
        const job = glue.startJob(name, task);
        while (!job.step(20));
        const [result, seconds] = [job.finish(), (performance.now() - start) / 1000];
        return { result: glue.endsInProject(name) ? owner.install(name, [result]) : result, seconds };
      },
      /** wasm memory never shrinks, so its size is its peak. */
      peakMegabytes: () => Math.round(memory.buffer.byteLength / 1e6),
    };
    postMessage({ value: await new Function(`return ${source}`)()(tools, argument) });
  } catch (error) {
    postMessage({ error: String(error) });
  }
};
