/** Long work: listed while it runs, with progress and Stop, and reported if it fails. */
import { signal } from "@preact/signals";
import { Cancelled } from "../engine/connection";
import type { Progress } from "../engine/types";
import { messageOf, notify } from "./notices";

/** How many jobs are worth running side by side. */
export const workerCount = Math.min(navigator.hardwareConcurrency || 2, 8);

export const running = signal<Work[]>([]);

/** From Stop until the user next starts something, a view starts no work of its own accord. */
export const isAfterStop = signal(false);

export function stopAll(): void {
  isAfterStop.value = true;
  for (const work of running.value) work.stop();
}

export class Work {
  readonly progress = signal<Progress | undefined>(undefined);
  readonly startedAt = performance.now();
  readonly #stop = new AbortController();
  readonly #cancel = new AbortController();

  constructor(
    readonly kind: WorkKind,
    readonly label: string,
    /** What tells this work from other work of its kind. */
    readonly subject: unknown,
  ) {}

  /** Aborts on Stop; for `fetch` and the like. */
  get signal(): AbortSignal {
    return this.#stop.signal;
  }

  /** Aborts when not even a partial result is wanted. */
  get cancelled(): AbortSignal {
    return this.#cancel.signal;
  }

  /** Gives up on Stop, for a call that the owner cannot break off. */
  unlessStopped<T>(answer: Promise<T>): Promise<T> {
    const stopped = new Promise<never>((_, reject) => {
      this.signal.addEventListener("abort", () => reject(this.signal.reason));
    });
    return Promise.race([answer, stopped]);
  }

  /** Ends soon, keeping what can be kept. */
  stop(): void {
    this.#stop.abort(new Cancelled());
  }

  /** Ends now, keeping nothing. */
  cancel(): void {
    this.#cancel.abort(new Cancelled());
    this.stop();
    running.value = running.value.filter((other) => other !== this);
  }
}

/** What ends work early: an edit of the corpus, another project, or (for work that opens one) neither. */
type Scope = "corpus" | "project" | "page";

/** Declared once for each thing that takes long. Work is found by its kind; the label is only shown. */
export class WorkKind {
  constructor(
    readonly label: string,
    readonly scope: Scope = "corpus",
  ) {}

  get current(): Work | undefined {
    return running.value.findLast((work) => work.kind === this);
  }

  get isRunning(): boolean {
    return this.current !== undefined;
  }

  /**
   * Does `body` as listed work, in place of any of this kind on the same subject.
   * The result is `undefined` if it failed or was called off.
   */
  async start<T>(
    body: (work: Work) => Promise<T>,
    { label = this.label, subject = label }: { label?: string; subject?: unknown } = {},
  ): Promise<T | undefined> {
    const work = new Work(this, label, subject);
    const earlier = running.value.find((other) => other.kind === this && other.subject === subject);
    isAfterStop.value = false;
    running.value = [...running.value, work];
    earlier?.cancel();
    try {
      return await body(work);
    } catch (error) {
      if (!(error instanceof Cancelled) && running.value.includes(work)) notify(messageOf(error), "error");
      return undefined;
    } finally {
      // A turn later, so that work started by whoever awaits this leaves no moment of "Ready".
      work.stop();
      setTimeout(() => work.cancel());
    }
  }

  cancel(): void {
    cancelWork((work) => work.kind === this);
  }
}

export function cancelWork(which: (work: Work) => boolean = () => true): void {
  for (const work of running.value.filter(which)) work.cancel();
}
