import type { JSX } from "preact";
import { download } from "../../runtime/files/download";
import { attempt } from "../../runtime/notices";
import { summary } from "../../runtime/project";
import { useAnswer } from "../../runtime/useAnswer";
import { editWords, setStopList } from "../../runtime/wordSettings";
import { FileButton } from "../../ui/FileButton";
import { CheckField, Field } from "../../ui/fields";
import { stop, stopLists, stopListWords, wordsOfList } from "./stopWords";

const LARGEST_LIST = 1_000_000;

export function StopLists(): JSX.Element | null {
  const suggested = useAnswer("suggestStopList", []).value;
  const words = summary.value?.settings.words;
  if (!words) return null;
  const load = async (files: File[]): Promise<void> => {
    for (const file of files) {
      if (file.size > LARGEST_LIST)
        throw new Error(`${file.name} is larger than the limit of 1 MB for a stop list.`);
      stop(wordsOfList(await file.arrayBuffer()));
    }
  };
  const save = (): void => {
    const listed = words.stopLists
      .flatMap((code) => stopListWords(code))
      .filter((word) => !words.keptWords.includes(word));
    download("stop words.txt", [...new Set([...words.stopWords, ...listed]), ""].join("\n"), "text/plain");
  };
  return (
    <section class="card stack">
      <h2>Stop lists</h2>
      {suggested && <p class="note">Many texts seem to be in {suggested.language}, whose list is off.</p>}
      <fieldset>
        <legend>Languages</legend>
        <div class="languages">
          {stopLists().map(({ code, language }) => (
            <CheckField
              key={code}
              label={language}
              value={words.stopLists.includes(code)}
              onChange={(isOn) => setStopList(code, isOn)}
            />
          ))}
        </div>
      </fieldset>
      <WordsField
        label="Your own stop words"
        hint="Parted by spaces, commas or lines. They apply when you leave the box."
        words={words.stopWords}
        onChange={(stopWords) => editWords(() => ({ stopWords }))}
      />
      <WordsField
        label="Words to keep"
        hint="Exceptions to the languages’ lists, such as “who” for the WHO, or a single letter such as “r”."
        words={words.keptWords}
        onChange={(keptWords) => editWords(() => ({ keptWords }))}
      />
      <div class="row">
        <FileButton label="Load a stop list" onFiles={(files) => attempt(() => load(files))} />
        <button type="button" onClick={save}>
          Download all stop words
        </button>
      </div>
    </section>
  );
}

interface WordsProps {
  label: string;
  hint: string;
  words: string[];
  onChange: (words: string[]) => void;
}

function WordsField({ label, hint, words, onChange }: WordsProps): JSX.Element {
  const text = words.join(" ");
  // Left to the browser between changes, so that a redraw does not undo typing.
  return (
    <Field label={label} hint={hint}>
      {(attributes) => (
        <textarea
          key={text}
          {...attributes}
          rows={3}
          defaultValue={text}
          onChange={(event) => onChange(wordsOfList(event.currentTarget.value))}
        />
      )}
    </Field>
  );
}
