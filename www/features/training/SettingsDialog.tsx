import "./training.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Settings } from "../../engine/types";
import { onPage } from "../../engine/wasm";
import { attempt, messageOf } from "../../runtime/notices";
import { change, summary } from "../../runtime/project";
import { applySettings, rankingLive, trainModel } from "../../runtime/training";
import { Dialog } from "../../ui/Dialog";
import { CheckField, NumberField } from "../../ui/fields";
import { TopicSettingsFields } from "../../ui/TopicSettingsFields";
import { LossCurve } from "./LossCurve";

export function SettingsButton(): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        Settings
      </button>
      {isOpen && (
        <Dialog title="Settings" onClose={() => setOpen(false)}>
          <SettingsForm onApplied={() => setOpen(false)} />
        </Dialog>
      )}
    </>
  );
}

function SettingsForm({ onApplied }: { onApplied: () => void }): JSX.Element {
  const [draft, setDraft] = useState<Settings>(() => summary.value?.settings ?? onPage.defaultSettings());
  const [refusal, setRefusal] = useState<string>();
  const { words, ranking } = draft;
  const update = (changes: Partial<Settings>): void => setDraft({ ...draft, ...changes });
  const restoreDefaults = (): void => {
    // Stop words are edited in the vocabulary, and would be lost unseen here.
    const defaults = onPage.defaultSettings();
    setDraft({ ...defaults, words: { ...words, useTitles: defaults.words.useTitles, minPapers: undefined } });
  };
  const submit = (): void => {
    applySettings(draft).then(onApplied, (error) => setRefusal(messageOf(error)));
  };
  return (
    <form class="stack" onSubmit={submit}>
      <p class="muted">
        The defaults suit most corpora. Only the models that a change affects are trained again.
      </p>
      <div class="columns settings">
        <fieldset class="stack">
          <legend>Words and people</legend>
          <CheckField
            label="Use titles"
            hint="Count a paper’s title among its words."
            value={words.useTitles}
            onChange={(useTitles) => update({ words: { ...words, useTitles } })}
          />
          <NumberField
            label="Fewest papers for a word"
            hint="Rarer words are left out. Stop words are under Corpus › Vocabulary."
            placeholder="automatic"
            min={1}
            max={1_000_000}
            value={words.minPapers}
            onChange={(minPapers) => update({ words: { ...words, minPapers } })}
          />
          <CheckField
            label="Tell people apart"
            hint="Split namesakes and join spellings. Otherwise each spelling is one person."
            value={draft.people !== "asWritten"}
            onChange={(isOn) => update({ people: isOn ? "resolve" : "asWritten" })}
          />
          <NumberField
            label="Seed"
            hint="The same seed gives the same models on any machine."
            min={0}
            max={2 ** 32 - 1}
            value={draft.seed}
            onChange={(seed = Number.NaN) => update({ seed })}
          />
          <div>
            <button type="button" class="small" onClick={() => update({ seed: onPage.randomSeed() })}>
              Draw a new seed
            </button>
          </div>
        </fieldset>
        <fieldset class="stack">
          <legend>Ranking model (map and word lists)</legend>
          <NumberField
            label="λc"
            hint="Holds back words that many papers use, so that word lists differ more."
            min={0}
            max={100}
            step="any"
            value={ranking.lambdaC}
            onChange={(lambdaC = Number.NaN) => update({ ranking: { ...ranking, lambdaC } })}
          />
          <NumberField
            label="Passes"
            hint="How often training goes through all the papers."
            placeholder="automatic"
            min={1}
            max={10_000}
            value={ranking.epochs}
            onChange={(epochs) => update({ ranking: { ...ranking, epochs } })}
          />
          <RankingTraining ranking={ranking} />
        </fieldset>
      </div>
      <TopicSettingsFields value={draft.topics} onChange={(topics) => update({ topics })} />
      {refusal && (
        <p class="note error" role="alert">
          {refusal}
        </p>
      )}
      <div class="row settings-actions">
        <button type="submit" class="primary">
          Apply and train
        </button>
        <button type="button" onClick={restoreDefaults}>
          Restore defaults
        </button>
      </div>
    </form>
  );
}

/** `ranking` is what the fields show. The button puts it in force first. */
function RankingTraining({ ranking }: Pick<Settings, "ranking">): JSX.Element | null {
  const trainMore = async (form: HTMLFormElement | null): Promise<void> => {
    if (!summary.value || !form?.reportValidity()) return;
    await change("setSettings", { ...summary.value.settings, ranking });
    await trainModel("ranking", true);
  };
  const losses = rankingLive.value?.losses ?? summary.value?.losses;
  if (!losses?.length) return null;
  return (
    <>
      <LossCurve losses={losses} />
      <div>
        <button
          type="button"
          class="small"
          disabled={rankingLive.value !== undefined}
          onClick={({ currentTarget: { form } }) => attempt(() => trainMore(form))}
        >
          {JSON.stringify(ranking) === JSON.stringify(summary.value?.settings.ranking)
            ? "Train more"
            : "Train with these"}
        </button>
      </div>
    </>
  );
}
