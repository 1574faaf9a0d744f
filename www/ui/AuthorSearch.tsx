import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import type { AuthorLine } from "../engine/types";
import { attempt } from "../runtime/notices";
import { ask } from "../runtime/project";
import { useAnswer } from "../runtime/useAnswer";
import { counted } from "./format";

const HITS = 8;

interface Props {
  label: string;
  placeholder?: string;
  onPick: (author: AuthorLine) => void;
}

/** A box that finds authors as one types. Enter picks the marked hit, at first the best. */
export function AuthorSearch({ label, placeholder = label, onPick }: Props): JSX.Element {
  const id = useId();
  const [query, setQuery] = useState("");
  const [marked, setMarked] = useState(0);
  const hits = useAnswer("searchAuthors", query.trim() ? [query, HITS] : undefined, {
    keepPrevious: true,
  }).value;

  function pick(author: AuthorLine | undefined): void {
    if (!author) return;
    setQuery("");
    onPick(author);
  }

  function onKeyDown(event: KeyboardEvent & { currentTarget: HTMLInputElement }): void {
    const typed = event.currentTarget.value;
    const count = hits?.length || 1;
    if (event.key === "ArrowDown") setMarked((marked + 1) % count);
    else if (event.key === "ArrowUp") setMarked((marked + count - 1) % count);
    else if (event.key === "Escape") setQuery("");
    // The list on show may still be that of the letter before.
    else if (event.key === "Enter" && typed.trim())
      attempt(async () => pick((await ask("searchAuthors", typed, HITS))[marked]));
    else return;
    event.preventDefault();
  }

  return (
    <div class="search">
      <input
        type="text"
        role="combobox"
        aria-label={label}
        aria-expanded={Boolean(hits?.length)}
        aria-controls={id}
        aria-activedescendant={hits?.[marked] && `${id}-${marked}`}
        autocomplete="off"
        spellcheck={false}
        placeholder={placeholder}
        value={query}
        onInput={(event) => {
          setQuery(event.currentTarget.value);
          setMarked(0);
        }}
        onKeyDown={onKeyDown}
      />
      {hits?.length === 0 && <p class="hits small muted">No author has that name.</p>}
      <div id={id} role="listbox" aria-label="Matching authors" class="hits" hidden={!hits?.length}>
        {hits?.map((author, place) => (
          <div
            key={author.id}
            id={`${id}-${place}`}
            role="option"
            tabIndex={-1}
            aria-selected={place === marked}
            onPointerDown={() => pick(author)}
          >
            {author.name} <span class="small muted">{counted(author.papers, "paper")}</span>
          </div>
        ))}
      </div>
    </div>
  );
}
