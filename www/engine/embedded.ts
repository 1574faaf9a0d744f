/** Binary data that travels inside the page, as base64 in script elements that never run. */

export async function embedded(id: string): Promise<Blob | undefined> {
  const isParsed = document.readyState !== "loading" || document.getElementById(`data-${id}`)?.nextSibling;
  if (!isParsed) await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  const base64 = document.getElementById(`data-${id}`)?.textContent;
  if (!base64) return undefined;
  // The browser decodes a data address off the page's thread, and without any network.
  return (await fetch(`data:application/octet-stream;base64,${base64}`)).blob();
}

/** The markup that `embedded` reads back. Base64 has no character that could end the element. */
export function embed(id: string, data: Blob): Promise<Blob> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onerror = () => reject(reader.error);
    reader.onload = () => {
      const address = String(reader.result);
      const base64 = new Blob([address]).slice(address.indexOf(",") + 1);
      resolve(new Blob([`<script type="application/octet-stream" id="data-${id}">`, base64, "</script>"]));
    };
    reader.readAsDataURL(data);
  });
}
