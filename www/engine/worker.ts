/** The one worker script. An instance either owns the project or runs a single job. */
import * as glue from "../generated/byline";
import { nextTask } from "./chunks";
import { free, movable, type Reply, type Request } from "./protocol";

/** Stop is seen between steps, so this bounds its delay. */
const STEP_MS = 20;
/** Each report has the page repainted, on a core that a worker could use. A bar needs fewer than a picture. */
const REPORT_MS = { picture: 100, bar: 500 };

let owner: glue.Owner | undefined;
let job: glue.RunningJob | undefined;
let stopping = false;
let panic: string | undefined;

function reply(message: Reply, transfer: Transferable[] = []): void {
  postMessage(message, { transfer });
}

async function drive(job: glue.RunningJob): Promise<unknown> {
  const channel = new MessageChannel();
  let nextReport = 0;
  for (let done = false; !done; ) {
    done = stopping || job.step(STEP_MS);
    const start = performance.now();
    if (done || start >= nextReport) {
      const live = job.live();
      reply({ kind: "progress", progress: job.progress(), live });
      // A costly live picture is made less often, so that it takes at most a tenth of the time.
      nextReport = start + Math.max(REPORT_MS[live ? "picture" : "bar"], 10 * (performance.now() - start));
    }
    await nextTask(channel);
  }
  return job.finish();
}

function parts(value: unknown): unknown[] {
  return typeof value === "object" && value && !ArrayBuffer.isView(value) ? Object.values(value) : [];
}

function project(): glue.Owner {
  owner ??= new glue.Owner();
  return owner;
}

function suspectFile(): string | undefined {
  try {
    return glue.suspectFile();
  } catch {
    // The trap left no stack to ask with.
    return undefined;
  }
}

async function answer(id: number, compute: () => unknown): Promise<void> {
  try {
    const value = await compute();
    reply({ kind: "answer", id, value }, movable(value instanceof Uint8Array ? [value] : parts(value)));
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    // After a trap, or a failed allocation in the bindings, the wasm memory cannot be trusted.
    const isFatal = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
    if (isFatal) reply({ kind: "crash", message: panic ?? "", file: suspectFile() });
    else reply({ kind: "refusal", id, message });
  }
}

addEventListener("message", ({ data: request }: MessageEvent<Request>) => {
  switch (request.kind) {
    case "start":
      glue.initSync({ module: request.module });
      return glue.onPanic((message) => {
        panic = message;
      });
    case "ask":
    case "task":
      return answer(request.id, () => project()[request.kind](request.name, request.args));
    case "change":
    case "install":
      return answer(request.id, () => [project()[request.kind](request.name, request.args), ...request.args]);
    case "job":
      return answer(request.id, () => {
        job = glue.startJob(request.name, request.args);
        job.join(...request.member);
        if (glue.startsFromProject(request.name)) free(request.args);
        return drive(job);
      });
    case "part":
      return job?.receive(request.part);
    case "stop":
      stopping = true;
  }
});
