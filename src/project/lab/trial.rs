//! From a plan for a split to the papers to train on, the papers to measure on, and what was dropped.

use std::sync::Arc;

use rand::seq::SliceRandom;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::corpus::identity::fold;
use crate::corpus::split::{Split, YearCuts};
use crate::corpus::{AuthorId, AuthorScorer, Basis, Corpus, Dataset, PaperId, Record};
use crate::error::{Result, check_range, ensure};
use crate::evaluate::{Estimates, estimates, true_ranks};
use crate::job::Pace;
use crate::math::seeded;
use crate::project::Project;

/// A shorter title, such as "Editorial", does not identify a paper.
const SHORTEST_TELLING_TITLE: usize = 25;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) enum SplitMethod {
    Random,
    Year,
    /// The corpus for training, and files for the other parts.
    Files,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) enum SplitPart {
    Training,
    Validation,
    Test,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct TrialPlan {
    pub(super) method: SplitMethod,
    /// The fewest training papers that an author must have to be ranked.
    pub(super) min_papers: u32,
    /// For a split by year. A report fills in those that were left open.
    pub(super) valid_from: Option<i32>,
    pub(super) test_from: Option<i32>,
    pub(super) measure_on: SplitPart,
    /// A larger part is sampled, since every paper measured is scored against every author.
    pub(super) most_measured: u32,
}

#[derive(Default)]
pub(crate) struct HeldOutFiles {
    pub(crate) valid: Vec<Record>,
    pub(crate) test: Vec<Record>,
}

/// What a split kept.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub(crate) struct SplitReport {
    pub(super) plan: TrialPlan,
    seed: u32,
    /// The usable papers of each part.
    pub(super) training: usize,
    pub(super) validation: usize,
    pub(super) test: usize,
    pub(super) measured: usize,
    pub(super) authors: usize,
    pub(super) dropped: Dropped,
}

/// What a split left out, by cause.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Dropped {
    pub(super) unsigned_papers: usize,
    pub(super) undated_papers: usize,
    /// Papers of the corpus that are also in the held-out files.
    pub(super) shared_papers: usize,
    /// Authors of the corpus with too few training papers.
    pub(super) authors: usize,
    /// Left without an author or a word.
    pub(super) training_papers: usize,
    /// Left without an author.
    pub(super) held_out_papers: usize,
}

/// One split, as a worker needs it.
#[derive(Serialize, Deserialize)]
pub(super) struct Trial {
    pub(super) training: Arc<Dataset>,
    /// Every paper has an author.
    measured: Dataset,
    /// The document of each measured paper, numbered from zero.
    documents: Vec<u32>,
    pub(super) report: SplitReport,
}

impl Trial {
    pub(super) async fn measure<Live>(&self, scorer: &dyn AuthorScorer, pace: &Pace<Live>) -> Result<Estimates> {
        let ranks = true_ranks(scorer, &self.measured, &pace.part(0.0..0.9)).await;
        estimates(&ranks, &self.documents, self.measured.author_count, self.report.seed, &pace.part(0.9..1.0)).await
    }
}

