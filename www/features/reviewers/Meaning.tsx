import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { PackedShortlist } from "../../engine/types";
import { attempt } from "../../runtime/notices";
import { ask, version } from "../../runtime/project";
import { CheckField, TextField } from "../../ui/fields";
import { counted, duration } from "../../ui/format";
import { Running } from "./controls";
import { downloadModel, hasModel, hub, MODEL_WORK, openModel, secondsToRead } from "./sentenceModel";

interface Props {
  isOn: boolean;
  onChange: (isOn: boolean) => void;
  /** Without it, the texts are those of the conference. */
  shortlist?: PackedShortlist;
  /** Starts the reading. Without it, that is part of assigning. */
  onRead?: () => unknown;
}

/** The switch for the sentence model, what it will cost, and the ways to get it. */
export function Meaning({ isOn, onChange, shortlist, onRead }: Props): JSX.Element {
  const [unread, setUnread] = useState<string[]>();
  useEffect(() => {
    if (isOn) attempt(async () => setUnread(await ask("unreadTexts", shortlist)));
  }, [isOn, shortlist, version.value]);
  return (
    <div class="stack">
      <CheckField
        label="Match by meaning"
        hint="A small English sentence model also finds the same subject in other words. It runs in this browser, and no text leaves your machine."
        value={isOn}
        onChange={onChange}
      />
      {isOn && unread && unread.length > 0 && (
        <div class="note stack">
          <p>
            The model has {counted(unread.length, "text")} to read, which takes about{" "}
            {duration(secondsToRead(unread))}. You can stop, and go on later: no text is read twice.
          </p>
          {!hasModel() && <GetModel />}
          {hasModel() && !onRead && <p>The model is ready. It starts reading when you assign.</p>}
          {hasModel() && onRead && (
            <div class="row">
              <button type="button" class="primary" onClick={onRead}>
                Read them
              </button>
            </div>
          )}
        </div>
      )}
    </div>
  );
}

function GetModel(): JSX.Element {
  const work = MODEL_WORK.current;
  if (work) {
    return (
      <div class="row">
        <Running work={work} stop="Stop getting the model" />
      </div>
    );
  }
  const pick = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    const files = [...(input.files ?? [])];
    input.value = "";
    if (files.length > 0) void openModel(files);
  };
  return (
    <>
      <div class="row">
        <button type="button" class="primary" onClick={downloadModel}>
          Download the model (23 MB)
        </button>
        <label class="button">
          Take it from a folder
          <input
            type="file"
            class="unseen"
            ref={(input) => input?.setAttribute("webkitdirectory", "")}
            onChange={pick}
          />
        </label>
      </div>
      <details>
        <summary>Where it comes from</summary>
        <TextField
          label="Model hub"
          type="url"
          hint="Hugging Face or a mirror of it. The model is Xenova/all-MiniLM-L6-v2, and its checksum is verified."
          value={hub.value}
          onChange={(address) => {
            hub.value = address;
          }}
        />
      </details>
    </>
  );
}
