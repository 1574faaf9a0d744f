//! What every feature works from: the corpus, the settings and the trained models.

mod models;
mod scorers;
mod settings;
mod topics;
pub(crate) mod training;

use std::sync::{Arc, OnceLock};

pub use self::models::Model;
pub(crate) use self::models::Models;
pub use self::scorers::{AuthorScore, Scorer};
pub use self::settings::Settings;
pub(crate) use self::topics::Topics;
use crate::corpus::{AuthorId, Basis, Corpus, PaperId};
use crate::error::{Result, ensure};
use crate::models::topics::Chain;

#[derive(Default, Clone)]
pub(crate) struct Workspace {
    corpus: Corpus,
    settings: Settings,
    /// Counts the edits that change what models are trained on.
    revision: u32,
    models: Option<Models>,
    /// What the next models will be trained on. The old ones serve until the first of those arrives.
    next_basis: OnceLock<Result<Basis>>,
    /// Chains that ended before the first one, which numbers the topics.
    early_chains: Vec<Chain>,
}

impl Workspace {
    pub(crate) fn new(corpus: Corpus, settings: Settings, revision: u32, models: Option<Models>) -> Self {
        Self { corpus, settings, revision, models, ..Self::default() }
    }

    pub(crate) fn corpus(&self) -> &Corpus {
        &self.corpus
    }

    pub(crate) fn revision(&self) -> u32 {
        self.revision
    }

    /// The only way to change the corpus, since any change puts the models out of date.
    pub(crate) fn edit_corpus<T>(&mut self, edit: impl FnOnce(&mut Corpus) -> T) -> T {
        self.start_revision();
        edit(&mut self.corpus)
    }

    pub(crate) fn merge_authors(&mut self, from: AuthorId, into: AuthorId) -> Result<()> {
        ensure!(from != into, InvalidArgument, "Choose two different names to merge.");
        self.edit_corpus(|corpus| corpus.merge_authors(from, into));
        Ok(())
    }

    /// Returns the edit's number.
    pub(crate) fn split_author(&mut self, author: AuthorId, papers: Vec<PaperId>) -> Result<u32> {
        self.corpus.check_split(author, &papers)?;
        Ok(self.edit_corpus(|corpus| corpus.split_author(author, papers)))
    }

    /// Does nothing if the edit has been undone already.
    pub(crate) fn undo_name_edit(&mut self, number: u32) {
        if self.corpus.name_edit(number).is_some() {
            self.edit_corpus(|corpus| corpus.undo_name_edit(number));
        }
    }

    /// Keeps what the models need of the texts, in a form from which none can be read back.
    pub(crate) fn forget_texts(&mut self) {
        self.corpus.forget_texts();
        if let Some(models) = &mut self.models {
            Arc::make_mut(&mut models.basis.dataset).forget_word_order();
        }
    }

    fn start_revision(&mut self) {
        self.revision += 1;
        self.next_basis.take();
        self.early_chains.clear();
    }
}
