import type { ComponentChildren, JSX } from "preact";
import type { AuthorLine } from "../../engine/types";
import { navigate, selectedAuthor } from "../../runtime/address";
import { useAnswer } from "../../runtime/useAnswer";
import { Answered } from "../../ui/Answered";
import { AuthorSearch } from "../../ui/AuthorSearch";
import { NeedsIndex } from "./NeedsIndex";

interface Props {
  /** What choosing an author leads to. */
  invitation: string;
  children: (author: AuthorLine) => ComponentChildren;
}

/** A question about the selected author, with a box for choosing one. */
export function ForAuthor({ invitation, children }: Props): JSX.Element {
  const id = selectedAuthor.value;
  const asked = useAnswer("authorLine", id === undefined ? undefined : [id]);
  return (
    <>
      {id === undefined && <p>{invitation}</p>}
      <AuthorSearch
        label="Find an author"
        onPick={(author) => navigate({ author: author.id, paper: undefined })}
      />
      {id !== undefined && (
        <NeedsIndex>
          <Answered asked={asked}>{children}</Answered>
        </NeedsIndex>
      )}
    </>
  );
}
