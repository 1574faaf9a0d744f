/** The views in the header. Those that draw on more than one feature are put together here. */

import { effect } from "@preact/signals";
import type { ComponentType, JSX } from "preact";
import { AskView } from "../features/ask/AskView";
import { Bylines } from "../features/audit/Bylines";
import { Namesakes } from "../features/audit/Namesakes";
import { PlantFaults } from "../features/audit/PlantFaults";
import { PapersSection } from "../features/corpus/PapersSection";
import { VocabularySection } from "../features/corpus/VocabularySection";
import { Evaluation } from "../features/lab/Evaluation";
import { Study } from "../features/lab/Study";
import { LearnView } from "../features/lesson/LearnView";
import { MapView } from "../features/map/MapView";
import { printedMap } from "../features/map/printedMap";
import { OutlierExperiment } from "../features/outliers/OutlierExperiment";
import { OverviewView } from "../features/overview/OverviewView";
import { NamesSection } from "../features/people/NamesSection";
import { Queue } from "../features/people/Queue";
import { ReviewersView } from "../features/reviewers/ReviewersView";
import { TermsSection } from "../features/terms/TermsSection";
import { TopicsView } from "../features/topics/TopicsView";
import { linkTo, navigate, parameter } from "../runtime/address";
import { attempt } from "../runtime/notices";
import { summary } from "../runtime/project";
import { ChangeList } from "../ui/ChangeList";
import { Sections } from "../ui/Sections";
import { goToStop } from "./tour/stops";

export interface View {
  /** The value of `view` in the address. */
  id: string;
  title: string;
  Component: ComponentType;
  /** For a view that is not in the header: the one that leads to it. */
  under?: string;
}

const MAP: View = { id: "map", title: "Map", Component: MapView };

export const VIEWS: View[] = [
  { id: "overview", title: "Overview", Component: () => <OverviewView drawMap={printedMap} /> },
  MAP,
  { id: "topics", title: "Topics", Component: TopicsView },
  { id: "ask", title: "Ask", Component: AskView },
  { id: "reviewers", title: "Reviewers", Component: ReviewersView },
  { id: "audit", title: "Audit", Component: AuditView },
  { id: "corpus", title: "Corpus", Component: CorpusView },
  { id: "lab", title: "Lab", Component: LabView },
  {
    id: "learn",
    title: "Learn",
    under: "lab",
    Component: () => <LearnView onTour={() => attempt(() => goToStop(0))} />,
  },
];

export function currentView(): View {
  return VIEWS.find((view) => view.id === parameter("view")) ?? MAP;
}

// These were once parts of the audit, and bookmarks still say so.
effect(() => {
  const hasMoved = parameter("view") === "audit" && ["faults", "outliers"].includes(parameter("part") ?? "");
  if (hasMoved) navigate({ view: "lab" }, { replace: true });
});

function AuditView(): JSX.Element {
  return (
    <Sections
      title="Audit"
      sections={[
        { id: "bylines", title: "Doubtful bylines", View: Bylines },
        { id: "namesakes", title: "Namesakes", View: NamesakesSection },
      ]}
    />
  );
}

function Changes(): JSX.Element {
  return <ChangeList />;
}

/** The audit looks for namesakes only where names are taken as written. */
function NamesakesSection(): JSX.Element {
  return (
    <>
      <Queue />
      {summary.value?.settings.people === "asWritten" && <Namesakes />}
    </>
  );
}

function LabView(): JSX.Element {
  return (
    <Sections
      title="The Lab"
      action={<a href={linkTo({ view: "learn", part: undefined })}>Learn how the models work</a>}
      sections={[
        { id: "scorers", title: "Compare scorers", View: Evaluation },
        { id: "lambda", title: "The λc study", View: Study },
        { id: "faults", title: "Plant faults", View: PlantFaults },
        { id: "outliers", title: "Outlier experiment", View: OutlierExperiment },
      ]}
    />
  );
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
