//! From a plan for a split to the papers to train on and the papers to measure on.

use std::sync::Arc;

use rand::seq::SliceRandom;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::HeldOutFiles;
use super::plan::{Dropped, SplitMethod, SplitPart, SplitPlan, SplitReport};
use crate::corpus::split::{Split, YearCuts};
use crate::corpus::{AuthorId, AuthorScorer, Basis, Corpus, Dataset, PaperId, Record, Text};
use crate::error::{Result, check_range, ensure};
use crate::evaluate::{Estimates, TrueRanks, estimates};
use crate::job::Pace;
use crate::math::seeded;
use crate::models::style::Sample;
use crate::workspace::Workspace;

/// One split, as a worker needs it.
#[derive(Serialize, Deserialize)]
pub(super) struct HeldOutSplit {
    pub(super) training: Arc<Dataset>,
    /// Every paper has an author.
    measured: Dataset,
    /// The document of each measured paper, numbered from zero.
    documents: Vec<u32>,
    pub(super) style: Option<StyleTexts>,
    pub(super) report: SplitReport,
}

/// Style reads the stop words and punctuation that a dataset leaves out.
#[derive(Serialize, Deserialize)]
pub(super) struct StyleTexts {
    pub(super) training: Vec<Sample>,
    pub(super) measured: Vec<String>,
}

impl HeldOutSplit {
    pub(super) fn hide_years(&mut self) {
        let mut undated = self.measured.select([]);
        for (paper, byline) in self.measured.bylines.rows().enumerate() {
            undated.push(Text { year: None, ..self.measured.text(paper) }, byline.iter().copied());
        }
        self.measured = undated;
    }

    pub(super) async fn measure<Live>(
        &self,
        scorer: &dyn AuthorScorer,
        pace: &Pace<Live>,
    ) -> Result<Estimates> {
        self.measure_scores(|paper| scorer.score_authors(self.measured.text(paper)), pace).await
    }

    /// `scores` gives every author's score for a measured paper.
    pub(super) async fn measure_scores<Live>(
        &self,
        scores: impl Fn(usize) -> Vec<f32>,
        pace: &Pace<Live>,
    ) -> Result<Estimates> {
        let mut ranks = Vec::new();
        for (paper, byline) in self.measured.bylines.rows().enumerate() {
            ranks.push(TrueRanks::new(&scores(paper), byline));
            pace.part(0.0..0.9).pause("Ranking authors", paper, self.documents.len()).await;
        }
        estimates(&ranks, &self.documents, self.measured.author_count, self.report.seed, &pace.part(0.9..1.0))
            .await
    }
}

/// A paper of the corpus or of a file, with the people whom its names stand for.
struct Signed<'a> {
    record: &'a Record,
    authors: Vec<AuthorId>,
}

impl<'a> Signed<'a> {
    fn in_corpus(corpus: &'a Corpus, papers: &[PaperId]) -> Vec<Self> {
        let signed = |&paper| Self { record: corpus.record(paper), authors: corpus.byline(paper).to_vec() };
        papers.iter().map(signed).collect()
    }

    fn in_file(corpus: &Corpus, records: &'a [Record]) -> Vec<Self> {
        let signed = |record: &'a Record| {
            let mut authors: Vec<_> =
                record.authors.iter().filter_map(|name| corpus.find_author(name)).collect();
            authors.sort_unstable();
            authors.dedup();
            Self { record, authors }
        };
        records.iter().map(signed).collect()
    }

    fn author_rows(&self, basis: &Basis) -> impl Iterator<Item = u32> {
        self.authors.iter().filter_map(|&author| basis.author_row(author))
    }
}

/// A split before authors with too few papers are dropped.
struct Parts<'a> {
    train: Vec<PaperId>,
    /// For validation and for testing.
    held_out: [Vec<Signed<'a>>; 2],
    dropped: Dropped,
}

impl<'a> Parts<'a> {
    /// Fills in the years that the plan leaves open.
    fn new(corpus: &'a Corpus, plan: &mut SplitPlan, files: &'a HeldOutFiles, seed: u32) -> Result<Self> {
        let signed = || corpus.papers().filter(|&paper| !corpus.byline(paper).is_empty());
        let signed_count = signed().count();
        let mut dropped =
            Dropped { unsigned_papers: corpus.papers().len() - signed_count, ..Dropped::default() };
        let Split { train, valid, test } = match plan.method {
            SplitMethod::Random => Split::random(corpus, seed),
            SplitMethod::Year => {
                let cuts = YearCuts::choose(corpus, plan.valid_from, plan.test_from)?;
                (plan.valid_from, plan.test_from) = (Some(cuts.valid_from), Some(cuts.test_from));
                Split::by_year(corpus, cuts)
            }
            SplitMethod::Files => {
                let train = files.unrelated(corpus, signed());
                dropped.shared_papers = signed_count - train.len();
                let held_out = [&files.valid, &files.test].map(|part| Signed::in_file(corpus, part));
                return Ok(Self { train, held_out, dropped });
            }
        };
        dropped.undated_papers = signed_count - train.len() - valid.len() - test.len();
        Ok(Self { train, held_out: [valid, test].map(|part| Signed::in_corpus(corpus, &part)), dropped })
    }
}

