/** The view and the selection live in the address, after the `#`, so Back and bookmarks work. */
import { computed, signal } from "@preact/signals";

export type RouteChanges = Record<string, string | number | undefined>;

const route = signal(new URLSearchParams(location.hash.slice(1)));

addEventListener("popstate", () => {
  route.value = new URLSearchParams(location.hash.slice(1));
});

export function parameter(name: string): string | undefined {
  return route.value.get(name) ?? undefined;
}

export function numberParameter(name: string): number | undefined {
  const text = parameter(name);
  return text !== undefined && /^\d{1,9}$/.test(text) ? Number(text) : undefined;
}

export const selectedAuthor = computed(() => numberParameter("author"));
export const selectedPaper = computed(() => numberParameter("paper"));

/** The address after the changes; `undefined` takes a parameter out. */
export function linkTo(changes: RouteChanges): string {
  const next = new URLSearchParams(route.value);
  if ("author" in changes) {
    // A comparison belongs to one author, and a selected word would take the map's attention from the next.
    if (changes.author !== selectedAuthor.value) next.delete("compare");
    if (changes.author !== undefined) next.delete("word");
  }
  for (const [name, value] of Object.entries(changes)) {
    if (value === undefined) next.delete(name);
    else next.set(name, String(value));
  }
  return `#${next}`;
}

export function navigate(changes: RouteChanges, { replace = false } = {}): void {
  goTo(linkTo(changes), { replace });
}

export function goTo(hash: string, { replace = false } = {}): void {
  if (hash === `#${route.peek()}`) return;
  history[replace ? "replaceState" : "pushState"](replace ? history.state : null, "", hash);
  route.value = new URLSearchParams(hash.slice(1));
}

/** Ids and places mean nothing in another project. */
export function clearSelection(): void {
  const names = [
    "author",
    "paper",
    "compare",
    "word",
    "topic",
    "at",
    "group",
    "alone",
    "for",
    "people",
    "team",
    "leading",
  ];
  navigate(Object.fromEntries(names.map((name) => [name, undefined])), { replace: true });
}
