import type { JSX } from "preact";
import { summary } from "../../runtime/project";
import { train } from "../../runtime/training";
import { running } from "../../runtime/work";

/** Offers to train when the models are missing, unfinished or out of date. */
export function TrainingBanner(): JSX.Element | null {
  const project = summary.value;
  if (!project?.authors || project.trainingPlan.length === 0 || running.value.length > 0) return null;
  const isOutOfDate = project.toTrain.some((model) => project.trained.includes(model));
  return (
    <p class="note warning row banner">
      {isOutOfDate
        ? "The papers, names or settings have changed since the models were trained."
        : "Not all models are fully trained."}
      <button type="button" class="small" onClick={train}>
        {isOutOfDate ? "Retrain" : "Continue training"}
      </button>
    </p>
  );
}
