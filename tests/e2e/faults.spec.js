import {
  addFiles,
  applySettings,
  button,
  clickAtOnce,
  expect,
  jsonLines,
  load,
  openTrained,
  papers,
  ready,
  search,
  sendPage,
  test,
} from "./support.js";

/**
 * Sabotages the next request for `window.fault.target`, from outside the product and with real failures:
 * a word count of 1 makes an index panic, and memory grown to its limit makes the next allocation fail.
 */
function allowFaults() {
  const inWorker = () => {
    let memory;
    WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
      construct(Instance, args) {
        const instance = new Instance(...args);
        memory = instance.exports.memory;
        return instance;
      },
    });
    addEventListener("message", ({ data }) => {
      if (data.fault !== "memory") return;
      memory.grow(65536 - memory.buffer.byteLength / 65536);
      // In CBOR, a pair of 0 and a map whose first key has 64 MB.
      data.args[0] = new Uint8Array(2 ** 26 + 8);
      data.args[0].set([0x82, 0, 0xa1, 0x7a, 4, 0, 0, 0]);
    });
  };
  window.Blob = new Proxy(Blob, {
    construct: (Original, [parts, options]) =>
      new Original(
        options?.type?.startsWith("text/javascript") ? [`(${inWorker})();`, ...parts] : parts,
        options,
      ),
  });
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (request, transfer) {
    if (window.fault && window.fault.target === `${request.kind} ${request.name}`) {
      request.fault = window.fault.kind;
      window.fault = undefined;
    }
    if (request.fault === "panic") {
      const key = "word_count";
      // In CBOR, a byte that gives the number's width comes first.
      request.args[0][new TextDecoder("latin1").decode(request.args[0]).indexOf(key) + key.length + 1] = 1;
    }
    post.call(this, request, transfer);
  };
}

const words = async (page, name) => (await search(page, name)).locator(".word-twin").first().innerText();
const newcomers = () =>
  jsonLines([{ id: "n", title: "New", authors: ["Nu Comer"], text: "violin sonata tempo" }], "more.jsonl");

for (const [where, fault, message] of [
  [
    "a training worker panics",
    { target: "job train", kind: "panic" },
    /internal error.*index out of bounds/s,
  ],
  ["a training worker runs out of memory", { target: "job train", kind: "memory" }, /ran out of memory/],
  ["the owner runs out of memory", { target: "install train", kind: "memory" }, /ran out of memory/],
]) {
  test(`when ${where}, the corpus and the last models survive`, async ({ page }) => {
    await page.addInitScript(allowFaults);
    await page.reload();
    await openTrained(page);
    const before = await words(page, "Ada Apis");
    await page.evaluate((planned) => Object.assign(window, { fault: planned }), fault);
    await applySettings(page, { Passes: 3 });
    await expect(page.getByRole("alert")).toContainText(message);
    await expect(page.getByRole("status")).toHaveText(/^Ready · 160 papers/);
    await expect(await search(page, "Bo Firn")).toContainText("glacier");
    await expect.poll(() => words(page, "Ada Apis")).toBe(before);

    await page.getByRole("button", { name: "Retrain" }).click();
    await expect.poll(() => words(page, "Ada Apis")).not.toBe(before);
  });
}

test("Stop at any moment leaves a project that trains on to the same result", async ({ page }) => {
  await load(page, papers(600));
  const uninterrupted = await words(page, "Ada Apis");
  page.on("dialog", (dialog) => dialog.accept());
  const MOMENTS = [
    "[aria-label='Ranking model']",
    "[aria-label='Ranking model'][value]",
    ".work [aria-label='Map']",
    "[aria-label='Topic model'][value]",
  ];
  for (const moment of MOMENTS) {
    await page.reload();
    await clickAtOnce(page, "Stop", moment, () => addFiles(page, jsonLines(papers(600))));
    await ready(page);
    // The first stop always leaves a model to finish; a later one may have come as the last one ended.
    const resume = button(page, "Continue training");
    if (moment === MOMENTS[0] || (await resume.isVisible())) await resume.click();
    await expect(page.locator(".banner")).toHaveCount(0);
    await ready(page);
    expect(await words(page, "Ada Apis")).toBe(uninterrupted);
    await expect(page.getByRole("alert")).toHaveCount(0);
  }
});

test("a map that appears after Stop does not start a search for terms", async ({ page }) => {
  await page.evaluate(() => {
    const note = () => {
      window.hasSoughtTerms ||= Boolean(document.querySelector(".work [aria-label='Terms']"));
    };
    new MutationObserver(note).observe(document.body, { subtree: true, childList: true });
  });
  await clickAtOnce(page, "Stop", ".live-loss", () => addFiles(page, jsonLines(papers(3000))));
  await expect(page.locator(".map-tools")).toBeVisible();
  await ready(page);
  expect(await page.evaluate(() => window.hasSoughtTerms)).toBe(false);
});

test("Stop starts no training when the people of added papers are being told apart", async ({ page }) => {
  await openTrained(page);
  await clickAtOnce(page, "Stop", ".work [aria-label='Who is who']", () => addFiles(page, newcomers()));
  await ready(page);
  await expect(page.locator(".banner")).toContainText("have changed since the models were trained");
  await button(page, "Retrain").click();
  await ready(page);
  await expect(page.locator(".banner")).toHaveCount(0);
});

test("the page answers while it trains, and a new file or setting takes over", async ({ page }) => {
  await load(page, papers(1200));
  await applySettings(page, { Passes: 10_000 });
  await expect(page.getByRole("contentinfo")).toContainText(/left/);
  await expect(await search(page, "Bo Firn")).toContainText("glacier");

  await addFiles(page, newcomers());
  await expect(page.getByRole("status")).toHaveText(/^Working · 1,201 papers · 21 authors/);
  await applySettings(page, { Passes: 20 });
  await ready(page);
  await expect(await search(page, "Nu Comer")).toContainText("Words the model associates");
  await expect(page.locator(".banner, [role=alert]")).toHaveCount(0);
});

test("rapid clicks open the sample once and leave no worker behind", async ({ page }) => {
  await page.getByRole("button", { name: /^State of the Union/ }).evaluate((button) => {
    for (let click = 0; click < 5; click++) button.click();
  });
  await expect(page.getByRole("status")).toHaveText(/^Ready · 122 texts in 2,\d{3} passages · 21 authors/);
  expect((await words(page, "Reagan")).split(", ")).toHaveLength(12);
  await button(page, "Settings").click();
  await page.getByRole("button", { name: "Train more" }).evaluate((button) => {
    for (let click = 0; click < 5; click++) button.click();
  });
  await expect(page.getByRole("status")).toHaveText(/^Working/);
  await ready(page);
  await expect.poll(() => page.workers().length).toBe(1);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("full browser storage is reported, and the project stays open and unsaved", async ({ page, serve }) => {
  const origin = serve(sendPage);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await page.goto(origin);
  await load(page, papers(8));
  await button(page, "Project").click();
  await page.getByRole("button", { name: "Keep this project" }).click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("save it as a file");
  await expect(page.getByText("There are unsaved changes")).toBeVisible();
});

test("a browser without wasm SIMD is told what to use", async ({ page }) => {
  await page.addInitScript(() => {
    WebAssembly.compile = () => Promise.reject(new WebAssembly.CompileError("Wasm SIMD unsupported"));
  });
  await page.reload();
  await expect(page.getByRole("alert")).toContainText(/SIMD.*Use a current/);
});
