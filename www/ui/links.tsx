/** Authors and papers as links that open the side panel. */
import { Fragment, type JSX } from "preact";
import type { AuthorLine, PaperLine } from "../engine/types";
import { linkTo } from "../runtime/address";
import { whole } from "./format";

export function AuthorLink({ author }: { author: Pick<AuthorLine, "id" | "name"> }): JSX.Element {
  return <a href={linkTo({ author: author.id, paper: undefined })}>{author.name}</a>;
}

export function AuthorLinks({ authors, most = 8 }: { authors: AuthorLine[]; most?: number }): JSX.Element {
  return (
    <>
      {authors.slice(0, most).map((author, place) => (
        <Fragment key={author.id}>
          {place > 0 && " · "}
          <AuthorLink author={author} />
        </Fragment>
      ))}
      {authors.length > most && ` and ${whole(authors.length - most)} more`}
    </>
  );
}

export function PaperLink({ paper }: { paper: PaperLine }): JSX.Element {
  return (
    <a class="paper-link" href={linkTo({ paper: paper.id })}>
      {paper.title}
    </a>
  );
}

/** A paper's title, with its byline and year below. */
export function PaperItem({ paper }: { paper: PaperLine }): JSX.Element {
  return (
    <div>
      <PaperLink paper={paper} />
      <div class="small muted">
        {paper.year !== undefined && `${paper.year} · `}
        <AuthorLinks authors={paper.authors} most={4} />
      </div>
    </div>
  );
}
