/** The worker that owns the project, and a journal of changes from which it is rebuilt if it dies. */
import { Cancelled, Connection } from "./connection";
import { type Answer, type Arguments, type Method, movable } from "./protocol";
import type { Summary } from "./types";

interface Entry {
  method: Method;
  args: unknown[];
}

/** A journal that has grown by this much is replaced by one snapshot, which is compressed. */
const JOURNAL_BYTES = 256 * 2 ** 20;

export class ProjectOwner {
  #connection = new Connection();
  #journal: Entry[] = [];
  #journalBytes = 0;
  /** Keeps a change that waited its turn from reaching another project. */
  #projectsOpened = 0;
  /** Calls take turns, so that none overtakes a rebuild. */
  #turn: Promise<unknown> = Promise.resolve();

  ask<M extends Method>(method: M, args: Arguments<M>): Promise<Answer<M>> {
    return this.#inTurn(() => this.#call({ method, args })) as Promise<Answer<M>>;
  }

  /** Gives the answer, and the project's summary after the change. Byte arrays are moved to the journal. */
  change<M extends Method>(method: M, args: Arguments<M>): Promise<[Answer<M>, Summary]> {
    const meantFor = this.#projectsOpened;
    return this.#inTurn(async () => {
      if (method !== "open" && meantFor !== this.#projectsOpened) throw new Cancelled();
      await this.#revive();
      const reply = await this.#connection.request({ kind: "change", method, args }, movable(args));
      const [answer, ...returned] = reply as unknown[];
      this.#record({ method, args: returned });
      if (this.#journalBytes > JOURNAL_BYTES) {
        this.#record({ method: "open", args: [await this.#call({ method: "save", args: [] })] });
      }
      const summary = await this.#call({ method: "summary", args: [] });
      if (method === "open") this.#projectsOpened++;
      return [answer as Answer<M>, summary as Summary];
    });
  }

  /** Starts an empty project in a new worker, since wasm memory never shrinks. */
  reset(): Promise<void> {
    return this.#inTurn(async () => {
      this.#forget();
      this.#connection.close();
    });
  }

  #record(entry: Entry): void {
    if (entry.method === "open") {
      this.#forget();
    } else {
      for (const value of entry.args) if (value instanceof Uint8Array) this.#journalBytes += value.length;
    }
    this.#journal.push(entry);
  }

  #forget(): void {
    // This frees them now; an idle page may not collect garbage for minutes.
    for (const buffer of movable(this.#journal.flatMap(({ args }) => args))) buffer.transfer(0);
    this.#journal = [];
    this.#journalBytes = 0;
  }

  #inTurn<T>(action: () => Promise<T>): Promise<T> {
    const result = this.#turn.then(action);
    this.#turn = result.catch(() => {});
    return result;
  }

  async #call(entry: Entry): Promise<unknown> {
    await this.#revive();
    return this.#connection.request({ kind: "call", ...entry });
  }

  async #revive(): Promise<void> {
    if (!this.#connection.isClosed) return;
    this.#connection = new Connection();
    for (const earlier of this.#journal) await this.#connection.request({ kind: "call", ...earlier });
  }
}
