import type { Caveat, Criterion } from "../../engine/types";

export const CAVEAT_TITLES: Record<Caveat, string> = {
  noKnownWord: "No known word",
  tooShort: "Too short to tell",
  nothingFits: "Nothing fits well",
  inCorpus: "Already in the corpus",
};

export function explain(caveat: Caveat, criterion: Criterion): string {
  switch (caveat) {
    case "noKnownWord":
      return "None of this text's words is one that the corpus can be compared by, so nobody can be ranked.";
    case "tooShort":
      return criterion === "style"
        ? "Style shows in 500 words or more, and best in thousands. Take this list as a guess."
        : "A few words fit many people. Paste a whole abstract or paragraph, and take this list as a guess.";
    case "nothingFits":
      return "This text is unlike the papers of the corpus. These authors are only the least distant.";
    case "inCorpus":
      return "The model learned from this text, or one nearly the same, so finding its authors proves nothing.";
  }
}
