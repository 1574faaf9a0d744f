/** Like jobs side by side, as many at once as there are cores. */
import type { Progress } from "../engine/types";
import { type Work, workerCount } from "./work";

/**
 * Calls `run` for each number below `count`, at most `atOnce` at once, and shows their mean progress.
 * `take` gets the results in order. After Stop or a failure, no further one starts.
 */
export async function runInParallel<T>(
  work: Work,
  { count, atOnce }: { count: number; atOnce: number },
  run: (number: number, onProgress: (progress: Progress) => void) => Promise<T>,
  take: (result: T) => unknown,
): Promise<void> {
  const fractions: number[] = [];
  let taken: Promise<unknown> = Promise.resolve();
  const failures: unknown[] = [];
  const fail = (error: unknown): void => {
    failures.push(error);
    work.stop();
  };
  const runNext = async (): Promise<void> => {
    while (fractions.length < count && !work.signal.aborted) {
      const number = fractions.push(0) - 1;
      const result = run(number, ({ fraction, stage }) => {
        fractions[number] = fraction;
        work.progress.value = { stage, fraction: fractions.reduce((sum, part) => sum + part) / count };
      });
      taken = taken.then(async () => take(await result));
      taken.catch(fail);
      await result.catch(fail);
    }
  };
  await Promise.all(Array.from({ length: Math.min(workerCount, atOnce) }, runNext));
  await taken.catch(fail);
  if (failures.length > 0) throw failures[0];
}
