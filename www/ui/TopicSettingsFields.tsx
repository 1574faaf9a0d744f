import type { JSX } from "preact";
import type { TopicSettings } from "../engine/types";
import { onPage } from "../engine/wasm";
import { NumberField, SelectField } from "./fields";

const PUBLISHED: TopicSettings = {
  topics: 100,
  alpha: 0.5,
  beta: 0.01,
  chains: 6,
  sweeps: 2000,
  sampling: "plain",
};
const AUTOMATIC = { min: 1, placeholder: "automatic" };
const PRIOR = { min: 0.0001, max: 100, step: "any" } as const;

interface Props {
  value: TopicSettings;
  onChange: (value: TopicSettings) => void;
}

export function TopicSettingsFields({ value, onChange }: Props): JSX.Element {
  const update = (changes: Partial<TopicSettings>): void => onChange({ ...value, ...changes });
  return (
    <fieldset class="stack">
      <legend>Topic model</legend>
      <div class="topic-settings">
        <NumberField
          label="Topics (T)"
          hint="More topics are narrower. Left empty, it grows with the corpus, up to 120."
          {...AUTOMATIC}
          max={1000}
          value={value.topics}
          onChange={(topics) => update({ topics })}
        />
        <NumberField
          label="Chains"
          hint="Independent runs. Scores use every run; the topic list shows the first."
          {...AUTOMATIC}
          max={64}
          value={value.chains}
          onChange={(chains) => update({ chains })}
        />
        <NumberField
          label="Sweeps"
          hint="Passes of each chain over all words."
          {...AUTOMATIC}
          max={100_000}
          value={value.sweeps}
          onChange={(sweeps) => update({ sweeps })}
        />
        <SelectField
          label="Sampling"
          hint="Guided gives the clearest subjects, and quick the lowest perplexity. More than four chains are plain unless you choose."
          options={[
            ["auto", "automatic"],
            ["guided", "guided by terms"],
            ["quick", "quick"],
            ["plain", "plain, as published"],
          ]}
          value={value.sampling ?? "auto"}
          onChange={(choice) => update({ sampling: choice === "auto" ? undefined : choice })}
        />
        <NumberField
          label="α"
          hint="Higher spreads each author over more topics."
          {...PRIOR}
          value={value.alpha}
          onChange={(alpha = value.alpha) => update({ alpha })}
        />
        <NumberField
          label="β"
          hint="Higher spreads each topic over more words."
          {...PRIOR}
          value={value.beta}
          onChange={(beta = value.beta) => update({ beta })}
        />
      </div>
      <div class="row">
        <button type="button" class="small" onClick={() => onChange(PUBLISHED)}>
          Use the published settings
        </button>
        <button type="button" class="small" onClick={() => onChange(onPage.defaultSettings().topics)}>
          Use the quick settings
        </button>
        <span class="small muted">The published ones take many minutes on a large corpus.</span>
      </div>
    </fieldset>
  );
}
