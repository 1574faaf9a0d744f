/** Running the jobs that Rust declares, each in a worker of its own. */
import { Connection } from "../engine/connection";
import {
  type Call,
  type JobArguments,
  type JobName,
  type JobResult,
  type Live,
  movable,
} from "../engine/protocol";
import type { Lot, Progress } from "../engine/types";
import { endsInProject, startsFromProject } from "../engine/wasm";
import { ask, read, write } from "./project";
import { type Work, workerCount } from "./work";

interface JobOptions<Name extends JobName> {
  /** Whether Stop should wait for what the job has so far. Otherwise it ends the job at once. */
  keepPartial?: boolean;
  /** For a job that a group of workers can divide: how many cores other work needs meanwhile. */
  busyCores?: number;
  onLive?: (live: Live<Name>) => void;
  /** Replaces the default, which shows the job's progress as that of the whole work. */
  onProgress?: (progress: Progress) => void;
}

/** Makes the job's task, runs it, and gives its answer, or takes its result into the project. */
export async function runJob<Name extends JobName>(
  work: Work,
  name: Name,
  args: JobArguments<Name>,
  { keepPartial = false, busyCores, onLive, onProgress }: JobOptions<Name> = {},
): Promise<JobResult<Name>> {
  work.signal.throwIfAborted();
  // The worker starts up while the owner makes its task.
  const connection = new Connection();
  let task: unknown[];
  let size = 1;
  try {
    if (busyCores !== undefined) size = await ask("groupSize", Math.max(workerCount - busyCores, 1));
    task = startsFromProject(name) ? [await read({ kind: "task", name, args })] : args;
    work.signal.throwIfAborted();
  } catch (error) {
    connection.close();
    throw error;
  }
  work.signal.addEventListener("abort", () => (keepPartial ? connection.stop() : connection.close()));
  work.cancelled.addEventListener("abort", () => connection.close());
  connection.onProgress = (progress, live) => {
    if (onProgress) onProgress(progress);
    else work.progress.value = progress;
    onLive?.(live as Live<Name>);
  };
  const call = { kind: "job", name, args: task } as const;
  const helpers = upTo(size - 1).map((place) => help(connection, { ...call, member: [place + 1, size] }));
  const result = await connection.request({ ...call, member: [0, size] }, movable(task)).finally(() => {
    for (const member of [connection, ...helpers]) member.close();
  });
  return (
    endsInProject(name) ? await write({ kind: "install", name, args: [result] }) : result
  ) as JobResult<Name>;
}

/** Starts a worker on a copy of the leader's task. Its failure is the leader's. */
function help(leader: Connection, call: Call): Connection {
  const helper = new Connection();
  helper
    .request(call)
    .then((part) => leader.deliver(part as Uint8Array))
    .catch((error) => leader.close(error))
    .finally(() => helper.close());
  return helper;
}

/**
 * Calls `run` for each item, at most `atOnce` at once, and shows their mean progress.
 * After Stop or a failure, no further one starts.
 */
export async function runInParallel<Item>(
  work: Work,
  items: Item[],
  atOnce: number,
  run: (item: Item, onProgress: (progress: Progress) => void) => Promise<unknown>,
): Promise<void> {
  const fractions = items.map(() => 0);
  const waiting = items.entries();
  const failures: unknown[] = [];
  const runNext = async (): Promise<void> => {
    for (const [place, item] of waiting) {
      if (work.signal.aborted) return;
      await run(item, ({ fraction, stage }) => {
        fractions[place] = fraction;
        work.progress.value = { stage, fraction: fractions.reduce((sum, part) => sum + part) / items.length };
      }).catch((error) => {
        failures.push(error);
        work.stop();
      });
    }
  };
  await Promise.all(Array.from({ length: Math.min(workerCount, atOnce) }, runNext));
  if (failures.length > 0) throw failures[0];
}

let lastRun = 0;

/** Shares a job's independent parts among as many workers as there are cores, but at most `most`. */
export function runInLots(
  work: Work,
  most: number,
  run: (lot: Lot, onProgress: (progress: Progress) => void) => Promise<unknown>,
): Promise<void> {
  const count = Math.max(Math.min(workerCount, most), 1);
  lastRun++;
  const lots = upTo(count).map((number) => ({ run: lastRun, number, count }));
  return runInParallel(work, lots, count, run);
}

/** 0, 1, … up to but without `count`. */
export function upTo(count: number): number[] {
  return [...Array(count).keys()];
}
