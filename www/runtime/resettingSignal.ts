import { type ReadonlySignal, type Signal, signal } from "@preact/signals";

/** State that goes back to `initial` whenever `scope` changes: usually `corpusVersion` or `projectVersion`. */
export function resettingSignal<T>(scope: ReadonlySignal<unknown>): Signal<T | undefined>;
export function resettingSignal<T>(scope: ReadonlySignal<unknown>, initial: T): Signal<T>;
export function resettingSignal<T>(scope: ReadonlySignal<unknown>, initial?: T): Signal<T | undefined> {
  const state = signal(initial);
  scope.subscribe(() => {
    state.value = initial;
  });
  return state;
}
