/** Binary data that travels inside the page, as base64 in script elements that never run. */

export async function embedded(id: string): Promise<Blob | undefined> {
  const base64 = document.getElementById(`data-${id}`)?.textContent;
  if (!base64) return undefined;
  // The browser decodes a data address off the page's thread, and without any network.
  return (await fetch(`data:application/octet-stream;base64,${base64}`)).blob();
}
