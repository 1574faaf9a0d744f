/** The open project: questions to it, changes to it, and signals that tell views when to ask again. */
import { batch, computed, signal } from "@preact/signals";
import { ProjectOwner } from "../engine/owner";
import type { Answer, Arguments, Change, Question, Read, Write } from "../engine/protocol";
import type { Model, Summary } from "../engine/types";
import { notices } from "./notices";
import { cancelWork } from "./work";

let owner: ProjectOwner | undefined;

/** `undefined` until the project has been changed or opened. */
export const summary = signal<Summary | undefined>(undefined);
/** Rises with every change. */
export const version = signal(0);
/** Rises when the corpus is edited or replaced. Results that the page holds itself are void after that. */
export const corpusVersion = signal(0);
/** Rises when another project takes this one's place. */
export const projectVersion = signal(0);

export const hasCorpus = computed(() => (summary.value?.papers ?? 0) > 0);

export function isTrained(model: Model): boolean {
  return summary.value?.trained.includes(model) ?? false;
}

/** Starts the owner, if it is not running yet. */
export function connected(): ProjectOwner {
  owner ??= new ProjectOwner();
  return owner;
}

export function ask<Name extends Question>(name: Name, ...args: Arguments<Name>): Promise<Answer<Name>> {
  return read({ kind: "ask", name, args }) as Promise<Answer<Name>>;
}

export function change<Name extends Change>(name: Name, ...args: Arguments<Name>): Promise<Answer<Name>> {
  return write({ kind: "change", name, args }) as Promise<Answer<Name>>;
}

export function readable(file: Blob): Promise<Blob | Uint8Array<ArrayBuffer>> {
  return connected().readable(file);
}

/** The owner answers in order, so the last call ends last. */
let lastCall: Promise<unknown> | undefined;

function noted<T>(call: Promise<T>): Promise<T> {
  lastCall = call.catch(() => {});
  return call;
}

/** Views ask again in an effect, which runs within this time of a change. */
const EFFECT_MS = 120;

/** Waits until the changes made so far, and the questions that follow from them, have been answered. */
export async function whenAnswered(): Promise<void> {
  for (let round = 0; round < 5; round++) {
    const awaited = lastCall;
    await awaited;
    await new Promise((resolve) => setTimeout(resolve, EFFECT_MS));
    if (awaited === lastCall) return;
  }
}

export function read(call: Read): Promise<unknown> {
  return noted(connected().read(call));
}

export async function write(call: Write): Promise<unknown> {
  const [answer, latest] = await noted(connected().write(call));
  publish(latest, call.name === "open");
  return answer;
}

export async function closeProject(): Promise<void> {
  cancelWork();
  notices.value = [];
  await connected().reset();
  publish(undefined, true);
}

function publish(latest: Summary | undefined, isAnotherProject: boolean): void {
  batch(() => {
    if (isAnotherProject) projectVersion.value++;
    if (isAnotherProject || latest?.revision !== summary.value?.revision) {
      cancelWork(({ kind }) => (isAnotherProject ? kind.scope !== "page" : kind.scope === "corpus"));
      corpusVersion.value++;
    }
    summary.value = latest;
    version.value++;
  });
}
