import { importFiles } from "../../runtime/files/importFiles";
import { messageOf, notify } from "../../runtime/notices";
import { pagesOf, type WorksQuery } from "../../runtime/openAlex";
import { running, type Work, WorkKind } from "../../runtime/work";

const FETCH_WORK = new WorkKind("Fetching papers", "project");

/** Adds the works to the corpus. After a failure or Stop, those that have arrived are added. */
export async function importWorks(query: WorksQuery): Promise<void> {
  const fetchAll = async (work: Work): Promise<void> => {
    const { signal: stop, progress } = work;
    const pages: Blob[] = [];
    let arrived = 0;
    const onWait = (seconds: number): void => {
      progress.value = {
        fraction: progress.value?.fraction ?? 0,
        stage: `OpenAlex is busy; trying again in ${seconds} s`,
      };
    };
    try {
      for await (const { lines, done, total } of pagesOf(query, stop, onWait)) {
        pages.push(lines);
        arrived = done;
        progress.value = { fraction: done / total, stage: `${done} of ${total} papers` };
      }
    } catch (error) {
      // Work that is no longer listed was replaced, or its project closed.
      if (arrived === 0 || !running.value.includes(work)) throw error;
      notify(
        `${stop.aborted ? "Stopped." : messageOf(error)} The ${arrived} papers that had arrived are kept.`,
      );
    }
    if (arrived === 0)
      throw new Error(`OpenAlex has no papers with abstracts for ${query.name} in those years.`);
    void importFiles([new File(pages, `OpenAlex: ${query.name.replaceAll("/", " ")}`)]);
  };
  await FETCH_WORK.start(fetchAll, { label: `Fetching ${query.name}` });
}
