import type { MixtureRows } from "../../engine/types";
import { download } from "../../runtime/files/download";
import { ask } from "../../runtime/project";
import { WorkKind } from "../../runtime/work";

const TABLE_WORK = new WorkKind("Topic table");

/** A page at a time, so that the owner stays free for questions. */
export async function downloadMixtures(rows: MixtureRows): Promise<void> {
  await TABLE_WORK.start(async (work) => {
    const pages: BlobPart[] = ["\uFEFF"];
    for (;;) {
      work.signal.throwIfAborted();
      const page = await ask("mixturePage", rows, pages.length - 1);
      if (page.length === 0) return download(`Topics of ${rows}.csv`, new Blob(pages), "text/csv");
      pages.push(page as BlobPart);
    }
  });
}
