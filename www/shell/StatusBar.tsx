import type { JSX } from "preact";
import { LiveLoss } from "../features/training/LossCurve";
import { hasCorpus, summary } from "../runtime/project";
import { running, stopAll, type Work } from "../runtime/work";
import { counted, duration } from "../ui/format";
import { UndoButtons } from "./UndoButtons";

export function StatusBar(): JSX.Element {
  const works = running.value;
  return (
    <footer class="status">
      <p role="status">{statusText(works)}</p>
      {works.map((work) => (
        <WorkProgress key={work.startedAt} work={work} />
      ))}
      {works.length > 0 && (
        <button type="button" class="small" onClick={stopAll}>
          Stop
        </button>
      )}
      <LiveLoss />
      {hasCorpus.value && <UndoButtons />}
    </footer>
  );
}

function statusText(works: Work[]): string {
  const project = summary.value;
  if (!project || !hasCorpus.value) return works.length > 0 ? "Working" : "No papers yet";
  const { papers, texts } = project;
  const size =
    texts < papers ? `${counted(texts, "text")} in ${counted(papers, "passage")}` : counted(papers, "paper");
  const sizes = [size, counted(project.authors, "author")];
  if (project.words !== undefined) sizes.push(counted(project.words, "distinct word"));
  return [works.length > 0 ? "Working" : "Ready", ...sizes].join(" · ");
}

function WorkProgress({ work }: { work: Work }): JSX.Element {
  const { fraction = 0, stage = "" } = work.progress.value ?? {};
  const seconds = (performance.now() - work.startedAt) / 1000;
  const left = fraction > 0.02 && fraction < 1 ? Math.ceil((seconds * (1 - fraction)) / fraction) : undefined;
  return (
    <span class="work" title={stage}>
      {work.label}
      {/* Without the attribute, the bar shows that the length is unknown. */}
      {fraction > 0 ? (
        <progress key="known" aria-label={work.label} value={fraction} />
      ) : (
        <progress aria-label={work.label} />
      )}
      <span class="left">{left !== undefined && `${duration(left).replace(".0", "")} left`}</span>
    </span>
  );
}
