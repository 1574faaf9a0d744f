/** The worker that owns the project, and a journal of changes from which it is rebuilt if it dies. */
import { joined } from "./chunks";
import { Cancelled, Connection } from "./connection";
import { free, movable, type Read, type Write } from "./protocol";
import type { Bytes, Summary } from "./types";

/** A journal that has grown by this much is replaced by one snapshot, which is compressed. */
const JOURNAL_BYTES = 256 * 2 ** 20;

/** In a worker of its own, so that it need not wait its turn. */
function probeBlobs(): Promise<unknown> {
  const connection = new Connection();
  return connection
    .request({ kind: "ask", name: "canRead", args: [new Blob(["a"])] })
    .catch(() => false)
    .finally(() => connection.close());
}

export class ProjectOwner {
  #connection = new Connection();
  readonly #readsBlobs = probeBlobs();
  #journal: Write[] = [];
  #journalBytes = 0;
  /** Keeps a change that waited its turn from reaching another project. */
  #projectsOpened = 0;
  /** Calls take turns, so that none overtakes a rebuild. */
  #turn: Promise<unknown> = Promise.resolve();

  /** The file in a form that workers can read. In WebKit, those of a local page cannot read a blob. */
  async readable(file: Blob): Promise<Blob | Uint8Array<ArrayBuffer>> {
    return (await this.#readsBlobs) ? file : new Uint8Array(await file.arrayBuffer());
  }

  read(call: Read): Promise<unknown> {
    return this.#inTurn(() => this.#read(call));
  }

  /** Gives the answer, and the project's summary after the change. Byte arrays are moved to the journal. */
  write(call: Write): Promise<[unknown, Summary]> {
    const meantFor = this.#projectsOpened;
    return this.#inTurn(async () => {
      if (call.name !== "open" && meantFor !== this.#projectsOpened) throw new Cancelled();
      await this.#revive();
      const [answer, ...args] = (await this.#connection.request(call, movable(call.args))) as unknown[];
      this.#record({ ...call, args });
      if (this.#journalBytes > JOURNAL_BYTES) {
        const snapshot = await joined((await this.#read({ kind: "ask", name: "save", args: [] })) as Bytes[]);
        this.#record({ kind: "change", name: "open", args: [await this.readable(snapshot)] });
      }
      const summary = await this.#read({ kind: "ask", name: "summary", args: [] });
      if (call.name === "open") this.#projectsOpened++;
      return [answer, summary as Summary];
    });
  }

  /** Starts an empty project in a new worker, since wasm memory never shrinks. */
  reset(): Promise<void> {
    return this.#inTurn(async () => {
      this.#forget();
      this.#connection.close();
    });
  }

  #record(entry: Write): void {
    if (entry.name === "open") {
      this.#forget();
    } else {
      for (const value of entry.args) if (value instanceof Uint8Array) this.#journalBytes += value.length;
    }
    this.#journal.push(entry);
  }

  #forget(): void {
    free(this.#journal.flatMap(({ args }) => args));
    this.#journal = [];
    this.#journalBytes = 0;
  }

  #inTurn<T>(action: () => Promise<T>): Promise<T> {
    const result = this.#turn.then(action);
    this.#turn = result.catch(() => {});
    return result;
  }

  async #read(call: Read): Promise<unknown> {
    await this.#revive();
    return this.#connection.request(call);
  }

  async #revive(): Promise<void> {
    if (!this.#connection.isClosed) return;
    this.#connection = new Connection();
    for (const earlier of this.#journal) await this.#connection.request(earlier);
  }
}
