import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Sharing } from "../../engine/types";
import { eraseKeptProject, hasKeptProject, isKept, keepProject } from "../../runtime/files/browserCopy";
import { openFiles } from "../../runtime/files/openFiles";
import { isUnsaved, saveProject, startAfresh } from "../../runtime/files/projectFile";
import { Dialog } from "../../ui/Dialog";
import { FileButton } from "../../ui/FileButton";
import { CheckField } from "../../ui/fields";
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
                  One file holds the papers, name fixes, settings, models and map.{" "}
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
            <SharingForm onShare={(sharing) => andClose(() => sharePage(sharing))()} />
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
        {hasKeptProject.value && (
          <button type="button" onClick={eraseKeptProject}>
            Erase the kept copy
          </button>
        )}
      </div>
    </section>
  );
}

function SharingForm({ onShare }: { onShare: (sharing: Sharing) => void }): JSX.Element {
  const [sharing, setSharing] = useState<Sharing>({ texts: true, findings: false, reviewing: false });
  const bind = (key: keyof Sharing) => ({
    value: sharing[key],
    onChange: (value: boolean): void => setSharing({ ...sharing, [key]: value }),
  });
  return (
    <section class="card stack">
      <h3>Share as a page</h3>
      <p class="small muted">
        One HTML file that opens offline on this view, already trained. It holds every paper’s title, byline,
        id (or its file’s name) and other columns, how often it uses each word, and your name fixes, settings,
        models and map. Also include:
      </p>
      <CheckField
        label="Abstracts and full texts"
        hint="Check that you may pass them on."
        {...bind("texts")}
      />
      <CheckField label="Audit findings" hint="With what you accepted and dismissed." {...bind("findings")} />
      <CheckField label="Submissions and reviewers" hint="Usually confidential." {...bind("reviewing")} />
      <div>
        <button type="button" onClick={() => onShare(sharing)}>
          Share as a page
        </button>
      </div>
    </section>
  );
}
