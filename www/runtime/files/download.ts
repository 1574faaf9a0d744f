import { onPage } from "../../engine/wasm";

export type Cell = string | number | boolean | undefined;

export function download(name: string, contents: Blob | Uint8Array | Uint8Array[] | string, type = ""): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([contents].flat() as BlobPart[], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function downloadCsv(name: string, rows: Cell[][]): void {
  downloadTable(name, onPage.csvTable(rows.map((row) => row.map((cell) => String(cell ?? "")))));
}

/** The byte-order mark makes spreadsheets read the file as UTF-8. */
export function downloadTable(name: string, table: Uint8Array): void {
  download(`${name}.csv`, new Blob(["\uFEFF", table as BlobPart]), "text/csv");
}
