/** What the page and its workers say to each other. The types follow from the declarations in Rust. */
import type { Changes, Jobs, LiveViews, Progress, Questions } from "../generated/byline";

type Calls = Questions & Changes;
export type Question = keyof Questions;
export type Change = keyof Changes;
export type Arguments<Name extends keyof Calls> = Parameters<Calls[Name]>;
export type Answer<Name extends keyof Calls> = ReturnType<Calls[Name]>;

export type JobName = keyof Jobs;
export type JobArguments<Name extends JobName> = Parameters<Jobs[Name]>;
export type JobResult<Name extends JobName> = ReturnType<Jobs[Name]>;
export type Live<Name extends JobName> = Name extends keyof LiveViews ? LiveViews[Name] : undefined;

export type Read =
  { kind: "ask"; name: Question; args: unknown[] } | { kind: "task"; name: JobName; args: unknown[] };
/** Answered with the value and then the arguments, which so travel there and back without a copy. */
export type Write =
  { kind: "change"; name: Change; args: unknown[] } | { kind: "install"; name: JobName; args: unknown[] };
/** Which of how many workers has a job. The first leads the group. */
export type Member = [number: number, groupSize: number];
export type Call = Read | Write | { kind: "job"; name: JobName; args: unknown[]; member: Member };

export type Request =
  | { kind: "start"; module: WebAssembly.Module }
  | { kind: "stop" }
  | { kind: "part"; part: Uint8Array }
  | (Call & { id: number });

export type Reply =
  | { kind: "answer"; id: number; value: unknown }
  | { kind: "refusal"; id: number; message: string }
  | { kind: "progress"; progress: Progress; live: unknown }
  | { kind: "crash"; message: string; file?: string };

/** Frees byte arrays now. A thread that allocates little may not collect its garbage for minutes. */
export function free(values: unknown[]): void {
  for (const buffer of movable(values)) structuredClone(buffer, { transfer: [buffer] });
}

/** The buffers of the byte arrays among `values`, to be moved and not copied. */
export function movable(values: unknown[]): ArrayBuffer[] {
  return values.flatMap((value) => (value instanceof Uint8Array ? [value.buffer as ArrayBuffer] : []));
}
