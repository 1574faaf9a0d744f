import type { JSX } from "preact";
import { NamesSection } from "../names/NamesSection";
import { Sections } from "../parts/Sections";
import { PapersSection } from "./PapersSection";
import { VocabularySection } from "./VocabularySection";

export function CorpusView(): JSX.Element {
  return (
    <Sections
      title="Corpus"
      sections={[
        { id: "papers", title: "Papers", View: PapersSection },
        { id: "names", title: "Names", View: NamesSection },
        { id: "vocabulary", title: "Vocabulary", View: VocabularySection },
      ]}
    />
  );
}
