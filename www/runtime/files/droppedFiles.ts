/** The dropped files, and those inside dropped folders. Call it before the drop event ends. */
export async function filesOfDrop(drop: DataTransfer): Promise<File[]> {
  const items = [...drop.items].filter((item) => item.kind === "file");
  const found = items.map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesUnder(entry) : [file].filter((present) => present !== null);
  });
  return (await Promise.all(found)).flat();
}

/** Each file is named by its path, since a text's folder names its author. */
async function filesUnder(entry: FileSystemEntry): Promise<File[]> {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) {
    const file = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
    return [new File([file], entry.fullPath.slice(1))];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const entries: FileSystemEntry[] = [];
  // A reader hands out a hundred entries at a time.
  for (let count = -1; count < entries.length; ) {
    count = entries.length;
    entries.push(...(await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends))));
  }
  entries.sort((one, other) => (one.name < other.name ? -1 : 1));
  return (await Promise.all(entries.map(filesUnder))).flat();
}
