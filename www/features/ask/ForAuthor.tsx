import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { AuthorLine } from "../../engine/types";
import { navigate, numberParameter, selectedAuthor } from "../../runtime/address";
import { useAnswer } from "../../runtime/useAnswer";
import { Answered } from "../../ui/Answered";
import { AuthorSearch } from "../../ui/AuthorSearch";
import { NeedsIndex } from "./NeedsIndex";

interface Props {
  /** What choosing an author leads to. */
  invitation: string;
  children: (author: AuthorLine) => ComponentChildren;
}

/** A question about an author, at first the selected one, with a box for choosing one. */
export function ForAuthor({ invitation, children }: Props): JSX.Element {
  const id = numberParameter("for") ?? selectedAuthor.value;
  // Once in the address, the question stays whoever is then opened in the side panel.
  useLayoutEffect(() => {
    if (id !== undefined) navigate({ for: id }, { replace: true });
  }, [id, numberParameter("for")]);
  const asked = useAnswer("authorLine", id === undefined ? undefined : [id]);
  return (
    <>
      {id === undefined && <p>{invitation}</p>}
      <AuthorSearch
        label="Find an author"
        onPick={(author) => navigate({ for: author.id, author: author.id, paper: undefined })}
      />
      {id !== undefined && (
        <NeedsIndex>
          <Answered asked={asked}>{children}</Answered>
        </NeedsIndex>
      )}
    </>
  );
}
