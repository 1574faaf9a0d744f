import type { JSX } from "preact";
import { openFiles } from "../../state/opening";
import { hasCorpus } from "../../state/project";
import { linkTo, navigate } from "../../state/route";
import { isDark } from "../../state/theme";
import { AuthorSearch } from "../parts/AuthorSearch";
import { FileButton } from "../parts/FileButton";
import { ProjectMenu } from "./ProjectMenu";
import { SettingsButton } from "./SettingsDialog";
import { currentView, VIEWS } from "./views";

export function Header(): JSX.Element {
  return (
    <header class="top">
      <span class="brand">Byline</span>
      {hasCorpus.value && (
        <>
          <nav aria-label="Views">
            {VIEWS.map((view) => (
              <a
                key={view.id}
                href={linkTo({ view: view.id, part: undefined, paper: undefined })}
                aria-current={view === currentView() ? "page" : undefined}
              >
                {view.title}
              </a>
            ))}
          </nav>
          <AuthorSearch
            label="Search"
            placeholder="Search for an author"
            onPick={({ id }) => navigate({ author: id, paper: undefined })}
          />
        </>
      )}
      <div class="actions">
        {hasCorpus.value && (
          <>
            <FileButton label="Add files" multiple onFiles={openFiles} />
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
