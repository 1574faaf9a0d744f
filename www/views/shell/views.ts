import type { ComponentType } from "preact";
import { parameter } from "../../state/route";
import { AskView } from "../ask/AskView";
import { AuditView } from "../audit/AuditView";
import { CorpusView } from "../corpus/CorpusView";
import { LabView } from "../lab/LabView";
import { LearnView } from "../learn/LearnView";
import { MapView } from "../map/MapView";
import { ReviewersView } from "../reviewers/ReviewersView";
import { TopicsView } from "../topics/TopicsView";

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
  { id: "learn", title: "Learn", Component: LearnView },
];

export function currentView(): View {
  return VIEWS.find((view) => view.id === parameter("view")) ?? VIEWS[0];
}
