//! The open corpus, its models and what the user has decided about them.
//!
//! Each feature adds its methods to [`Project`] in a module of its own.

pub(crate) mod ask;
pub(crate) mod audit;
mod file;
pub(crate) mod lab;
pub(crate) mod lesson;
pub(crate) mod map;
mod models;
pub(crate) mod names;
pub(crate) mod outliers;
pub(crate) mod parcel;
pub(crate) mod profile;
pub(crate) mod reviewers;
mod settings;
pub(crate) mod share;
pub(crate) mod sources;
pub(crate) mod summary;
pub(crate) mod topics;

use std::sync::OnceLock;

pub use self::models::Model;
pub(crate) use self::models::Models;
pub use self::settings::Settings;
use crate::corpus::{Basis, Corpus, Record};
use crate::error::Result;

/// A corpus with its settings and trained models.
#[derive(Default, Clone)]
pub struct Project {
    corpus: Corpus,
    settings: Settings,
    /// Counts the edits that change what models are trained on.
    revision: u32,
    models: Option<Models>,
    sources: sources::Sources,
    topic_names: topics::GivenNames,
    findings: audit::Findings,
    suggestions: names::Suggestions,
    reviewing: reviewers::Reviewing,
    /// What the next models will be trained on. The old ones serve until the first of those arrives.
    next_basis: OnceLock<Result<Basis>>,
}

impl Project {
    /// Adds papers, merging those that the project already has.
    pub fn add_records(&mut self, records: Vec<Record>) {
        self.edit_corpus(|corpus| corpus.add(records));
    }

    /// Every paper, whether or not it can be trained on.
    pub fn records(&self) -> &[Record] {
        self.corpus.records()
    }

    /// The only way to change the corpus, since any change puts the models out of date.
    fn edit_corpus<T>(&mut self, edit: impl FnOnce(&mut Corpus) -> T) -> T {
        self.start_revision();
        edit(&mut self.corpus)
    }

    fn start_revision(&mut self) {
        self.revision += 1;
        self.next_basis.take();
    }
}
