//! The job that tells people apart, and the setting that turns it off.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Workspace;
use crate::corpus::AuthorId;
use crate::corpus::identity::Groups;
use crate::error::{Result, ensure};
use crate::models::same_author::grouping::GroupingTask;

/// How the names in bylines become people. Ids and the user's decisions count in either way.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum People {
    /// Split and join names by their co-authors, texts, years, venues and addresses.
    #[default]
    Resolve,
    /// Take each spelling for one person.
    AsWritten,
}

impl People {
    /// What a project had before there was a choice.
    pub(super) fn of_format_1() -> Self {
        Self::AsWritten
    }
}

impl Workspace {
    /// Whether the job has yet to see some papers. Until it has, their names are taken as written.
    pub(crate) fn are_people_due(&self) -> bool {
        self.settings.people == People::Resolve && !self.corpus.is_grouped()
    }

    pub(crate) fn knows_people(&self) -> bool {
        self.settings.people == People::Resolve && self.corpus.is_grouped()
    }

    /// Whether the job doubted that all of an author's papers are one person's, and the user has not settled it.
    pub(crate) fn may_be_several(&self, author: AuthorId) -> bool {
        let corpus = &self.corpus;
        let is_theirs = |signature| corpus.at(signature) == Some(author);
        let mut joins = corpus.cases().iter().filter(|case| case.is_joined);
        self.settings.people == People::Resolve
            && !corpus.is_confirmed(author)
            && joins.any(|case| is_theirs(&case.larger) && case.smaller.first().is_some_and(is_theirs))
    }

    pub(crate) fn grouping_task(&self) -> GroupingTask {
        GroupingTask::new(&self.corpus, self.current_basis().ok())
    }

    /// The names must then be replayed.
    pub(crate) fn set_grouping(&mut self, groups: Groups) -> Result<()> {
        ensure!(
            groups.revision == self.corpus.revision(),
            OutOfDate,
            "The corpus changed while people were being told apart."
        );
        self.corpus.set_grouping(groups);
        Ok(())
    }
}
