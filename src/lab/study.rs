//! The λ_c study: what holding back common words does to the ranking model's word lists and accuracy.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::HeldOutFiles;
use super::plan::{SplitPlan, SplitReport};
use super::split::{HeldOutSplit, split};
use super::variety::{Variety, WordsByLength};
use crate::corpus::{AuthorId, AuthorLine, Ragged, Vocabulary};
use crate::error::{Result, check_range};
use crate::evaluate::Estimates;
use crate::job::{InLot, Lot, Pace, Partial, Script, Task};
use crate::math::best;
use crate::models::ranking::{RankingModel, RankingSettings, RankingTask};
use crate::workspace::Workspace;

pub(crate) const USUAL_VALUES: [f64; 3] = [0.0, 0.1, 1.0];
const MOST_VALUES: usize = 8;
const LIST_LENGTH: usize = 10;
const COMMON_WORDS: usize = 10;
const SUGGESTED_AUTHORS: usize = 3;

#[derive(Serialize, Deserialize)]
pub(crate) struct StudyTask {
    split: HeldOutSplit,
    settings: Vec<RankingSettings>,
    seed: u32,
    /// Without runs so far.
    study: Study,
}

/// A finished study. It keeps every author's lists, so that choosing authors needs no training.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Study {
    findings: StudyFindings,
    vocabulary: Vocabulary,
    authors: Vec<AuthorId>,
    /// For each run, the top words of each author row.
    lists: Vec<Ragged<u32>>,
}

#[derive(Clone, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct StudyFindings {
    split: SplitReport,
    pub(super) runs: Vec<StudyRun>,
    /// The commonest words, each with the number of training papers that hold it.
    common_words: Vec<(String, u32)>,
    /// The most prolific, to show until others are chosen.
    pub(super) suggested: Vec<AuthorLine>,
}

#[derive(Clone, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct StudyRun {
    lambda_c: f32,
    pub(super) accuracy: Estimates,
    /// Of the top 1, 5 and 10 words.
    pub(super) variety: Vec<Variety>,
    /// Mean document frequency and mean vector length, for bands of words that double in frequency.
    lengths: Vec<(f64, f64)>,
    pub(super) common_word_lengths: Vec<f32>,
}

pub(crate) fn study_task(
    workspace: &Workspace,
    plan: SplitPlan,
    files: &HeldOutFiles,
    values: &[f32],
    lot: Lot,
) -> Result<InLot<StudyTask>> {
    check_range("The number of λc values", values.len(), 1, MOST_VALUES)?;
    let with_value = |&lambda_c: &f32| RankingSettings { lambda_c, ..workspace.settings().ranking.clone() };
    let settings: Vec<_> = values.iter().map(with_value).collect();
    settings.iter().try_for_each(RankingSettings::check)?;

    let (split, basis) = split(workspace, plan, files, false)?;
    let output =
        basis.authors.iter().map(|&author| (author, workspace.corpus().papers_of(author).len() as f32));
    let suggested =
        best(output, SUGGESTED_AUTHORS).into_iter().map(|(author, _)| workspace.corpus().author_line(author));
    let counted = (0..).zip(basis.vocabulary.paper_counts()).take(COMMON_WORDS);
    let findings = StudyFindings {
        split: split.report.clone(),
        runs: Vec::new(),
        common_words: counted
            .map(|(word, &papers)| (basis.vocabulary.word(word).to_owned(), papers))
            .collect(),
        suggested: suggested.collect(),
    };
    let study = Study { findings, vocabulary: basis.vocabulary, authors: basis.authors, lists: Vec::new() };
    let settings = lot.share(settings, |_| 1.0);
    Ok(InLot(lot, StudyTask { split, settings, seed: workspace.settings().seed, study }))
}

impl Task for StudyTask {
    type Job = Partial<Option<Study>>;

    fn start(self) -> Result<Self::Job> {
        let Self { split, settings, seed, mut study } = self;
        Ok(Partial::of(Script::new(|pace: Pace<Option<Study>>| async move {
            for (place, run) in settings.iter().enumerate() {
                let pace = pace.nth_of(place, settings.len());
                let trainer = RankingTask::new(Arc::clone(&split.training), run, seed)?.start()?;
                let model =
                    pace.part(0.0..0.7).drive(&format!("Training at λc = {}", run.lambda_c), trainer).await?;
                let accuracy = split.measure(&model, &pace.part(0.7..0.9)).await?;
                study.add_run(run.lambda_c, &model, accuracy, &pace.part(0.9..1.0)).await;
                pace.show(|shown| *shown = Some(study.clone()));
            }
            Ok(())
        })))
    }
}

impl Study {
    pub(crate) fn findings(&self) -> &StudyFindings {
        &self.findings
    }

    /// With the runs of both, by their λ_c.
    pub(super) fn merged(mut self, other: Self) -> Self {
        let own = self.findings.runs.into_iter().zip(self.lists);
        let mut all: Vec<_> = own.chain(other.findings.runs.into_iter().zip(other.lists)).collect();
        all.sort_by(|(a, _), (b, _)| a.lambda_c.total_cmp(&b.lambda_c));
        (self.findings.runs, self.lists) = all.into_iter().unzip();
        self
    }

    /// An author's top words in each run. There are none for an author whom the split dropped.
    pub(crate) fn top_words(&self, author: AuthorId) -> Vec<Vec<String>> {
        let Ok(row) = self.authors.binary_search(&author) else { return Vec::new() };
        let spelled = |lists: &Ragged<u32>| {
            lists[row].iter().map(|&word| self.vocabulary.word(word).to_owned()).collect()
        };
        self.lists.iter().map(spelled).collect()
    }

    async fn add_run(
        &mut self,
        lambda_c: f32,
        model: &RankingModel,
        accuracy: Estimates,
        pace: &Pace<Option<Self>>,
    ) {
        let vectors = || (0..self.vocabulary.len() as u32).map(|word| model.word(word));
        let words = WordsByLength::new(vectors());
        let mut lists = Ragged::default();
        for author in 0..self.authors.len() {
            lists.push(words.top(model.author(author as u32), LIST_LENGTH));
            if author.is_multiple_of(32) {
                pace.pause("Listing every author's top words", author, self.authors.len()).await;
            }
        }
        let lengths: Vec<f32> = vectors().map(|vector| vector.length()).collect();
        self.findings.runs.push(StudyRun {
            lambda_c,
            accuracy,
            variety: [1, 5, LIST_LENGTH].map(|top| Variety::new(&lists, top)).into(),
            lengths: mean_lengths(self.vocabulary.paper_counts(), &lengths),
            common_word_lengths: lengths.into_iter().take(COMMON_WORDS).collect(),
        });
        self.lists.push(lists);
    }
}

/// A vocabulary lists the commonest words first, so each band is a run of neighbours.
fn mean_lengths(paper_counts: &[u32], lengths: &[f32]) -> Vec<(f64, f64)> {
    let words: Vec<(u32, f32)> = paper_counts.iter().copied().zip(lengths.iter().copied()).collect();
    let means = |band: &[(u32, f32)]| {
        let mean = |of: fn(&(u32, f32)) -> f64| band.iter().map(of).sum::<f64>() / band.len() as f64;
        (mean(|word| word.0.into()), mean(|word| word.1.into()))
    };
    words.chunk_by(|a, b| a.0.ilog2() == b.0.ilog2()).rev().map(means).collect()
}
