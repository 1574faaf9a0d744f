/** What the page and its workers say to each other. The types follow from the wasm exports. */
import type * as Glue from "../generated/byline";

export type Method = Exclude<keyof Glue.Owner, "free" | symbol>;
export type Arguments<M extends Method> = Parameters<Glue.Owner[M]>;
export type Answer<M extends Method> = ReturnType<Glue.Owner[M]>;

export interface Job {
  step(milliseconds: number): boolean;
  progress(): Glue.Progress;
  live?(): unknown;
  finish(): Uint8Array;
}

type Exports = typeof Glue;
export type JobName = {
  [Name in keyof Exports]: Exports[Name] extends new (...args: never[]) => Job ? Name : never;
}[keyof Exports];
export type JobArguments<Name extends JobName> = ConstructorParameters<Exports[Name]>;
export type Live<Name extends JobName> =
  InstanceType<Exports[Name]> extends { live(): infer Shown } ? Shown : undefined;

export type Request =
  | { kind: "start"; module: WebAssembly.Module }
  | { kind: "call"; id: number; method: Method; args: unknown[] }
  // Answered with the value and then the arguments, which so travel there and back without a copy.
  | { kind: "change"; id: number; method: Method; args: unknown[] }
  | { kind: "job"; id: number; name: JobName; args: unknown[] }
  | { kind: "stop" };

export type Reply =
  | { kind: "answer"; id: number; value: unknown }
  | { kind: "refusal"; id: number; message: string }
  | { kind: "progress"; progress: Glue.Progress; live: unknown }
  | { kind: "crash"; message: string };

/** The buffers of the byte arrays among `values`, to be moved and not copied. */
export function movable(values: unknown[]): ArrayBuffer[] {
  return values.flatMap((value) => (value instanceof Uint8Array ? [value.buffer as ArrayBuffer] : []));
}
