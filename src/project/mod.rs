//! The open project: the workspace, and the state of each feature that has any.

mod file;
pub(crate) mod share;
pub(crate) mod summary;
mod training;

use crate::audit::{self, BylineScore, Findings, NamesakeScore};
use crate::corpus::{Record, WordScore};
use crate::error::Result;
use crate::evaluate::Metrics;
use crate::job::Progress;
use crate::lab::Study;
use crate::map::MapState;
use crate::outliers::{self, Experiments, Outliers};
use crate::people::{self, Suggestions};
use crate::reviewers::Reviewing;
use crate::sources::{self, Sources};
use crate::topics::GivenNames;
use crate::workspace::{AuthorScore, Scorer, Settings, Workspace};

/// A corpus with its settings and trained models.
#[derive(Default, Clone)]
pub struct Project {
    pub(crate) workspace: Workspace,
    pub(crate) sources: Sources,
    pub(crate) suggestions: Suggestions,
    pub(crate) findings: Findings,
    pub(crate) map: MapState,
    pub(crate) topic_names: GivenNames,
    pub(crate) reviewing: Reviewing,
    pub(crate) study: Option<Study>,
    pub(crate) experiments: Experiments,
}

impl Project {
    /// Adds papers, merging those that the project already has. A new corpus gets the stop list of its language.
    pub fn add_records(&mut self, records: Vec<Record>) {
        sources::add_records(&mut self.workspace, records);
    }

    /// Every paper, whether or not it can be trained on.
    pub fn records(&self) -> &[Record] {
        self.workspace.corpus().records()
    }

    pub fn settings(&self) -> &Settings {
        self.workspace.settings()
    }

    /// Checks and takes new settings. Models that they affect go out of date, but keep answering.
    pub fn set_settings(&mut self, settings: Settings) -> Result<()> {
        self.workspace.set_settings(settings)
    }

    /// The words that the ranking model scores highest for an author.
    pub fn author_words(&self, name: &str, count: usize) -> Result<Vec<WordScore>> {
        people::profile::author_words(&self.workspace, name, count)
    }

    /// The most accurate scorer for this corpus that needs no further training.
    pub fn best_scorer(&self) -> Scorer {
        self.workspace.best_scorer()
    }

    /// For each record in turn, its `count` best-fitting authors, best first. The records' bylines are ignored.
    pub fn attribute<'a>(
        &'a self,
        records: &'a [Record],
        scorer: Scorer,
        count: usize,
    ) -> Result<impl Iterator<Item = Vec<AuthorScore<'a>>>> {
        self.workspace.attribute(records, scorer, count)
    }

    /// How high the scorer ranks the records' true authors. Authors whom the models have not seen are left out.
    pub fn evaluate(&self, records: &[Record], scorer: Scorer) -> Result<Metrics> {
        self.workspace.evaluate(records, scorer)
    }

    /// Flags the `test` papers whose perplexity under the topic model exceeds a percentile of the `valid` ones'.
    pub fn outliers(&self, valid: &[Record], test: &[Record], percentile: f64) -> Result<Outliers> {
        outliers::outliers(&self.workspace, valid, test, percentile)
    }

    /// Scores every paper's byline, in the order of [`Self::records`]. No trained model is needed.
    pub fn audit_bylines(&self, watch: impl FnMut(&Progress)) -> Result<Vec<BylineScore>> {
        audit::audit_bylines(&self.workspace, watch)
    }

    /// Scores every author who has four or more papers, the likeliest namesakes first.
    pub fn audit_namesakes(&self, watch: impl FnMut(&Progress)) -> Result<Vec<NamesakeScore>> {
        audit::audit_namesakes(&self.workspace, watch)
    }

    /// A new project with these settings and the papers from before a batch, so that files can be read again.
    pub(crate) fn before_batch(&self, batch: usize) -> Result<Self> {
        let (sources, corpus) = self.sources.before_batch(self.workspace.corpus(), batch)?;
        Ok(Self {
            workspace: Workspace::new(corpus, self.settings().clone(), self.workspace.revision(), None),
            sources,
            topic_names: self.topic_names.clone(),
            reviewing: self.reviewing.for_another_corpus(),
            ..Self::default()
        })
    }
}

#[cfg(test)]
impl Project {
    pub(crate) fn adjust(&mut self, change: impl FnOnce(&mut Settings)) {
        let mut settings = self.settings().clone();
        change(&mut settings);
        self.set_settings(settings).unwrap();
    }
}
