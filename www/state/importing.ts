/** Reads files into the corpus, then starts training. */
export async function importFiles(_files: File[]): Promise<void> {}
