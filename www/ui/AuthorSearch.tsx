import type { JSX } from "preact";
import type { AuthorLine } from "../engine/types";
import { counted } from "./format";
import { Suggest } from "./Suggest";

const HITS = 8;

interface Props {
  label: string;
  placeholder?: string;
  onPick: (author: AuthorLine) => void;
}

export function AuthorSearch({ label, placeholder = label, onPick }: Props): JSX.Element {
  return (
    <Suggest
      label={label}
      placeholder={placeholder}
      question="searchAuthors"
      argumentsFor={(query) => [query, HITS]}
      offer={({ name, papers }) => ({ title: name, note: counted(papers, "paper") })}
      whenNone="No author has that name."
      onPick={onPick}
    />
  );
}
