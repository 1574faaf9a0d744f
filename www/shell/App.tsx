import { TourBar } from "./tour/TourBar";
import "./shell.css";
import type { JSX } from "preact";
import { useEffect, useErrorBoundary } from "preact/hooks";
import { ImportPrompts } from "../features/corpus/ImportPrompts";
import { SyntheticLabel } from "../features/lesson/SyntheticSample";
import { TrainingBanner } from "../features/training/TrainingBanner";
import { messageOf } from "../runtime/notices";
import { pageTitle } from "../runtime/pageTitle";
import { hasCorpus, projectVersion } from "../runtime/project";
import { Notices } from "../ui/Notices";
import { DropTarget } from "./DropTarget";
import { Header } from "./Header";
import { SidePanel } from "./SidePanel";
import { StatusBar } from "./StatusBar";
import { currentView, type View } from "./views";
import { Welcome } from "./Welcome";

export function App(): JSX.Element {
  const view = currentView();
  const name = pageTitle.value ?? "Byline";
  const title = hasCorpus.value || view.id === "learn" ? `${view.title} · ${name}` : name;
  useEffect(() => {
    document.title = title;
  }, [title]);
  return (
    <>
      <Header />
      {/* These bars take room of their own, so they never cover a control. */}
      {hasCorpus.value && <TourBar />}
      {hasCorpus.value && <SyntheticLabel />}
      {hasCorpus.value ? (
        <main class="workspace" key={projectVersion.value}>
          <div class="view-column">
            <TrainingBanner />
            <GuardedView key={view.id} view={view} />
          </div>
          <SidePanel />
        </main>
      ) : view.id === "learn" ? (
        <main class="workspace">
          <GuardedView view={view} />
        </main>
      ) : (
        <Welcome />
      )}
      <StatusBar />
      <Notices />
      <ImportPrompts />
      <DropTarget />
    </>
  );
}

/** A view that fails leaves the rest of the page, and with it Save, working. */
function GuardedView({ view }: { view: View }): JSX.Element {
  const [error] = useErrorBoundary();
  return (
    <div class="view">
      {error ? (
        <div class="page">
          <p class="note error">
            This view met an internal error ({messageOf(error)}). Your project is safe.
          </p>
        </div>
      ) : (
        <view.Component />
      )}
    </div>
  );
}