pub(super) fn split(
    workspace: &Workspace,
    mut plan: SplitPlan,
    files: &HeldOutFiles,
    with_style: bool,
) -> Result<(HeldOutSplit, Basis)> {
    check_range("The fewest training papers for an author", plan.min_papers, 1, 1000)?;
    check_range("The most papers to measure on", plan.most_measured, 1, 1_000_000)?;
    let (corpus, seed) = (workspace.corpus(), workspace.settings().seed);
    let Parts { train, held_out, mut dropped } = Parts::new(corpus, &mut plan, files, seed)?;

    let basis = training_basis(workspace, &train, plan.min_papers)?;
    dropped.authors = corpus.authors().count() - basis.authors.len();
    dropped.training_papers = train.len() - basis.papers.len();
    let [valid, test] = held_out.map(|mut part| {
        let before = part.len();
        part.retain(|paper| paper.author_rows(&basis).next().is_some());
        dropped.held_out_papers += before - part.len();
        part
    });

    let (validation_count, test_count) = (valid.len(), test.len());
    let (name, mut chosen) = match plan.measure_on {
        SplitPart::Training => ("training", Signed::in_corpus(corpus, &basis.papers)),
        SplitPart::Validation => ("validation", valid),
        SplitPart::Test => ("test", test),
    };
    ensure!(
        !chosen.is_empty(),
        TooLittleData,
        "This split has no {name} paper by an author with enough training papers, so nothing can be measured. \
         Choose another split or part, or lower the fewest training papers for an author."
    );
    if chosen.len() > plan.most_measured as usize {
        chosen.shuffle(&mut seeded(seed, 1));
        chosen.truncate(plan.most_measured as usize);
    }
    let mut measured = Dataset::empty(basis.vocabulary.len(), basis.authors.len());
    for paper in &chosen {
        measured.push(basis.encode(paper.record).text(), paper.author_rows(&basis));
    }

    let report = SplitReport {
        plan,
        seed,
        training: basis.papers.len(),
        validation: validation_count,
        test: test_count,
        measured: chosen.len(),
        authors: basis.authors.len(),
        without_text: basis.papers.iter().filter(|&&paper| corpus.record(paper).body().is_empty()).count(),
        dropped,
    };
    let style = with_style.then(|| StyleTexts {
        training: Sample::all(corpus, &basis),
        measured: chosen.iter().map(|paper| paper.record.body().to_owned()).collect(),
    });
    let training = Arc::clone(&basis.dataset);
    Ok((HeldOutSplit { training, measured, documents: document_numbers(&chosen), style, report }, basis))
}

fn training_basis(workspace: &Workspace, papers: &[PaperId], min_papers: u32) -> Result<Basis> {
    ensure!(!papers.is_empty(), TooLittleData, "This split leaves no paper with an author to train on.");
    let mut counts: FxHashMap<AuthorId, u32> = FxHashMap::default();
    for &author in papers.iter().flat_map(|&paper| workspace.corpus().byline(paper)) {
        *counts.entry(author).or_default() += 1;
    }
    counts.retain(|_, count| *count >= min_papers);
    ensure!(
        counts.len() >= 2,
        TooLittleData,
        "Ranking needs two authors with {min_papers} or more training papers, and this split has {}. Add papers, \
         or lower the fewest training papers for an author.",
        counts.len()
    );
    let keep = |author| counts.contains_key(&author);
    Basis::of_part(workspace.corpus(), papers.iter().copied(), keep, &workspace.settings().words)
}

/// A paper that is no passage of a longer text is a document by itself.
fn document_numbers(papers: &[Signed<'_>]) -> Vec<u32> {
    let mut numbers = FxHashMap::default();
    let mut documents = Vec::new();
    for (place, paper) in papers.iter().enumerate() {
        let next = numbers.len() as u32;
        documents.push(*numbers.entry(paper.record.document.as_deref().ok_or(place)).or_insert(next));
    }
    documents
}
