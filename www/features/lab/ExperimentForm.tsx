/** The form that starts an experiment: the split, which both experiments share, and their own settings. */
import "./lab.css";
import type { Signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import type { SplitMethod, SplitPlan } from "../../engine/types";
import { onPage } from "../../engine/wasm";
import type { WorkKind } from "../../runtime/work";
import { FileButton } from "../../ui/FileButton";
import { NumberField, SelectField } from "../../ui/fields";
import { plan, testFiles, validFiles } from "./state";

const METHOD_HINTS: Record<SplitMethod, string> = {
  random: "Eight tenths train, one validates, one tests.",
  year: "The past trains and the latest years test. This is harder, since people change subject.",
  files: "The corpus trains, less any paper that is also in your files.",
};

interface Props {
  work: WorkKind;
  action: string;
  onRun: () => void;
  children: ComponentChildren;
}

export function ExperimentForm({ work, action, onRun, children }: Props): JSX.Element {
  const running = work.current;
  return (
    <form class="card stack" onSubmit={onRun}>
      <SplitFields />
      {children}
      <div class="row">
        <button type="submit" class="primary" disabled={running !== undefined}>
          {action}
        </button>
        {running && (
          <span class="small muted">{running.progress.value?.stage || "Splitting the corpus"}…</span>
        )}
      </div>
    </form>
  );
}

function revise(changes: Partial<SplitPlan>): void {
  plan.value = { ...plan.value, ...changes };
}

/** A ready-made split has chosen its authors already, so all of them are kept. */
function chooseMethod(method: SplitMethod): void {
  const minPapers = method === "files" ? 1 : onPage.defaultSplitPlan().minPapers;
  revise(method === "files" || plan.value.method === "files" ? { method, minPapers } : { method });
}

function SplitFields(): JSX.Element {
  const { method, minPapers, validFrom, testFrom, measureOn, mostMeasured } = plan.value;
  const year = { min: -9999, max: 9999, placeholder: "automatic" };
  return (
    <>
      <div class="lab-fields">
        <SelectField
          label="Split"
          hint={METHOD_HINTS[method]}
          value={method}
          onChange={chooseMethod}
          options={[
            ["random", "8:1:1 at random"],
            ["year", "By year"],
            ["files", "My own files"],
          ]}
        />
        <NumberField
          label="Fewest training papers"
          hint="Authors with fewer are not ranked."
          min={1}
          max={1000}
          value={minPapers}
          onChange={(value) => revise({ minPapers: value ?? minPapers })}
        />
        <SelectField
          label="Measure on"
          hint="Choose settings on validation, and report test."
          value={measureOn}
          onChange={(part) => revise({ measureOn: part })}
          options={[
            ["test", "Test papers"],
            ["validation", "Validation papers"],
            ["training", "Training papers"],
          ]}
        />
        <NumberField
          label="Most papers to measure"
          hint="A larger part is sampled."
          min={1}
          max={1_000_000}
          value={mostMeasured}
          onChange={(value) => revise({ mostMeasured: value ?? mostMeasured })}
        />
      </div>
      {method === "year" && (
        <div class="lab-fields">
          <NumberField
            label="First validation year"
            {...year}
            value={validFrom}
            onChange={(value) => revise({ validFrom: value })}
          />
          <NumberField
            label="First test year"
            {...year}
            value={testFrom}
            onChange={(value) => revise({ testFrom: value })}
          />
        </div>
      )}
      {method === "files" && (
        <>
          <HeldOutFiles part="test" files={testFiles} />
          <HeldOutFiles part="validation" files={validFiles} />
        </>
      )}
    </>
  );
}

function HeldOutFiles({ part, files }: { part: string; files: Signal<File[]> }): JSX.Element {
  const choose = (chosen: File[]): void => {
    files.value = chosen;
  };
  return (
    <div class="row">
      <FileButton label={`Choose ${part} files`} multiple onFiles={choose} />
      <span class="small muted lab-names">
        {files.value.map((file) => file.name).join(", ") || "None chosen"}
      </span>
      {files.value.length > 0 && (
        <button
          type="button"
          class="quiet small"
          aria-label={`Clear ${part} files`}
          onClick={() => choose([])}
        >
          Clear
        </button>
      )}
    </div>
  );
}
