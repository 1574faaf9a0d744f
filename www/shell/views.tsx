/** The views in the header. Those that draw on more than one feature are put together here. */
import type { ComponentType, JSX } from "preact";
import { AskView } from "../features/ask/AskView";
import { Bylines } from "../features/audit/Bylines";
import { Namesakes } from "../features/audit/Namesakes";
import { PlantFaults } from "../features/audit/PlantFaults";
import { PapersSection } from "../features/corpus/PapersSection";
import { VocabularySection } from "../features/corpus/VocabularySection";
import { LabView } from "../features/lab/LabView";
import { LearnView } from "../features/lesson/LearnView";
import { MapView } from "../features/map/MapView";
import { OutlierExperiment } from "../features/outliers/OutlierExperiment";
import { NamesSection } from "../features/people/NamesSection";
import { ReviewersView } from "../features/reviewers/ReviewersView";
import { TermsSection } from "../features/terms/TermsSection";
import { TopicsView } from "../features/topics/TopicsView";
import { parameter } from "../runtime/address";
import { attempt } from "../runtime/notices";
import { ChangeList } from "../ui/ChangeList";
import { Sections } from "../ui/Sections";
import { goToStop } from "./tour/stops";

export interface View {
  /** The value of `view` in the address. */
  id: string;
  title: string;
  Component: ComponentType;
}

export const VIEWS: [View, ...View[]] = [
  { id: "map", title: "Map", Component: MapView },
  { id: "topics", title: "Topics", Component: TopicsView },
  { id: "ask", title: "Ask", Component: AskView },
  { id: "audit", title: "Audit", Component: AuditView },
  { id: "reviewers", title: "Reviewers", Component: ReviewersView },
  { id: "lab", title: "Lab", Component: LabView },
  { id: "corpus", title: "Corpus", Component: CorpusView },
  { id: "learn", title: "Learn", Component: () => <LearnView onTour={() => attempt(() => goToStop(0))} /> },
];

export function currentView(): View {
  return VIEWS.find((view) => view.id === parameter("view")) ?? VIEWS[0];
}

function AuditView(): JSX.Element {
  return (
    <Sections
      title="Audit"
      sections={[
        { id: "bylines", title: "Doubtful bylines", View: Bylines },
        { id: "namesakes", title: "Namesakes", View: Namesakes },
        { id: "faults", title: "Plant faults", View: PlantFaults },
        { id: "outliers", title: "Outlier experiment", View: OutlierExperiment },
      ]}
    />
  );
}

function Changes(): JSX.Element {
  return <ChangeList />;
}

function CorpusView(): JSX.Element {
  return (
    <Sections
      title="Corpus"
      sections={[
        { id: "papers", title: "Papers", View: PapersSection },
        { id: "names", title: "Names", View: NamesSection },
        { id: "terms", title: "Terms", View: TermsSection },
        { id: "vocabulary", title: "Vocabulary", View: VocabularySection },
        { id: "changes", title: "Changes", View: Changes },
      ]}
    />
  );
}
