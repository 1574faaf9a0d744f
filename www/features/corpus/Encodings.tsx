import type { JSX } from "preact";
import type { Decoding, SourceLine } from "../../engine/types";
import { decodeAgain, decodedFiles } from "../../runtime/files/importFiles";
import { type Column, DataTable } from "../../ui/DataTable";

const ENCODINGS = {
  "UTF-8": "Unicode",
  "windows-1252": "Western European",
  macintosh: "Western European, old Mac",
  "windows-1250": "Central European",
  "ISO-8859-2": "Central European",
  "windows-1257": "Baltic",
  "windows-1251": "Cyrillic",
  "KOI8-R": "Cyrillic",
  "windows-1253": "Greek",
  "windows-1254": "Turkish",
  "windows-1255": "Hebrew",
  "windows-1256": "Arabic",
  "windows-1258": "Vietnamese",
  "windows-874": "Thai",
  GBK: "Simplified Chinese",
  Big5: "Traditional Chinese",
  Shift_JIS: "Japanese",
  "EUC-JP": "Japanese",
  "EUC-KR": "Korean",
};

type Row = Decoding & { source: number };

const COLUMNS: Column<Row>[] = [
  { title: "File", value: (row) => row.file },
  { title: "Read as", value: (row) => row.encoding },
  { title: "Sample word", value: (row) => row.sample },
  { title: "Change", show: (row) => <Choice {...row} /> },
];

export function Encodings({ files }: { files: SourceLine[] }): JSX.Element | null {
  const rows = files.flatMap(({ source, report }) =>
    (report.encodings ?? []).map((row) => ({ ...row, source })),
  );
  if (rows.length === 0) return null;
  return (
    <>
      <h3>Files that are not in UTF-8</h3>
      <p class="small muted">If a sample word is garbled, choose another encoding.</p>
      <DataTable name="encodings" columns={COLUMNS} rows={rows} pageSize={5} />
    </>
  );
}

function Choice({ source, file }: Row): JSX.Element {
  if (!decodedFiles.value?.has(source)) return <span class="muted">Remove the file and add it again.</span>;
  return (
    <select
      aria-label={`Encoding: ${file}`}
      value=""
      onChange={(event) => decodeAgain(source, file, event.currentTarget.value)}
    >
      <option value="" disabled>
        Read it as…
      </option>
      {Object.entries(ENCODINGS).map(([name, languages]) => (
        <option key={name} value={name}>
          {languages} ({name})
        </option>
      ))}
    </select>
  );
}
