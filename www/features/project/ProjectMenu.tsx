import type { JSX } from "preact";
import { useState } from "preact/hooks";
import {
  eraseKeptProject,
  hasKeptProject,
  isKept,
  keepProject,
  openKeptProject,
} from "../../runtime/files/browserCopy";
import { openFiles } from "../../runtime/files/openFiles";
import { isUnsaved, saveProject, startAfresh } from "../../runtime/files/projectFile";
import { Dialog } from "../../ui/Dialog";
import { FileButton } from "../../ui/FileButton";
import { SharingForm } from "./SharingForm";
import { sharePage } from "./sharePage";

export function ProjectMenu(): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const andClose = (action: () => unknown) => (): void => {
    setOpen(false);
    action();
  };
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        Project
      </button>
      {isOpen && (
        <Dialog title="Project" onClose={() => setOpen(false)}>
          <div class="columns">
            <div class="stack">
              <section class="card stack">
                <h3>Save and open</h3>
                <p class="small muted">
                  One file holds the papers, your changes, the models and all results. Removed files stay in
                  it, so that they can be brought back.{" "}
                  {isUnsaved.value ? "There are unsaved changes." : "All changes are saved."}
                </p>
                <div class="row">
                  <button type="button" class="primary" onClick={andClose(saveProject)}>
                    Save project
                  </button>
                  <FileButton label="Open project" onFiles={(files) => andClose(() => openFiles(files))()} />
                  <button type="button" onClick={andClose(startAfresh)}>
                    Start afresh
                  </button>
                </div>
              </section>
              <BrowserCopy />
            </div>
            <SharingForm onShare={(sharing, title) => andClose(() => sharePage(sharing, title))()} />
          </div>
        </Dialog>
      )}
    </>
  );
}

function BrowserCopy(): JSX.Element {
  return (
    <section class="card stack">
      <h3>Keep in this browser</h3>
      <p class="small muted">
        {isKept.value
          ? "This project is kept here as you work, and comes back when you reload."
          : "Brings the project back after a reload. Others who use this browser, and other HTML files opened from this computer, may be able to read it."}
      </p>
      <div class="row">
        {!isKept.value && (
          <button type="button" onClick={keepProject}>
            Keep this project
          </button>
        )}
        {hasKeptProject.value && !isKept.value && (
          <button type="button" onClick={openKeptProject}>
            Open the kept copy
          </button>
        )}
        {hasKeptProject.value && (
          <button type="button" onClick={eraseKeptProject}>
            Erase the kept copy
          </button>
        )}
      </div>
    </section>
  );
}
