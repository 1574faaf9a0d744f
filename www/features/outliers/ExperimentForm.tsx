import { signal } from "@preact/signals";
import type { JSX } from "preact";
import type { TopicSettings } from "../../engine/types";
import { summary } from "../../runtime/project";
import { FileButton } from "../../ui/FileButton";
import { SelectField } from "../../ui/fields";
import { TopicSettingsFields } from "../../ui/TopicSettingsFields";
import { EXPERIMENT_WORK, type OwnParts, runExperiment } from "./state";

const FILES = [
  ["train", "Training file", "Optional: the open corpus is used without one"],
  ["valid", "Validation file", "Needed: it sets the threshold"],
  ["test", "Test file", "Needed: its papers are checked"],
] as const;

// The form outlives the view, as its result does.
const source = signal<"split" | "own">("split");
const files = signal<OwnParts>({ train: [], valid: [], test: [] });
const edited = signal<TopicSettings | undefined>(undefined);

export function ExperimentForm(): JSX.Element | null {
  const settings = edited.value ?? summary.value?.settings.topics;
  if (!settings) return null;
  const own = source.value === "own" ? files.value : undefined;
  const lacksFiles = own?.valid.length === 0 || own?.test.length === 0;
  return (
    <form class="card stack" onSubmit={() => runExperiment(settings, own)}>
      <SelectField
        label="Papers"
        hint={
          own
            ? undefined
            : "About 8:1:1. Every held-out author keeps a training paper, and no document is cut across parts."
        }
        value={source.value}
        onChange={(value) => {
          source.value = value;
        }}
        options={[
          ["split", "Split this corpus in three"],
          ["own", "Use my own files"],
        ]}
      />
      {own &&
        FILES.map(([part, label, hint]) => {
          const pick = (picked: File[]): void => {
            files.value = { ...files.value, [part]: picked };
          };
          return (
            <div key={part} class="row">
              <FileButton label={label} multiple onFiles={pick} />
              <span class="small muted">{own[part].map((file) => file.name).join(", ") || hint}</span>
              {own[part].length > 0 && (
                <button
                  type="button"
                  class="quiet small"
                  aria-label={`Remove: ${label}`}
                  onClick={() => pick([])}
                >
                  Remove
                </button>
              )}
            </div>
          );
        })}
      <details class="experiment-settings">
        <summary>Settings of the experiment</summary>
        <TopicSettingsFields
          value={settings}
          onChange={(value) => {
            edited.value = value;
          }}
        />
      </details>
      <div class="row">
        <button type="submit" class="primary" disabled={lacksFiles || EXPERIMENT_WORK.isRunning}>
          Run the experiment
        </button>
      </div>
    </form>
  );
}
