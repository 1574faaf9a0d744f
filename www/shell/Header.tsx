import type { JSX } from "preact";
import { linkToPapers } from "../features/overview/address";
import { ProjectMenu } from "../features/project/ProjectMenu";
import { SearchBox } from "../features/search/SearchBox";
import { SettingsButton } from "../features/training/SettingsDialog";
import { goTo, linkTo } from "../runtime/address";
import { takeAdded } from "../runtime/files/destinations";
import { pageTitle } from "../runtime/pageTitle";
import { hasCorpus } from "../runtime/project";
import { FileButton } from "../ui/FileButton";
import { isDark } from "../ui/theme";
import { currentView, VIEWS } from "./views";

export function Header(): JSX.Element {
  return (
    <header class="top">
      <span class="brand" title={pageTitle.value}>
        {pageTitle.value ?? "Byline"}
      </span>
      {hasCorpus.value && (
        <>
          <nav aria-label="Views">
            {VIEWS.filter((view) => !view.under).map((view) => (
              <a
                key={view.id}
                href={linkTo({ view: view.id, part: undefined, paper: undefined, for: undefined })}
                aria-current={view.id === (currentView().under ?? currentView().id) ? "page" : undefined}
              >
                {view.title}
              </a>
            ))}
          </nav>
          <SearchBox onTerm={(term) => goTo(linkToPapers({ term }))} />
        </>
      )}
      <div class="actions">
        {hasCorpus.value && (
          <>
            <FileButton label="Add files" multiple onFiles={takeAdded} />
            <ProjectMenu />
          </>
        )}
        <SettingsButton />
        <button
          type="button"
          aria-label={isDark.value ? "Use light colours" : "Use dark colours"}
          title="Light or dark"
          onClick={() => {
            isDark.value = !isDark.value;
          }}
        >
          <svg viewBox="0 0 16 16" width="16" height="16" aria-hidden="true">
            <circle cx="8" cy="8" r="6.5" fill="none" stroke="currentColor" stroke-width="1.5" />
            <path d="M8 1.5a6.5 6.5 0 0 1 0 13z" fill="currentColor" />
          </svg>
        </button>
      </div>
    </header>
  );
}
