import "./shell.css";
import type { JSX } from "preact";
import { useEffect, useErrorBoundary } from "preact/hooks";
import { messageOf } from "../../state/notices";
import { hasCorpus, projectVersion } from "../../state/project";
import { ImportPrompts } from "../corpus/entry";
import { Tour } from "../learn/entry";
import { Notices } from "../parts/Notices";
import { DropTarget } from "./DropTarget";
import { Header } from "./Header";
import { SidePanel } from "./SidePanel";
import { StatusBar } from "./StatusBar";
import { TrainingBanner } from "./TrainingBanner";
import { currentView, type View } from "./views";
import { Welcome } from "./Welcome";

export function App(): JSX.Element {
  const view = currentView();
  const title = hasCorpus.value || view.id === "learn" ? `${view.title} · Byline` : "Byline";
  useEffect(() => {
    document.title = title;
  }, [title]);
  return (
    <>
      <Header />
      <Tour />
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
