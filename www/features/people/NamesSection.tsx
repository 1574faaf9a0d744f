import type { JSX } from "preact";
import { ChangeList } from "../../ui/ChangeList";
import { CorrectedCorpus } from "../../ui/CorrectedCorpus";
import { HowItWorks } from "../../ui/HowItWorks";
import { ByHand } from "./ByHand";
import { Queue } from "./Queue";
import { Thesaurus } from "./Thesaurus";
import "./people.css";

export function NamesSection(): JSX.Element {
  return (
    <>
      <p>
        An id such as an ORCID decides who is who. Without one, Byline goes by co-authors, texts, years,
        venues and addresses, and asks you where it is unsure. Your answers always win, and can be undone.
      </p>
      <div class="names">
        <Queue />
        <div class="stack">
          <ByHand />
          <ChangeList pageSize={5} />
          <Thesaurus />
          <CorrectedCorpus />
        </div>
      </div>
      <HowItWorks formula="join two sets of papers while P(one person | all that they share) > ½">
        <p>
          Each name on each paper starts as a person of its own. Those with compatible spellings are joined,
          the surest first. Decision trees judge each join, having learned from labelled bibliographies how
          much a shared co-author says, and how little a common name.
        </p>
        <p>
          Two names on the same paper, or with different ids of the same kind, are never joined. One person
          who changed subject and colleagues looks just like two.
        </p>
      </HowItWorks>
    </>
  );
}
