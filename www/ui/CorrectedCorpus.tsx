import type { JSX } from "preact";
import type { CorpusFormat } from "../engine/types";
import { download } from "../runtime/files/download";
import { attempt } from "../runtime/notices";
import { ask } from "../runtime/project";

const FORMATS: [CorpusFormat, string][] = [
  ["csv", "CSV"],
  ["ris", "RIS"],
  ["jsonl", "JSON Lines"],
];

/** Downloads of every paper, with all corrections. */
export function CorrectedCorpus(): JSX.Element {
  const save = (format: CorpusFormat): Promise<unknown> =>
    attempt(async () => download(`Corrected corpus.${format}`, await ask("correctedCorpus", format)));
  return (
    <div class="row small">
      <span class="muted">Corrected corpus:</span>
      {FORMATS.map(([format, title]) => (
        <button
          key={format}
          type="button"
          class="quiet small"
          aria-label={`Download the corrected corpus as ${title}`}
          onClick={() => save(format)}
        >
          {title}
        </button>
      ))}
      <span class="muted">
        Links, notes and other fields that Byline does not use are included; in RIS, those that have a tag.
      </span>
    </div>
  );
}
