/** The stop lists, and edits to them. An edit puts the models out of date and leaves retraining to the user. */

import { onPage } from "../../engine/wasm";
import { editWords } from "../../runtime/wordSettings";

export const { stopLists, stopListWords } = onPage;

export function stop(words: string[]): void {
  editWords(({ stopWords, keptWords }) => ({
    stopWords: [...new Set([...stopWords, ...words])],
    keptWords: keptWords.filter((word) => !words.includes(word)),
  }));
}

/** Takes a word off the user's list or, if it is not there, makes it an exception to the other lists. */
export function keep(word: string): void {
  editWords(({ stopWords, keptWords }) =>
    stopWords.includes(word)
      ? { stopWords: stopWords.filter((other) => other !== word) }
      : { keptWords: [...keptWords, word] },
  );
}

/** The different words of a typed or loaded list, in their normal form. */
export function wordsOfList(list: string | ArrayBuffer): string[] {
  const bytes = typeof list === "string" ? new TextEncoder().encode(`\uFEFF${list}`) : new Uint8Array(list);
  return [...new Set(onPage.readStopList(bytes))];
}
