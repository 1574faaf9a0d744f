export function whole(value: number): string {
  return Math.round(value).toLocaleString("en");
}

/** "1 paper", "1,200 papers". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${whole(count)} ${count === 1 ? noun : plural}`;
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

export function duration(seconds: number): string {
  if (seconds >= 90) return `${Math.round(seconds / 60)} min`;
  return `${seconds < 9.95 ? seconds.toFixed(1) : Math.round(seconds)} s`;
}

/** "2019–2023", "2019", "from 2019", "up to 2023", or nothing. */
export function yearsInWords({ from, to }: { from?: number; to?: number }): string {
  if (from === undefined) return to === undefined ? "" : `up to ${to}`;
  if (to === undefined) return `from ${from}`;
  return from === to ? String(from) : `${from}–${to}`;
}
