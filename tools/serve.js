#!/usr/bin/env node
/** Serves the built page on loopback, and opens it. `PORT` picks the port. This file is all that a package needs. */
import { spawn } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";

const PAGE = fileURLToPath(new URL("../dist/index.html", import.meta.url));
/** A steady port lets the browser find a project that it was asked to keep. */
const USUAL_PORT = 5173;

const server = createServer(async (request, response) => {
  const isPage = /^\/(index\.html)?(\?|$)/.test(request.url ?? "");
  const page = isPage && (await readFile(PAGE).catch(() => undefined));
  if (page) response.writeHead(200, { "Content-Type": "text/html; charset=utf-8" }).end(page);
  else response.writeHead(404).end("Not found");
});

server.on("error", (/** @type {NodeJS.ErrnoException} */ error) => {
  if (error.code === "EADDRINUSE" && !process.env.PORT) return server.listen(0, "127.0.0.1");
  console.error(`byline: the page cannot be served (${error.message}). Open ${PAGE} instead.`);
  process.exit(1);
});

server.on("listening", () => {
  const address = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/`;
  console.log(`Byline is at ${address} (Ctrl+C ends it). The same page opens by double-click: ${PAGE}`);
  if (!process.stdout.isTTY) return;
  const opener = { darwin: "open", win32: "explorer" }[String(process.platform)] ?? "xdg-open";
  // Without an opener, the printed address will do.
  spawn(opener, [address], { stdio: "ignore", detached: true })
    .on("error", () => {})
    .unref();
});

server.listen(Number(process.env.PORT ?? USUAL_PORT), "127.0.0.1");
