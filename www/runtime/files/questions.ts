/** What the user is asked while files are read. */
import { signal } from "@preact/signals";
import type { ColumnChoice, FrontMatter, Preview } from "../../engine/types";

export interface ColumnQuestion {
  table: Preview;
  /** Without a correction, the table is left out or stays as it was. */
  answer: (correction?: ColumnChoice) => void;
}

export interface DocumentsQuestion {
  documents: FrontMatter[];
  /** Without corrections, the documents stay as they were read. */
  answer: (corrections?: { documents: FrontMatter[]; abstractsOnly: boolean }) => void;
}

type Question = ColumnQuestion | DocumentsQuestion;
type Answer<Asked extends Question> = Parameters<Asked["answer"]>[0];

/** They are shown in turn. */
export const questions = signal<Question[]>([]);

export function askAboutColumns(table: Preview, stop?: AbortSignal): Promise<Answer<ColumnQuestion>> {
  return pose((answer) => ({ table, answer }), stop);
}

export function askAboutDocuments(
  documents: FrontMatter[],
  stop: AbortSignal,
): Promise<Answer<DocumentsQuestion>> {
  return pose((answer) => ({ documents, answer }), stop);
}

function pose<T>(
  make: (answer: (value?: T) => void) => Question,
  stop?: AbortSignal,
): Promise<T | undefined> {
  return new Promise((resolve) => {
    const question = make((value) => {
      questions.value = questions.value.filter((other) => other !== question);
      resolve(value);
    });
    stop?.addEventListener("abort", () => question.answer());
    questions.value = [...questions.value, question];
  });
}
