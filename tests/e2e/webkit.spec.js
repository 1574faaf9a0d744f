import { spawn } from "node:child_process";
import { createServer } from "node:net";
import { pathToFileURL } from "node:url";
import { findProgram } from "../../tools/browser.js";
import { expect, fromMenu, jsonLines, openTrained, PAGE_URL, papers, scratchFile, test } from "./support.js";

async function freePort() {
  const server = createServer();
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

// Playwright's WebKit is a patched download. This is the engine as Debian ships it, driven by plain WebDriver.
test("in WebKit, a page opened from file:// reads files, saves, and opens a shared page", async ({
  page,
}) => {
  const [driverPath, xvfb] = [findProgram(["WebKitWebDriver"]), findProgram(["xvfb-run"])];
  test.skip(!driverPath || !xvfb, "WebKitWebDriver and xvfb-run are not installed");
  await openTrained(page);
  const shared = scratchFile("shared.html", await fromMenu(page, "Share as a page"));
  const port = await freePort();
  const driver = spawn(xvfb, ["--auto-servernum", driverPath, `--port=${port}`], {
    detached: true,
    stdio: "ignore",
  });
  const send = async (path, body) => {
    const reply = await fetch(
      `http://127.0.0.1:${port}${path}`,
      body && { method: "POST", body: JSON.stringify(body) },
    );
    const { value } = await reply.json();
    if (!reply.ok) throw new Error(value.message);
    return value;
  };
  try {
    await expect.poll(() => send("/status").then(Boolean, () => false)).toBe(true);
    const session = `/session/${(await send("/session", { capabilities: {} })).sessionId}`;
    const run = (code, ...args) =>
      send(`${session}/execute/sync`, { script: `return (${code})(...arguments)`, args });
    const text = (selector) => run((wanted) => document.querySelector(wanted)?.textContent ?? "", selector);
    const isReady = () =>
      expect
        .poll(() => text("[role=status]"), { timeout: 120_000 })
        .toMatch(/^Ready · 160 papers · 20 authors/);
    const click = (name) =>
      run(
        (wanted) =>
          [...document.querySelectorAll("button")].find((one) => one.textContent === wanted).click(),
        name,
      );

    await send(`${session}/url`, { url: pathToFileURL(shared).href });
    await isReady();

    await send(`${session}/url`, { url: PAGE_URL });
    await expect.poll(() => text("main")).toContain("Add files");
    const [input] = Object.values(
      await send(`${session}/element`, { using: "css selector", value: ".drop-area input" }),
    );
    await send(`${session}/element/${input}/value`, {
      text: scratchFile("papers.jsonl", jsonLines(papers()).buffer),
    });
    await isReady();

    await run(() => {
      HTMLAnchorElement.prototype.click = () => {};
      URL.createObjectURL = (file) =>
        void file
          .slice(0, 6)
          .text()
          .then((start) => Object.assign(window, { start }));
    });
    await click("Project");
    await click("Save project");
    await expect.poll(() => run(() => window.start)).toBe("BYLINE");
    expect(await text(".notices")).toBe("");
  } finally {
    process.kill(-driver.pid);
  }
});
