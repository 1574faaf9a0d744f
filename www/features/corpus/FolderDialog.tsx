import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { importFiles } from "../../runtime/files/importFiles";
import { Dialog } from "../../ui/Dialog";
import { PassageField } from "./PassageField";

export function FolderDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const [passageWords, setPassageWords] = useState<number>();
  const read = (files: File[]): void => {
    onClose();
    files.sort((one, other) => (one.webkitRelativePath < other.webkitRelativePath ? -1 : 1));
    void importFiles(files, passageWords);
  };
  return (
    <Dialog title="Add a folder of texts" onClose={onClose}>
      <p>
        Put each author’s plain text files in a folder named after them, and choose the folder that holds
        those folders.
      </p>
      <p class="formula">{"novels / Jane Austen / emma.txt\nnovels / Mary Shelley / frankenstein.txt"}</p>
      <PassageField value={passageWords} onChange={setPassageWords} />
      <div class="row">
        <label class="button primary">
          Choose a folder
          <input
            type="file"
            class="unseen"
            ref={(input) => input?.setAttribute("webkitdirectory", "")}
            onChange={(event) => read([...(event.currentTarget.files ?? [])])}
          />
        </label>
        <span class="small muted">The browser may say “upload”, but nothing leaves your computer.</span>
      </div>
    </Dialog>
  );
}
