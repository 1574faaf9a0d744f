import { signal } from "@preact/signals";
import { Cancelled } from "../engine/connection";

export interface Notice {
  tone: "error" | "info";
  text: string;
}

export const notices = signal<Notice[]>([]);

export function notify(text: string, tone: Notice["tone"] = "info"): void {
  notices.value = [...notices.value.filter((notice) => notice.text !== text).slice(-2), { tone, text }];
}

export function dismiss(notice: Notice): void {
  notices.value = notices.value.filter((other) => other !== notice);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Runs an action. If it fails, the user is told and the result is `undefined`. */
export async function attempt<T>(action: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await action();
  } catch (error) {
    if (!(error instanceof Cancelled)) notify(messageOf(error), "error");
    return undefined;
  }
}
