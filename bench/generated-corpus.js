/** A synthetic corpus of any size, with Zipf's law for words and a long tail of occasional authors. */
import { closeSync, openSync, writeSync } from "node:fs";

const FIELDS = 200;
const VOCABULARY = 400_000;
const FIELD_WORDS = 3000;
const GROUP = 25;
const SYLLABLES = [..."bdfgklmnprstvz"].flatMap((consonant) =>
  [..."aeiou"].map((vowel) => consonant + vowel),
);

/** Commoner words are shorter. @param {number} rank */
function spell(rank) {
  let word = "";
  for (let rest = rank + SYLLABLES.length; rest > 0; rest = Math.floor(rest / SYLLABLES.length)) {
    word += SYLLABLES[rest % SYLLABLES.length];
  }
  return word;
}

/** @param {number} author */
export function authorName(author) {
  return `${spell(author % 997)} ${spell(author)}son`.replace(/\b\w/g, (letter) => letter.toUpperCase());
}

/** Writes JSON Lines of 160-word abstracts. Every author has a paper. @param {string} path @param {number} papers @param {number} authors */
export function writeCorpus(path, papers, authors) {
  let state = 1;
  const random = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  /** A rank below `count`, with probability about 1 / (rank + flat). @param {number} count @param {number} flat */
  const zipf = (count, flat) => Math.floor(flat * (1 + count / flat) ** random() - flat);
  const words = Array.from({ length: VOCABULARY }, (_, rank) => spell(rank));
  const fieldWords = Array.from({ length: FIELDS }, () =>
    Array.from({ length: FIELD_WORDS }, () => 300 + zipf(VOCABULARY - 300, 2000)),
  );
  const groups = Math.floor(authors / GROUP);
  const file = openSync(path, "w");
  for (let paper = 0; paper < papers; paper++) {
    const group = paper < authors ? Math.floor(paper / GROUP) % groups : zipf(groups, groups / 20);
    const byline = new Set(paper < authors ? [paper] : []);
    for (let slots = 1 + zipf(8, 2); slots > 0; slots--) byline.add(group * GROUP + zipf(GROUP, 1));
    const own = fieldWords[group % FIELDS];
    const word = () => {
      const source = random();
      // A function word, a word of general use, one of the field, or one of the group's corner of it.
      if (source < 0.35) return ["the", "of", "and", "a", "to", "in", "we", "is"][zipf(8, 1)];
      if (source < 0.75) return words[zipf(source < 0.73 ? 20_000 : VOCABULARY, 10)];
      return words[own[source < 0.93 ? zipf(FIELD_WORDS, 5) : (group * 37 + zipf(60, 5)) % FIELD_WORDS]];
    };
    /** @param {number} length */
    const text = (length) => Array.from({ length }, word).join(" ");
    const record = {
      id: `g${paper}`,
      title: text(9),
      authors: [...byline].map(authorName),
      year: 2000 + (paper % 25),
      text: text(160),
    };
    writeSync(file, `${JSON.stringify(record)}\n`);
  }
  closeSync(file);
}
