import type { Scorer } from "../../engine/types";

export const SCORERS: Record<Scorer, { title: string; meaning: string }> = {
  match: {
    title: "Match model",
    meaning:
      "Weighs several features, such as an author’s nearest papers and active years. It gives the answers under Ask.",
  },
  ranking: {
    title: "Ranking model",
    meaning: "Compares 20 numbers for the text with 20 for each author. It draws the map and the word lists.",
  },
  topics: { title: "Author-Topic", meaning: "How likely the text is, had the author written it alone." },
  shares: {
    title: "Unequal shares",
    meaning:
      "The Author-Topic model again: how much of the text it gives the author when all are candidates.",
  },
  tfidf: {
    title: "TF-IDF",
    meaning:
      "Word overlap with the author’s papers, where rare words count most. It is the baseline to beat.",
  },
  style: {
    title: "Style",
    meaning:
      "Learns which common words, punctuation marks and pairs tell the authors apart. It needs long texts, and is Cosine Delta beyond 200 authors.",
  },
  delta: {
    title: "Cosine Delta",
    meaning:
      "Compares how often the 200 commonest words are used, whatever the subject. It needs long texts.",
  },
  tree: {
    title: "Decision tree",
    meaning:
      "Asks yes-or-no questions about words, and names the authors whose papers answer alike. All others tie, which costs it dearly among many authors.",
  },
  forest: {
    title: "Random forest",
    meaning: "The mean of several trees, each grown on its own draw of papers.",
  },
  prolific: {
    title: "Most prolific first",
    meaning: "Ranks authors by their number of papers, without reading the text.",
  },
};

export const SCORER_IDS = Object.keys(SCORERS) as Scorer[];
