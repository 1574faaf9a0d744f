/** Packs the page's code, its wasm and its samples into one HTML file. */
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "vite";
import { ownSample, stateOfTheUnion } from "./samples.js";
import { root } from "./shell.js";

/** @param {string} script */
function securityPolicy(script) {
  const hash = createHash("sha256").update(script).digest("base64");
  return [
    "default-src 'none'",
    `script-src 'sha256-${hash}' 'wasm-unsafe-eval'`,
    "worker-src blob:",
    "style-src 'unsafe-inline'",
    "img-src data: blob:",
    // For OpenAlex and for files that the user names by address.
    "connect-src data: http: https:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}

/** @param {string} id @param {Buffer} bytes */
function dataElement(id, bytes) {
  return `<script type="application/octet-stream" id="data-${id}">${bytes.toString("base64")}</script>`;
}

/** The page's one script and one style sheet. */
async function compile() {
  const result = await build({
    root,
    configFile: false,
    logLevel: "warn",
    build: {
      write: false,
      cssCodeSplit: false,
      modulePreload: false,
      chunkSizeWarningLimit: 2000,
      rolldownOptions: { input: "www/main.tsx", output: { codeSplitting: false } },
    },
  });
  const files = /** @type {import("vite").Rolldown.RolldownOutput} */ (result).output;
  /** @param {string} ending */
  const text = (ending) =>
    files
      .filter((file) => file.fileName.endsWith(ending))
      .map((file) => (file.type === "chunk" ? file.code : String(file.source)))
      .join("");
  return { script: text(".js").replace(/<(\/script|!--)/gi, "\\x3C$1"), style: text(".css") };
}

/** @param {string[]} corpora @param {string} folder */
export async function bundle(corpora, folder) {
  const samples = corpora.length > 0 ? corpora.map(ownSample) : [stateOfTheUnion()];
  const { script, style } = await compile();
  const head = `<meta http-equiv="Content-Security-Policy" content="${securityPolicy(script)}">\n<style id="style">${style}</style>`;
  const body = [
    '<div id="app"><p class="page muted">Starting Byline…<noscript> It needs JavaScript.</noscript></p></div>',
    dataElement("samples", Buffer.from(JSON.stringify(samples.map(({ bytes: _, ...listing }) => listing)))),
    // Before the large parts, so that the first screen need not wait for them.
    `<script type="module" id="code" async>${script}</script>`,
    dataElement("wasm", gzipSync(readFileSync(join(root, "www/generated/byline_bg.wasm")), { level: 9 })),
    ...samples.map(({ bytes }, place) => dataElement(`sample-${place}`, bytes)),
  ].join("\n");
  const page = readFileSync(join(root, "index.html"), "utf8")
    .replace(/<body>.*<\/body>/s, () => `<body>\n${body}\n</body>`)
    .replace("</title>", () => `</title>\n${head}`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "index.html"), page);
  console.error(`Built ${join(folder, "index.html")} (${(Buffer.byteLength(page) / 1e6).toFixed(1)} MB)`);
}
