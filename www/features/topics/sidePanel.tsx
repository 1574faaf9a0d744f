/** What the topic model adds to the side panel. */
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { PaperMixture, Piece } from "../../engine/types";
import { isTrained } from "../../runtime/project";
import { useAnswer } from "../../runtime/useAnswer";
import { Answered } from "../../ui/Answered";
import { DataTable } from "../../ui/DataTable";
import { counted } from "../../ui/format";
import { AuthorLink, PaperLink } from "../../ui/links";
import { COLOURS, inkOf, mainTopics, PERPLEXITY_COLUMN, Shares, TopicShares } from "../../ui/shares";
import "./topics.css";

const COLOURINGS = { topic: "By topic", author: "By author", none: "Plain" };
type Colouring = keyof typeof COLOURINGS;

export function AuthorTopics({ author }: { author: number }): JSX.Element | null {
  const answer = useAnswer("authorMixture", isTrained("topics") ? [author] : undefined).value;
  const [isOpen, setOpen] = useState(false);
  if (!answer) return null;
  return (
    <section class="stack">
      <h3>Topics</h3>
      {answer.hasLittleText && (
        <p class="note warning small">
          Too little text: only {counted(Math.round(answer.words), "word")} to go by, so this mixture is
          mostly a guess.
        </p>
      )}
      <TopicShares mixture={answer.mixture} />
      <details class="small" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>Least typical papers</summary>
        {isOpen && <PapersAlone author={author} />}
      </details>
    </section>
  );
}

function PapersAlone({ author }: { author: number }): JSX.Element {
  return (
    <Answered asked={useAnswer("papersAlone", [author])}>
      {(rows) => (
        <>
          <p class="muted">
            Had they written each alone: the higher the perplexity, the less its words fit their topics.
          </p>
          <DataTable
            name="Least typical papers"
            rows={rows}
            pageSize={5}
            columns={[
              {
                title: "Paper",
                value: ({ paper }) => paper.title,
                show: ({ paper }) => <PaperLink paper={paper} />,
              },
              PERPLEXITY_COLUMN,
            ]}
          />
        </>
      )}
    </Answered>
  );
}

interface PaperProps {
  paper: number;
  /** Which part of the paper `text` is. */
  part: number;
  text: string;
}

export function PaperTopics({ paper, part, text }: PaperProps): JSX.Element {
  const answer = useAnswer("paperMixture", isTrained("topics") ? [paper, part] : undefined).value;
  const [wanted, setColouring] = useState<Colouring>("topic");
  if (!answer) return <p class="paper-text">{text}</p>;
  const offered = (Object.keys(COLOURINGS) as Colouring[]).filter(
    (name) => name !== "author" || answer.authors.length > 1,
  );
  const colouring = offered.includes(wanted) ? wanted : "topic";
  return (
    <section class="stack">
      <fieldset class="row" aria-label="Colour the words">
        {offered.map((name) => (
          <button
            key={name}
            type="button"
            class="small"
            aria-pressed={name === colouring}
            onClick={() => setColouring(name)}
          >
            {COLOURINGS[name]}
          </button>
        ))}
      </fieldset>
      {colouring === "topic" && <ByTopic {...answer} />}
      {colouring === "author" && <ByAuthor {...answer} />}
      {colouring === "none" && <p class="paper-text">{text}</p>}
    </section>
  );
}

function ByTopic({ mixture, pieces }: PaperMixture): JSX.Element {
  const keys = mainTopics(mixture).map(({ topic, name }) => ({ key: topic, name }));
  return (
    <>
      <TopicShares mixture={mixture} />
      <Coloured pieces={pieces} by="topic" keys={keys} />
    </>
  );
}

function ByAuthor({ authors, pieces }: PaperMixture): JSX.Element {
  const placed = authors.map(([author, share], key) => ({
    key,
    name: author.name,
    share,
    label: <AuthorLink author={author} />,
  }));
  const main = placed.toSorted((a, b) => b.share - a.share).slice(0, COLOURS);
  return (
    <>
      <Shares slices={main} rest="Other authors" />
      <p class="small muted">
        How much of the text fits each author’s topics, under the unequal-shares model. It does not show who
        wrote what.
      </p>
      <Coloured pieces={pieces} by="author" keys={main} />
    </>
  );
}

interface ColouredProps {
  pieces: Piece[];
  by: "topic" | "author";
  /** The topics or authors that have a colour, in the order of the colours. */
  keys: { key: number; name: string }[];
}

function Coloured({ pieces, by, keys }: ColouredProps): JSX.Element {
  return (
    <p class="paper-text">
      {pieces.map((piece, at) => {
        const place = keys.findIndex(({ key }) => key === piece[by]);
        if (place < 0) return piece.text;
        return (
          <span key={at} class="inked" style={inkOf(place)} title={keys[place]?.name}>
            {piece.text}
          </span>
        );
      })}
    </p>
  );
}
