import type { JSX } from "preact";
import { questions } from "../../runtime/files/questions";
import { ColumnDialog } from "./ColumnDialog";
import { DocumentsDialog } from "./DocumentsDialog";

export function ImportPrompts(): JSX.Element | null {
  const [question] = questions.value;
  if (!question) return null;
  return "table" in question ? (
    <ColumnDialog key={question} {...question} />
  ) : (
    <DocumentsDialog key={question} {...question} />
  );
}
