import type { JSX } from "preact";
import { linkTo } from "../../runtime/address";
import { useAnswer } from "../../runtime/useAnswer";
import { whole } from "../../ui/format";
import { AuthorLinks } from "../../ui/links";

/** What tells a person from their namesakes. */
export function PersonFacts({ author }: { author: number }): JSX.Element | null {
  const person = useAnswer("personDetails", [author]).value;
  if (!person) return null;
  const { spellings, ids, namesakes, namesakeCount, mayBeSeveral } = person;
  const unlisted = namesakeCount - namesakes.length;
  const facts: [string, JSX.Element | string | false | undefined][] = [
    [
      "Written as",
      spellings.length > 1 && spellings.map(([written, count]) => `${written} × ${whole(count)}`).join("; "),
    ],
    ["Ids", ids.join(", ")],
    [
      "Namesakes",
      namesakeCount > 0 && (
        <>
          <AuthorLinks authors={namesakes} most={namesakes.length} />
          {unlisted > 0 && ` and ${whole(unlisted)} more`}
        </>
      ),
    ],
  ];
  return (
    <>
      {mayBeSeveral && (
        <p class="note warning small">
          This may be several people. <a href={linkTo({ view: "corpus", part: "names", author })}>Check</a>
        </p>
      )}
      <dl class="facts small">
        {facts
          .filter(([, value]) => value)
          .map(([name, value]) => (
            <div key={name}>
              <dt class="muted">{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
      </dl>
    </>
  );
}
