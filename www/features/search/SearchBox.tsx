import type { JSX } from "preact";
import type { Hit } from "../../engine/types";
import { navigate, type RouteChanges } from "../../runtime/address";
import { counted } from "../../ui/format";
import { type Offer, Suggest } from "../../ui/Suggest";

interface Props {
  /** Shows a term's papers, which another feature lists. */
  onTerm: (term: string) => void;
}

function offer(hit: Hit): Offer {
  switch (hit.kind) {
    case "person":
      return { title: hit.author.name, note: counted(hit.author.papers, "paper") };
    case "similarName":
      return { title: hit.author.name, note: "similar name, perhaps someone else", isDoubtful: true };
    case "term":
      return { title: `“${hit.term}”`, note: `term in ${counted(hit.papers, "paper")}` };
    case "topic":
      return { title: hit.name, note: "topic" };
    case "paper":
      return { title: hit.paper.title, note: ["paper", hit.paper.year].filter(Boolean).join(", ") };
  }
}

function placeOf(hit: Exclude<Hit, { kind: "term" }>): RouteChanges {
  if (hit.kind === "topic") return { view: "topics", part: undefined, topic: hit.topic + 1 };
  return hit.kind === "paper" ? { paper: hit.paper.id } : { author: hit.author.id, paper: undefined };
}

export function SearchBox({ onTerm }: Props): JSX.Element {
  return (
    <Suggest
      label="Search"
      placeholder="Search people, papers, subjects"
      question="search"
      argumentsFor={(query) => [query]}
      offer={offer}
      whenNone="No person, paper, term or topic matches that."
      onPick={(hit) => (hit.kind === "term" ? onTerm(hit.term) : navigate(placeOf(hit)))}
    />
  );
}
