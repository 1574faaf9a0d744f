import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { AuthorLine } from "../engine/types";
import { attempt } from "../runtime/notices";
import { useAnswer } from "../runtime/useAnswer";
import { Dialog } from "./Dialog";
import { counted } from "./format";
import { TickList } from "./TickList";

const COAUTHORS_SHOWN = 5;

interface Props {
  author: AuthorLine;
  /** The papers that are ticked at first. */
  proposed?: number[];
  onSplit: (papers: number[]) => Promise<unknown>;
  onClose: () => void;
}

export function SplitDialog({ author, proposed = [], onSplit, onClose }: Props): JSX.Element {
  const papers = useAnswer("authorProfile", [author.id, 0]).value?.papers ?? [];
  const [ticked, setTicked] = useState(proposed);
  const moving = papers.map((paper) => paper.id).filter((paper) => ticked.includes(paper));
  const split = () =>
    attempt(async () => {
      await onSplit([...moving]);
      onClose();
    });
  return (
    <Dialog title={`Split ${author.name}`} onClose={onClose}>
      <TickList legend="The papers of the second person" items={papers} ticked={ticked} onChange={setTicked}>
        {({ title, year, authors }) => {
          const others = authors.filter(({ id }) => id !== author.id).slice(0, COAUTHORS_SHOWN);
          return (
            <>
              {title}{" "}
              <small class="muted">
                {[year, ...others.map(({ name }) => name)].filter(Boolean).join(" · ")}
              </small>
            </>
          );
        }}
      </TickList>
      <div class="row">
        <button type="button" class="primary" onClick={split}>
          Split off {counted(moving.length, "paper")}
        </button>
      </div>
    </Dialog>
  );
}
