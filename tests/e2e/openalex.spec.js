/** Against a mock on loopback that answers as OpenAlex's documentation says. */
import { expect, expectAccessible, papers, search, test } from "./support.js";

const WORKS = papers(250).map(({ title, authors, year, text }, number) => {
  const index = {};
  for (const [place, word] of text.split(" ").entries()) index[word] = [...(index[word] ?? []), place];
  return {
    id: `https://openalex.org/W${number}`,
    title,
    publication_year: year,
    authorships: authors.map((name) => ({ author: { id: null, display_name: name } })),
    abstract_inverted_index: index,
  };
});
const COLLEGES = ["Hill College", "Hill University"].map((name, number) => ({
  id: `https://openalex.org/I${number}`,
  display_name: name,
  hint: "Uplands",
}));

/** Opens the dialog and points it at the mock. `interfere(page number, answer)` returns true to replace a page. */
async function openMock(page, serve, interfere) {
  const requests = [];
  const handle = (request, response) => {
    const url = new URL(request.url, "http://127.0.0.1");
    const query = Object.fromEntries(url.searchParams);
    requests.push({ path: url.pathname, time: Date.now(), ...query });
    const answer = (status, body, headers) =>
      response
        .writeHead(status, {
          "Access-Control-Allow-Origin": "*",
          "Access-Control-Expose-Headers": "*",
          ...headers,
        })
        .end(JSON.stringify(body));
    if (url.pathname !== "/works") return answer(200, { results: COLLEGES });
    if (query.per_page > 100 || query.page) return answer(400, { message: "Not by cursor" });
    const number = query.cursor === "*" ? 1 : Number(query.cursor.replace("page-", ""));
    const results = WORKS.slice((number - 1) * query.per_page, number * query.per_page);
    const meta = { count: WORKS.length, next_cursor: results.length > 0 ? `page-${number + 1}` : null };
    if (!interfere(number, answer)) answer(200, { meta, results });
  };
  await page.getByRole("button", { name: "OpenAlex…" }).click();
  await page.getByText("Key and server").click();
  await page.getByLabel("Server").fill(serve(handle));
  return requests;
}

async function find(page) {
  await page.getByLabel("Name", { exact: true }).fill("Hill & Co");
  await page.getByRole("button", { name: "Find" }).click();
  await page.getByLabel("Hill University").check();
}

async function fetchAll(page) {
  await find(page);
  await page.getByRole("button", { name: "Fetch papers" }).click();
}

test("papers arrive page by page, after the wait that a 429 asks for", async ({ page, serve }) => {
  let refusals = 0;
  const busyOnce = (number, answer) =>
    number === 2 && refusals++ === 0 && answer(429, {}, { "Retry-After": "2" });
  const requests = await openMock(page, serve, busyOnce);
  await page.getByLabel("API key").fill("my key");
  await find(page);
  await expectAccessible(page);
  await page.getByLabel("From year").fill("2010");
  await page.getByLabel("To year").fill("2020");
  await page.getByLabel("Papers at most").fill("230");
  await page.getByRole("button", { name: "Fetch papers" }).click();
  await expect(page.getByRole("status")).toHaveText(/^Ready · 230 papers · 20 authors/);
  await expect(await search(page, "Bo Apis")).toContainText("nectar");

  const [lookUp, ...pages] = requests;
  expect(lookUp).toMatchObject({ path: "/autocomplete/institutions", q: "Hill & Co", api_key: "my key" });
  expect(pages.map((request) => request.cursor)).toEqual(["*", "page-2", "page-2", "page-3"]);
  expect(pages[2].time - pages[1].time).toBeGreaterThan(1900);
  expect(pages[0].filter).toBe(
    "authorships.institutions.lineage:I1,has_abstract:true,from_publication_date:2010-01-01,to_publication_date:2020-12-31",
  );
});

test("what has arrived is kept when the day's allowance is spent", async ({ page, serve }) => {
  const spent = (number, answer) =>
    number === 2 && answer(429, { message: "Budget exceeded" }, { "Retry-After": "43200" });
  await openMock(page, serve, spent);
  await fetchAll(page);
  await expect(page.locator(".notices")).toContainText(
    /Budget exceeded.*free key.*100 papers that had arrived are kept/,
  );
  await expect(page.getByRole("status")).toHaveText(/^Ready · 100 papers/);
});

test("an example sends nothing until clicked, and Stop keeps what arrived", async ({ page, serve }) => {
  const requests = await openMock(page, serve, (number) => number === 2);
  await page.getByRole("button", { name: "Close" }).click();
  expect(requests).toEqual([]);
  await page.getByRole("button", { name: "Scientometrics" }).click();
  await expect.poll(() => requests.length).toBe(2);
  await page.getByRole("button", { name: /^Stop/ }).click();
  await expect(page.getByRole("status")).toHaveText(/^Ready · 100 papers/);
  expect(requests[0].filter).toContain("primary_location.source.issn:0138-9130");
  expect(requests[0].filter.match(/to_publication_date:(.*)/)[1] <= new Date().toISOString()).toBe(true);
});

test("a refusal is told in OpenAlex's words", async ({ page, serve }) => {
  await openMock(page, serve, (_, answer) => answer(401, { message: "Invalid API key." }));
  await fetchAll(page);
  await expect(page.getByRole("alert")).toContainText("OpenAlex answered 401: Invalid API key.");
});
