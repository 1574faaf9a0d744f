/** Writes a copy of this page with the project inside. */
import { joined } from "../../engine/chunks";
import { embed } from "../../engine/embedded";
import type { Sharing } from "../../engine/types";
import { linkTo, parameter } from "../../runtime/address";
import { download } from "../../runtime/files/download";
import { notify } from "../../runtime/notices";
import { ask, isTrained, summary } from "../../runtime/project";
import { train } from "../../runtime/training";
import { WorkKind } from "../../runtime/work";

const SHARE_WORK = new WorkKind("Writing the page");

/** A browser holds at most about 512 MB in one string, and base64 adds a third. */
const LARGEST_PROJECT = 300 * 2 ** 20;

/** The present view, unless it lists the papers with a value of a column that stays behind. */
function sharedRoute({ columns }: Sharing): string {
  const field = parameter("field");
  if (field === undefined || columns.includes(field)) return location.hash;
  const part = parameter("part") === "papers" && parameter("view") === "overview" ? { part: undefined } : {};
  return linkTo({ ...part, field: undefined, value: undefined });
}

export async function sharePage(sharing: Sharing, title: string): Promise<void> {
  // Only models that are up to date go along, since older ones may know papers that were removed.
  const isBehind = (): boolean => summary.value?.toTrain.some(isTrained) ?? false;
  if (isBehind()) await train();
  if (isBehind()) return notify("The page was not written, since its models have yet to be trained again.");
  await SHARE_WORK.start(async (work) => {
    const project = await joined(await work.unlessStopped(ask("share", sharing)));
    if (project.size > LARGEST_PROJECT) {
      throw new Error(
        "This project is too large for one page (over 300 MB). Leave the texts out, or share the project file.",
      );
    }
    const data = [await embed("project", project), await embed("route", new Blob([sharedRoute(sharing)]))];
    if (title) data.push(await embed("title", new Blob([title])));
    const heading = Object.assign(document.createElement("title"), { textContent: title || "Byline" });
    work.signal.throwIfAborted();
    // Named parts only, so that neither the samples nor anything on screen goes along.
    const markup = (selector: string): string[] =>
      [...document.querySelectorAll(selector)].map((part) => part.outerHTML);
    const page = [
      '<!doctype html>\n<html lang="en"><head>',
      ...markup("head > :is(meta, link, #style)"),
      heading.outerHTML,
      '</head><body><div id="app"></div>',
      ...data,
      ...markup("#data-wasm, #code"),
      "</body></html>",
    ];
    download(`${title || "byline"}.html`, new Blob(page), "text/html");
  });
}
