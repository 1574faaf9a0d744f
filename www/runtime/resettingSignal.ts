import { computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";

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

/** A choice whose default comes from Rust, which has not loaded yet when modules are run. */
export function withDefault<T>(usual: () => T): { value: T } {
  const chosen = signal<T | undefined>(undefined);
  const current = computed(() => chosen.value ?? usual());
  return {
    get value() {
      return current.value;
    },
    set value(value) {
      chosen.value = value;
    },
  };
}
