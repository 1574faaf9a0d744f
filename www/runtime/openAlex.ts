/** Fetching papers from OpenAlex. Nothing is sent until the user asks, and then only the query and the key. */
import { signal } from "@preact/signals";

/** More would spend the daily allowance. */
export const MOST_WORKS = 10_000;
const PAGE_SIZE = 100;
const TRIES = 5;
const TIMEOUT_MS = 60_000;
/** A longer wait means that the day's allowance is spent. */
const LONGEST_WAIT_SECONDS = 60;
const SELECTED =
  "id,doi,title,publication_year,type,language,authorships,primary_location,primary_topic,cited_by_count,abstract_inverted_index";
const FILTERS = {
  institutions: "authorships.institutions.lineage",
  sources: "primary_location.source.id",
  topics: "topics.id",
  authors: "authorships.author.id",
};

export type Kind = keyof typeof FILTERS;

/** Neither is stored anywhere. */
export const apiKey = signal("");
export const server = signal("https://api.openalex.org");

export interface Entity {
  id: string;
  name: string;
  /** What tells it from others of its name, such as an author's institution. */
  hint: string;
  worksCount: number | undefined;
}

export interface WorksQuery {
  name: string;
  filter: string;
  fromYear?: number;
  toYear?: number;
  count: number;
  sort: "publication_date:desc" | "cited_by_count:desc";
}

interface Answer {
  meta?: { count?: number; next_cursor?: string | null };
  results: { id: string; display_name: string; hint?: string | null; works_count?: number }[];
}

export function filterFor(kind: Kind, id: string): string {
  return `${FILTERS[kind]}:${id}`;
}

export async function findEntities(kind: Kind, name: string, stop: AbortSignal): Promise<Entity[]> {
  const { results } = await request(`autocomplete/${kind}`, { q: name }, stop);
  return results.map(({ id, display_name, hint, works_count }) => ({
    id: id.slice(id.lastIndexOf("/") + 1),
    name: display_name,
    hint: hint ?? "",
    worksCount: works_count,
  }));
}

/** An author's newest works, as a file that the importer reads. */
export async function worksOf(authorId: string, count: number, stop: AbortSignal): Promise<File> {
  const query: WorksQuery = {
    name: authorId,
    filter: filterFor("authors", authorId),
    count,
    sort: "publication_date:desc",
  };
  const pages = [];
  for await (const { lines } of pagesOf(query, stop)) pages.push(lines);
  return new File(pages, `OpenAlex ${authorId}`);
}

export async function* pagesOf(
  { filter, fromYear, toYear, count, sort }: WorksQuery,
  stop: AbortSignal,
  onWait?: (seconds: number) => void,
): AsyncGenerator<{ lines: Blob; done: number; total: number }> {
  const filters = [
    filter,
    "has_abstract:true",
    fromYear && `from_publication_date:${fromYear}-01-01`,
    `to_publication_date:${lastDay(toYear)}`,
  ];
  const pageSize = Math.min(count, PAGE_SIZE);
  const parameters = {
    filter: filters.filter(Boolean).join(","),
    sort,
    select: SELECTED,
    per_page: String(pageSize),
  };
  let total = Math.min(count, MOST_WORKS);
  // Page numbers have no tie-breaker, so works would repeat or go missing.
  let cursor: string | null | undefined = "*";
  for (let done = 0; cursor && done < total; ) {
    const { meta, results }: Answer = await request("works", { ...parameters, cursor }, stop, onWait);
    cursor = meta?.next_cursor;
    total = Math.min(total, meta?.count ?? total);
    const works = results.slice(0, total - done);
    if (works.length === 0) return;
    done += works.length;
    yield { lines: new Blob(works.map((work) => `${JSON.stringify(work)}\n`)), done, total };
  }
}

/** Works with a mistaken date in the future would come first among the newest. */
function lastDay(year: number | undefined): string {
  const today = new Date().toISOString().slice(0, 10);
  return year && year < Number(today.slice(0, 4)) ? `${year}-12-31` : today;
}

/** Waits and tries again when OpenAlex is busy: as long as it says, or else twice as long each time. */
async function request(
  path: string,
  parameters: Record<string, string>,
  stop: AbortSignal,
  onWait?: (seconds: number) => void,
): Promise<Answer> {
  const key = apiKey.value.trim();
  const query = new URLSearchParams(key ? { ...parameters, api_key: key } : parameters);
  const address = `${server.value.replace(/\/+$/, "")}/${path}?${query}`;
  for (let tries = 1; ; tries++) {
    const signal = AbortSignal.any([stop, AbortSignal.timeout(TIMEOUT_MS)]);
    const response = await fetch(address, {
      signal,
      credentials: "omit",
      referrerPolicy: "no-referrer",
    }).catch(() => {
      stop.throwIfAborted();
      throw new Error("OpenAlex could not be reached. Check the connection, and try again.");
    });
    const body = await response.json().catch(() => stop.throwIfAborted());
    if (response.ok && Array.isArray(body?.results)) return body;
    const isLimited = response.status === 429;
    const seconds = secondsToWait(response.headers.get("Retry-After")) ?? 2 ** (tries - 1);
    if (!(isLimited || response.status >= 500) || tries === TRIES || seconds > LONGEST_WAIT_SECONDS) {
      throw new Error(explain(response, isLimited, body?.message));
    }
    onWait?.(seconds);
    await sleep(seconds, stop);
  }
}

function explain(response: Response, isLimited: boolean, message: unknown): string {
  if (response.ok) return "OpenAlex’s answer could not be read.";
  const said = typeof message === "string" ? `: ${message.slice(0, 200).replace(/\.$/, "")}` : "";
  const advice = isLimited
    ? " The allowance may be spent. Try later, or give a free key from openalex.org/settings/api."
    : "";
  return `OpenAlex answered ${response.status}${said}.${advice}`;
}

/** `Retry-After` holds seconds or a date. */
function secondsToWait(header: string | null): number | undefined {
  if (!header) return undefined;
  const seconds = /^\d+$/.test(header) ? Number(header) : (Date.parse(header) - Date.now()) / 1000;
  return Number.isNaN(seconds) ? undefined : Math.max(0, Math.ceil(seconds));
}

function sleep(seconds: number, stop: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    setTimeout(resolve, seconds * 1000);
    stop.addEventListener("abort", () => reject(stop.reason));
  });
}
