/** A worker as the page sees it: requests in, promises out, and all of them rejected if it dies. */
import type { Call, Reply, Request } from "./protocol";
import type { Progress } from "./types";
import { wasmModule } from "./wasm";
import EngineWorker from "./worker?worker&inline";

/** A worker died. Without a panic message, the cause is lack of memory. */
export class Crash extends Error {
  constructor(
    panic: string,
    /** The file that it was reading. */
    readonly file?: string,
  ) {
    super(
      panic
        ? `Byline met an internal error (${panic}). Your papers and finished models are safe; try again, or save the project and report this.`
        : "The browser ran out of memory. Your papers and finished models are safe. Close other tabs, lower the number of topics or chains, or train on the command line.",
    );
  }
}

/** The work was called off on purpose, so there is nothing to report. */
export class Cancelled extends Error {}

export class Connection {
  onProgress?: (progress: Progress, live: unknown) => void;
  readonly #worker = new EngineWorker();
  readonly #pending = new Map<number, { resolve(value: unknown): void; reject(error: Error): void }>();
  #nextId = 0;
  #end?: Error;

  constructor() {
    this.#worker.onmessage = ({ data }: MessageEvent<Reply>) => this.#receive(data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.close(new Crash(event.message ?? ""));
    };
    this.#post({ kind: "start", module: wasmModule() });
  }

  get isClosed(): boolean {
    return this.#end !== undefined;
  }

  request(request: Call, transfer: Transferable[] = []): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.#end) return reject(this.#end);
      const id = this.#nextId++;
      this.#post({ ...request, id }, transfer);
      this.#pending.set(id, { resolve, reject });
    });
  }

  /** Asks a job to hand back what it has. */
  stop(): void {
    this.#post({ kind: "stop" });
  }

  /** Hands a group's leader the result of a helper. */
  deliver(part: Uint8Array): void {
    this.#post({ kind: "part", part }, [part.buffer]);
  }

  close(reason: Error = new Cancelled()): void {
    this.#end ??= reason;
    this.#worker.terminate();
    for (const { reject } of this.#pending.values()) reject(reason);
    this.#pending.clear();
  }

  #post(request: Request, transfer: Transferable[] = []): void {
    this.#worker.postMessage(request, transfer);
  }

  #receive(reply: Reply): void {
    if (this.#end) return;
    if (reply.kind === "progress") this.onProgress?.(reply.progress, reply.live);
    else if (reply.kind === "crash") this.close(new Crash(reply.message, reply.file));
    else {
      const pending = this.#pending.get(reply.id);
      this.#pending.delete(reply.id);
      if (reply.kind === "answer") pending?.resolve(reply.value);
      else pending?.reject(new Error(reply.message));
    }
  }
}
