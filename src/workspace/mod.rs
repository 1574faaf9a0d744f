//! What every feature works from: the corpus, the settings and the trained models.

mod action;
mod attribution;
mod models;
mod people;
mod results;
mod scorers;
mod settings;
mod style;
mod teams;
mod terms;
mod topics;
pub(crate) mod training;

use std::sync::OnceLock;

pub(crate) use self::action::Action;
pub(crate) use self::attribution::Judged;
pub use self::attribution::{AuthorScore, Caveat};
pub use self::models::Model;
pub(crate) use self::models::Models;
pub use self::people::People;
pub(crate) use self::results::{Kept, Shown};
pub use self::scorers::Scorer;
pub use self::settings::Settings;
pub(crate) use self::teams::{Grain, Teams};
pub(crate) use self::topics::{Described, Topics};
use crate::Record;
use crate::corpus::identity::Change;
use crate::corpus::{Basis, Corpus, PaperEdit};
use crate::error::Result;
use crate::job::Deferred;
use crate::models::topics::Chain;
use crate::stored::checksum;
use crate::terms::Terms;

#[derive(Default, Clone)]
pub(crate) struct Workspace {
    corpus: Corpus,
    settings: Settings,
    /// A checksum of all that models are trained on, so undoing an edit brings them up to date again.
    revision: u32,
    /// Keeps the revision as it was where a migration or a shared copy stores the same corpus in another form.
    revision_offset: u32,
    /// Oldest first. A model stays with its revision until its successor is done.
    generations: Vec<Models>,
    teams: teams::TeamsByGrain,
    /// What the next models will be trained on.
    next_basis: OnceLock<Result<Basis>>,
    /// Chains that ended before the first one, which numbers the topics.
    early_chains: Vec<Chain>,
    terms: Deferred<Terms>,
}

impl Workspace {
    /// One whose edits have yet to be replayed.
    pub(crate) fn new(corpus: Corpus, generations: Vec<Models>, revision_offset: u32) -> Self {
        Self { corpus, generations, revision_offset, ..Self::default() }
    }

    /// One that no log stands behind.
    pub(crate) fn of(corpus: Corpus, settings: Settings) -> Self {
        Self { corpus, settings, ..Self::default() }
    }

    pub(crate) fn corpus(&self) -> &Corpus {
        &self.corpus
    }

    pub(crate) fn revision(&self) -> u32 {
        self.revision
    }

    pub(crate) fn revision_offset(&self) -> u32 {
        self.revision_offset
    }

    pub(crate) fn generations(&self) -> &[Models] {
        &self.generations
    }

    /// See [`Corpus::keep_reading`].
    pub(crate) fn keep_reading(&mut self, records: Vec<Record>, places: Option<Vec<u32>>) -> u32 {
        self.corpus.keep_reading(records, places)
    }

    /// Takes the edits in force. `None` says that those have not changed.
    pub(crate) fn replay(
        &mut self,
        papers: Option<&[&PaperEdit]>,
        names: Option<&[&Change]>,
        settings: Settings,
    ) {
        let texts = self.corpus.text_revision();
        papers.inspect(|edits| self.corpus.replay_papers(edits));
        if (texts, &settings.words, &settings.terms)
            != (self.corpus.text_revision(), &self.settings.words, &self.settings.terms)
        {
            self.forget_terms();
        }
        names.inspect(|changes| self.corpus.replay_names(changes, settings.people == People::Resolve));
        if papers.is_some() || names.is_some() {
            self.teams = Default::default();
        }
        let revision =
            checksum(&(self.corpus.revision(), settings.seed, &settings.words)) ^ self.revision_offset;
        if revision != self.revision {
            self.next_basis.take();
        }
        self.early_chains.retain(|_| revision == self.revision && settings.topics == self.settings.topics);
        (self.revision, self.settings) = (revision, settings);
    }

    /// Says that the present state is the one that was known by this revision.
    pub(crate) fn resume_revision(&mut self, revision: u32) {
        self.revision_offset ^= std::mem::replace(&mut self.revision, revision) ^ revision;
    }
}
