/** Compiles the wasm once. Workers get the module; the page keeps an instance for drawing and small tasks. */
import { signal } from "@preact/signals";
import * as glue from "../generated/byline";
import { embedded } from "./embedded";

export { endsInProject, startsFromProject } from "../generated/byline";

/** The functions that are quick enough for the page's own thread. */
export const onPage = new Proxy({} as glue.Functions, {
  get:
    (_, name: string) =>
    (...args: unknown[]) =>
      glue.callFunction(name, args),
});

/** Until then, `onPage` cannot be used. */
export const isLoaded = signal(false);

let compiled: WebAssembly.Module | undefined;

let loading: Promise<void> | undefined;

export function loadWasm(): Promise<void> {
  loading ??= compile();
  return loading;
}

async function compile(): Promise<void> {
  try {
    const bytes = (await embedded("wasm"))?.stream().pipeThrough(new DecompressionStream("gzip"));
    compiled = await WebAssembly.compile(await new Response(bytes).arrayBuffer());
    await glue.default({ module_or_path: compiled });
    isLoaded.value = true;
  } catch (cause) {
    throw new Error(
      "Byline needs WebAssembly with SIMD, which this browser lacks or has turned off. Use a current Chrome, Edge, Firefox or Safari.",
      { cause },
    );
  }
}

export function wasmModule(): WebAssembly.Module {
  if (!compiled) throw new Error("The engine is used before it has loaded.");
  return compiled;
}
