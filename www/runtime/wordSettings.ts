import type { WordSettings } from "../engine/types";
import { queueEdit } from "./editQueue";
import { change, summary } from "./project";

export function editWords(edit: (words: WordSettings) => Partial<WordSettings>): Promise<unknown> {
  return queueEdit(async () => {
    const settings = summary.value?.settings;
    if (settings)
      await change("setSettings", { ...settings, words: { ...settings.words, ...edit(settings.words) } });
  });
}

export function setStopList(code: string, isOn: boolean): Promise<unknown> {
  return editWords(({ stopLists }) => ({
    stopLists: [...stopLists.filter((other) => other !== code), ...(isOn ? [code] : [])],
  }));
}
