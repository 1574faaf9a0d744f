//! The open project: the workspace, and the state of each feature that has any.

pub(crate) mod file;
mod format1;
pub(crate) mod log;
mod overview;
pub(crate) mod share;
pub(crate) mod summary;
#[cfg(test)]
mod tests;
mod training;

use std::path::PathBuf;
use std::sync::OnceLock;

use self::log::Log;
use crate::Import;
use crate::audit::{self, BylineScore, Findings, NamesakeScore};
use crate::corpus::{Record, WordScore};
use crate::error::Result;
use crate::evaluate::Metrics;
use crate::job::Progress;
use crate::lab::LabResults;
use crate::map::MapState;
use crate::models::sentence::SentenceModel;
use crate::outliers::{self, Experiments, Outliers};
use crate::people::{self, details::Signer};
use crate::reviewers::{self, ProposedReviewer, Reviewing};
use crate::sources::Sources;
use crate::terms::TermScore;
use crate::topics::listing::Topic;
use crate::topics::{GivenNames, TopicView};
use crate::workspace::{AuthorScore, Scorer, Settings, Workspace};

/// A corpus with its settings and trained models.
#[derive(Default, Clone)]
pub struct Project {
    log: Log,
    /// Made only if a program asks for them.
    records: OnceLock<Vec<Record>>,
    pub(crate) workspace: Workspace,
    pub(crate) sources: Sources,
    pub(crate) findings: Findings,
    pub(crate) map: MapState,
    pub(crate) topic_names: GivenNames,
    pub(crate) reviewing: Reviewing,
    pub(crate) lab: LabResults,
    pub(crate) experiments: Experiments,
}

impl Project {
    /// Adds papers, merging those that the project already has. A new corpus gets the stop list of its language.
    pub fn add_records(&mut self, records: Vec<Record>) {
        self.add(Import::of_records("Papers added by a program", records));
    }

    /// The same for files, whose unused columns and fields the project keeps too. Gives the [`Import::warnings`].
    pub fn add_files(&mut self, paths: &[PathBuf], watch: impl FnMut(&Progress)) -> Result<Vec<String>> {
        let import = Import::read_for_corpus(paths, watch)?;
        let warnings = import.warnings();
        self.add(import);
        Ok(warnings)
    }

    fn add(&mut self, import: Import) {
        let action = self.sources.add_any(&mut self.workspace, import, None).0;
        self.commit(action).expect("adding papers takes none away");
    }

    /// Every paper, whether or not it can be trained on.
    pub fn records(&self) -> &[Record] {
        self.records.get_or_init(|| self.workspace.corpus().corrected_records().collect())
    }

    pub fn settings(&self) -> &Settings {
        self.workspace.settings()
    }

    /// Checks and takes new settings. Models that they affect go out of date, but keep answering.
    pub fn set_settings(&mut self, settings: Settings) -> Result<()> {
        self.commit(self.workspace.change_settings(settings)?)
    }

    /// Who each name of each paper is, in the order of [`Self::records`].
    pub fn signers(&self) -> impl Iterator<Item = Signer<'_>> {
        people::details::signers(self.workspace.corpus())
    }

    /// The words that the ranking model scores highest for an author.
    pub fn author_words(&self, name: &str, count: usize) -> Result<Vec<WordScore>> {
        people::profile::author_words(&self.workspace, name, count)
    }

    /// The terms that set an author's own papers apart. No trained model is needed.
    pub fn author_terms(&self, name: &str, count: usize) -> Result<Vec<TermScore>> {
        let corpus = self.workspace.corpus();
        let papers: Vec<_> = corpus.papers_of(people::profile::named(corpus, name)?).collect();
        Ok(self.workspace.terms().distinctive(&papers, count))
    }

    /// The topics, in the order of their numbers.
    pub fn topics(&self) -> Result<Vec<Topic>> {
        Ok(TopicView::new(&self.workspace)?.report())
    }

    /// Each paper with the number of its leading topic. One that the model has not seen has none.
    pub fn leading_topics(&self) -> Result<Vec<(&Record, Option<usize>)>> {
        Ok(self.workspace.corpus().records().zip(TopicView::new(&self.workspace)?.leading_topics()).collect())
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

    /// For each manuscript, a panel of up to `size` authors of the corpus who have no conflict with it and have not
    /// written with each other. No trained model is needed.
    pub fn propose_reviewers(
        &self,
        manuscripts: &[Record],
        size: usize,
        model: Option<&mut SentenceModel>,
        watch: impl FnMut(&Progress),
    ) -> Result<Vec<ProposedReviewer>> {
        reviewers::propose_reviewers(&self.workspace, manuscripts, size, model, watch)
    }

    /// Scores every paper's byline, in the order of [`Self::records`]. No trained model is needed.
    pub fn audit_bylines(&self, watch: impl FnMut(&Progress)) -> Result<Vec<BylineScore>> {
        audit::audit_bylines(&self.workspace, watch)
    }

    /// Scores every author who has four or more papers, the likeliest namesakes first.
    pub fn audit_namesakes(&self, watch: impl FnMut(&Progress)) -> Result<Vec<NamesakeScore>> {
        audit::audit_namesakes(&self.workspace, watch)
    }
}

#[cfg(test)]
impl Project {
    pub(crate) fn corpus(&self) -> &crate::corpus::Corpus {
        self.workspace.corpus()
    }

    pub(crate) fn author(&self, name: &str) -> crate::corpus::AuthorId {
        self.corpus().find_author(&name.into()).unwrap()
    }

    pub(crate) fn merge(&mut self, from: crate::corpus::AuthorId, into: crate::corpus::AuthorId) {
        self.commit(people::merge(self.corpus(), from, into).unwrap()).unwrap();
    }

    pub(crate) fn review<T>(
        &mut self,
        change: impl FnOnce(&mut Reviewing, &Workspace) -> Result<T>,
    ) -> Result<T> {
        let (action, answer) = self.reviewing.propose(|draft| change(draft, &self.workspace))?;
        self.commit(action).map(|()| answer)
    }

    pub(crate) fn adjust(&mut self, change: impl FnOnce(&mut Settings)) {
        let mut settings = self.settings().clone();
        change(&mut settings);
        self.set_settings(settings).unwrap();
    }
}
