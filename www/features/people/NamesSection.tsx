import type { JSX } from "preact";
import { ChangeList } from "../../ui/ChangeList";
import { HowItWorks } from "../../ui/HowItWorks";
import { ByHand } from "./ByHand";
import { Suggestions } from "./Suggestions";
import { Thesaurus } from "./Thesaurus";
import "./people.css";

export function NamesSection(): JSX.Element {
  return (
    <>
      <p>
        An id such as an ORCID decides who is who. Without one, names are joined only when they differ in
        case, accents, punctuation or “Last, First” order. Everything else is up to you, and can be undone.
      </p>
      <div class="names">
        <Suggestions />
        <div class="stack">
          <ByHand />
          <ChangeList pageSize={5} />
          <Thesaurus />
        </div>
      </div>
      <HowItWorks formula="odds of one person = odds from the names × mean odds from pairs of their papers">
        <p>
          Names are paired when they agree up to initials, a middle name, the order of their words, or one
          slip. That counts for less when the surname is common or other names match as well. Their papers
          then count for or against: shared words, co-authors and years, with weights learned from your
          corpus.
        </p>
        <p>Two names on the same paper, or with different ids of the same kind, are never suggested.</p>
      </HowItWorks>
    </>
  );
}