impl Project {
    pub(super) fn trial(&self, mut plan: TrialPlan, files: &HeldOutFiles) -> Result<(Trial, Basis)> {
        check_range("The fewest training papers for an author", plan.min_papers, 1, 1000)?;
        check_range("The most papers to measure on", plan.most_measured, 1, 1_000_000)?;
        let (corpus, seed) = (&self.corpus, self.settings.seed);
        let signed = || corpus.papers().filter(|&paper| !corpus.byline(paper).is_empty());
        let mut dropped = Dropped { unsigned_papers: corpus.papers().len() - signed().count(), ..Dropped::default() };
        let records = |papers: Vec<PaperId>| papers.into_iter().map(|paper| corpus.record(paper)).collect();
        let parts = |split: Split| -> (_, [Vec<&Record>; 2]) { (split.train, [split.valid, split.test].map(records)) };

        let (train, held_out) = match plan.method {
            SplitMethod::Random => parts(Split::random(corpus, seed)),
            SplitMethod::Year => {
                let cuts = YearCuts::choose(corpus, plan.valid_from, plan.test_from)?;
                (plan.valid_from, plan.test_from) = (Some(cuts.valid_from), Some(cuts.test_from));
                let split = Split::by_year(corpus, cuts);
                dropped.undated_papers = signed().count() - split.train.len() - split.valid.len() - split.test.len();
                parts(split)
            }
            SplitMethod::Files => {
                let marks: FxHashSet<_> = files.valid.iter().chain(&files.test).flat_map(identifying_marks).collect();
                let is_new = |&paper: &PaperId| !identifying_marks(corpus.record(paper)).any(|mark| marks.contains(&mark));
                let train: Vec<_> = signed().filter(is_new).collect();
                dropped.shared_papers = signed().count() - train.len();
                (train, [&files.valid, &files.test].map(|part| part.iter().collect()))
            }
        };

        let basis = self.training_basis(&train, plan.min_papers)?;
        dropped.authors = corpus.authors().count() - basis.authors.len();
        dropped.training_papers = train.len() - basis.papers.len();
        let [valid, test] = held_out.map(|mut part| {
            let before = part.len();
            part.retain(|record| basis.byline_rows(corpus, record).iter().any(Option::is_some));
            dropped.held_out_papers += before - part.len();
            part
        });

        let sizes = (valid.len(), test.len());
        let (name, mut chosen) = match plan.measure_on {
            SplitPart::Training => ("training", records(basis.papers.clone())),
            SplitPart::Validation => ("validation", valid),
            SplitPart::Test => ("test", test),
        };
        ensure!(
            !chosen.is_empty(),
            "This split has no {name} paper by an author with enough training papers, so nothing can be measured. \
             Choose another split or part, or lower the fewest training papers for an author."
        );
        if chosen.len() > plan.most_measured as usize {
            chosen.shuffle(&mut seeded(seed, 1));
            chosen.truncate(plan.most_measured as usize);
        }
        let report = SplitReport {
            plan,
            seed,
            training: basis.papers.len(),
            validation: sizes.0,
            test: sizes.1,
            measured: chosen.len(),
            authors: basis.authors.len(),
            dropped,
        };
        let measured = encoded(corpus, &basis, &chosen);
        Ok((Trial { training: Arc::clone(&basis.dataset), measured, documents: document_numbers(&chosen), report }, basis))
    }

    fn training_basis(&self, papers: &[PaperId], min_papers: u32) -> Result<Basis> {
        ensure!(!papers.is_empty(), "This split leaves no paper with an author to train on.");
        let mut counts: FxHashMap<AuthorId, u32> = FxHashMap::default();
        for &author in papers.iter().flat_map(|&paper| self.corpus.byline(paper)) {
            *counts.entry(author).or_default() += 1;
        }
        counts.retain(|_, count| *count >= min_papers);
        ensure!(
            counts.len() >= 2,
            "Ranking needs two authors with {min_papers} or more training papers, and this split has {}. Add papers, \
             or lower the fewest training papers for an author.",
            counts.len()
        );
        let keep = |author| counts.contains_key(&author);
        Basis::of_part(&self.corpus, papers.iter().copied(), keep, &self.settings.words)
    }
}

fn encoded(corpus: &Corpus, basis: &Basis, records: &[&Record]) -> Dataset {
    basis.held_out_records(corpus, &records.iter().copied().cloned().collect::<Vec<_>>())
}

/// Anything that gives a held-out paper away if a training paper has it too.
#[derive(PartialEq, Eq, Hash)]
enum Mark<'a> {
    Text(&'a str),
    Title(String),
    Doi(&'a str),
    Document(&'a str),
}

fn identifying_marks(record: &Record) -> impl Iterator<Item = Mark<'_>> {
    let text = Some(record.text.trim()).filter(|text| !text.is_empty());
    let title = Some(fold(&record.title)).filter(|title| title.len() >= SHORTEST_TELLING_TITLE || text.is_none());
    let (doi, document) = (record.doi.as_deref(), record.document.as_deref());
    [text.map(Mark::Text), title.map(Mark::Title), doi.map(Mark::Doi), document.map(Mark::Document)]
        .into_iter()
        .flatten()
}

fn document_numbers(records: &[&Record]) -> Vec<u32> {
    let mut numbers = FxHashMap::default();
    let number = |(place, record): (usize, &&Record)| {
        let next = numbers.len() as u32;
        *numbers.entry(record.document.clone().ok_or(place)).or_insert(next)
    };
    records.iter().enumerate().map(number).collect()
}
