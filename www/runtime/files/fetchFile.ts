/** A file from an address that the user gave, with a plain message when it cannot be had. */
export async function fetchFile(address: string, signal: AbortSignal): Promise<File> {
  const url = URL.canParse(address, location.href) ? new URL(address, location.href) : undefined;
  if (!url?.protocol.startsWith("http")) {
    throw new Error(`“${address}” is not a web address. To open a file on this computer, use “Add files”.`);
  }
  const refused = (): never => {
    signal.throwIfAborted();
    throw new Error(
      `${url.href} could not be loaded. The host may be unreachable, or may not let other pages read its files (CORS). Download the file and add it here.`,
    );
  };
  const response = await fetch(url, { signal, credentials: "omit" }).catch(refused);
  if (!response.ok) throw new Error(`${url.href} could not be loaded: the host answered ${response.status}.`);
  return new File([await response.blob().catch(refused)], url.pathname.split("/").at(-1) || url.host);
}
