import type { JSX } from "preact";
import { useAnswer } from "../../runtime/useAnswer";
import { Answered } from "../../ui/Answered";
import { TermList } from "../../ui/TermList";

const TERMS = 10;

/** What a person's panel leads with. It needs no model. */
export function AuthorTerms({ author }: { author: number }): JSX.Element {
  return (
    <Answered asked={useAnswer("describeAuthor", [author, TERMS])}>
      {(description) => <TermList title="Writes about" description={description} />}
    </Answered>
  );
}
