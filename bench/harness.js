/** What every benchmark case is handed: data, the command line, the peers, and the built wasm in Chromium. */
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { launchOptions } from "../tools/browser.js";
import { root } from "../tools/shell.js";

const BIG_OUTPUT = /** @type {const} */ ({
  encoding: "utf8",
  maxBuffer: 2 ** 29,
  stdio: ["ignore", "pipe", "inherit"],
});

export class Bench {
  program = join(process.env.CARGO_TARGET_DIR ?? join(root, "target"), "release/byline");
  /** A built checkout of an earlier release, if one is to be compared with. */
  earlier = process.env.BYLINE_EARLIER;
  #scratch = mkdtempSync(join(tmpdir(), "byline-bench-"));
  /** Several cases compare with the same peer, which then runs once. */
  #peerRuns = new Map();
  /** The files that the browser may ask for. @type {Map<string, string>} */
  #served = new Map([
    ["/", join(root, "index.html")],
    ["/worker.js", join(root, "bench/worker.js")],
    ["/byline.js", join(root, "www/generated/byline.js")],
    ["/byline_bg.wasm", join(root, "www/generated/byline_bg.wasm")],
  ]);
  #server = createServer((request, response) => {
    const path = this.#served.get(request.url ?? "");
    if (path?.endsWith(".js")) response.setHeader("Content-Type", "text/javascript");
    if (path?.endsWith(".wasm")) response.setHeader("Content-Type", "application/wasm");
    response.writeHead(path ? 200 : 404).end(path && readFileSync(path));
  }).listen(0, "127.0.0.1");

  /** A path in the reference data. @param {string} name */
  data(name) {
    return join(process.env.BYLINE_DATA ?? join(root, "../shared/data"), name);
  }

  /** A path in a folder that goes when the run ends. @param {string} name */
  scratch(name) {
    return join(this.#scratch, name);
  }

  /** What the command line prints. @param {...string} args */
  byline(...args) {
    return execFileSync(this.program, args, BIG_OUTPUT);
  }

  /** The same of the earlier release. @param {...string} args */
  earlierByline(...args) {
    return execFileSync(join(String(this.earlier), "target/release/byline"), args, BIG_OUTPUT);
  }

  /** The path of a project with these papers and settings, and only a token ranking model. @param {string} file @param {...string} flags */
  project(file, ...flags) {
    const path = this.scratch(`${crypto.randomUUID()}.byline`);
    this.byline(
      "train",
      file,
      "--out",
      path,
      "--models",
      "ranking",
      "--epochs",
      "1",
      "--people",
      "as-written",
      ...flags,
    );
    return path;
  }

  /** The JSON lines that `bench/peers/NAME.py` prints, on one thread. @param {string} name @param {...string} args */
  peer(name, ...args) {
    const call = JSON.stringify([name, args]);
    if (!this.#peerRuns.has(call)) this.#peerRuns.set(call, this.runPeer(name, args));
    return this.#peerRuns.get(call);
  }

  /** The same, run afresh. @param {string} name @param {string[]} args */
  runPeer(name, args) {
    // Forcing a kernel would slow the peers' linear algebra.
    const { OPENBLAS_CORETYPE: _kernel, OPENBLAS_L2_SIZE: _cache, ...inherited } = process.env;
    const env = { ...inherited, OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1", MKL_NUM_THREADS: "1" };
    const script = join(root, `bench/peers/${name}.py`);
    const printed = execFileSync(process.env.BYLINE_PYTHON ?? "python3", [script, ...args], {
      ...BIG_OUTPUT,
      env,
    });
    return printed
      .split("\n")
      .filter((line) => line.startsWith("{"))
      .map((line) => JSON.parse(line));
  }

  /** The address under which code in `inWasm` finds a file. @param {string} path */
  serve(path) {
    const address = `/files/${this.#served.size}`;
    this.#served.set(address, path);
    return address;
  }

  /** Calls `use` with the built page, opened from `file://` in a new browser. @param {(page: import("@playwright/test").Page) => Promise<any>} use */
  inPage(use, checkout = root) {
    return this.#inBrowser(`file://${join(checkout, "dist/index.html")}`, use);
  }

  /**
   * Calls `body(tools, argument)` in a Web Worker that has the page's wasm; see worker.js for the tools.
   * The function travels as source, so it can use nothing else. @param {Function} body @param {unknown} [argument]
   */
  async inWasm(body, argument) {
    if (!this.#server.listening) await new Promise((resolve) => this.#server.once("listening", resolve));
    const { port } = /** @type {import("node:net").AddressInfo} */ (this.#server.address());
    return this.#inBrowser(`http://127.0.0.1:${port}/`, (page) =>
      page.evaluate(
        (request) =>
          new Promise((resolve, reject) => {
            const worker = new Worker("/worker.js", { type: "module" });
            worker.onmessage = ({ data }) =>
              "error" in data ? reject(new Error(data.error)) : resolve(data.value);
            worker.postMessage(request);
          }),
        { source: String(body), argument },
      ),
    );
  }

  /** Prints one result. Name figures with their units. @param {string} what @param {Record<string, unknown>} figures */
  report(what, figures) {
    /** @param {unknown} value */
    const shown = (value) =>
      typeof value === "number" && !Number.isInteger(value) ? Number(value.toPrecision(4)) : value;
    const cells = Object.entries(figures).map(([name, value]) => `${name} ${shown(value)}`);
    console.log(`${what}\n    ${cells.join(" · ")}`);
  }

  close() {
    this.#server.close();
    rmSync(this.#scratch, { recursive: true });
  }

  /** @param {string} address @param {(page: import("@playwright/test").Page) => Promise<any>} use */
  async #inBrowser(address, use) {
    const browser = await chromium.launch(launchOptions());
    try {
      const page = await browser.newPage({ viewport: { width: 1360, height: 860 } });
      page.setDefaultTimeout(0);
      await page.goto(address);
      return await use(page);
    } finally {
      await browser.close();
    }
  }
}
