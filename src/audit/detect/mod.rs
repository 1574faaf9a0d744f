//! Finding wrong bylines and two people under one name, and measuring how well that works.
//!
//! The detectors need no trained model. They learn their weights from faults forged in the corpus itself.

pub(super) mod bylines;
mod coverage;
pub(super) mod features;
pub(super) mod namesakes;
mod report;
#[cfg(test)]
pub(crate) mod tests;

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use self::bylines::Doubt;
pub(crate) use self::coverage::{Coverage, Unscorable};
use self::namesakes::Division;
pub(crate) use self::namesakes::FEWEST_PAPERS;
use self::report::Explainer;
pub(crate) use self::report::{AuthorEvidence, DoubtfulByline, Namesakes, PaperGroup, Report};
use crate::corpus::{AuthorId, Basis, Corpus, PaperId};
use crate::error::Result;
use crate::job::{Pace, Script, Task};
use crate::math::{best, seeded};
use crate::models::same_author::evidence::{Papers, Signatures, Texts};
use crate::models::same_author::pairs::FeatureSet;

/// A report is a short list: only scores from here up, and only so many of each kind.
const LEAST_BYLINE_SCORE: f64 = 0.02;
const LEAST_NAMESAKE_SCORE: f64 = 0.05;
const MOST_FINDINGS: usize = 200;

/// A paper's score and its most doubtful author.
type Verdict = Result<(f64, AuthorId), Unscorable>;

#[derive(Serialize, Deserialize)]
pub(crate) struct AuditTask {
    pub(super) papers: Papers,
    /// The papers that have no row.
    left_out: Vec<(PaperId, Unscorable)>,
    pub(super) seed: u32,
}

impl AuditTask {
    pub(crate) fn new(corpus: &Corpus, basis: &Basis, seed: u32) -> Self {
        Self { papers: Papers::new(corpus, basis), left_out: coverage::left_out(corpus, basis), seed }
    }

    pub(crate) fn byline_scores(self) -> Script<BTreeMap<PaperId, Verdict>> {
        Script::new(|pace| async move {
            let (texts, signatures) = self.papers.evidence(&pace.part(0.0..0.2)).await;
            let (doubts, _) = self.doubts(&texts, &signatures, &pace.part(0.2..1.0)).await;
            let scored = |doubt: Doubt| (doubt.score(), self.papers.basis.authors[doubt.suspect as usize]);
            let scores = self
                .papers
                .basis
                .papers
                .iter()
                .copied()
                .zip(doubts.into_iter().map(|doubt| doubt.map(scored)));
            Ok(scores.chain(self.left_out.iter().map(|&(paper, reason)| (paper, Err(reason)))).collect())
        })
    }

    /// For each author who can be judged, their score and the smaller group of their papers.
    pub(crate) fn name_scores(self) -> Script<FxHashMap<AuthorId, (f64, Vec<PaperId>)>> {
        Script::new(|pace| async move {
            let (texts, signatures) = self.papers.evidence(&pace.part(0.0..0.2)).await;
            let divisions = self.divisions(&texts, &signatures, &pace.part(0.2..1.0)).await;
            let scored = |Division { author, score, apart }| {
                let apart = apart.into_iter().map(|row| self.papers.basis.papers[row as usize]).collect();
                (self.papers.basis.authors[author as usize], (score, apart))
            };
            Ok(divisions.into_iter().map(scored).collect())
        })
    }

    async fn report(self, pace: Pace) -> Result<Report> {
        let (texts, signatures) = self.papers.evidence(&pace.part(0.0..0.15)).await;
        let (doubts, fits) = self.doubts(&texts, &signatures, &pace.part(0.15..0.6)).await;
        let divisions = self.divisions(&texts, &signatures, &pace.part(0.6..0.9)).await;

        let unjudged = self
            .papers
            .basis
            .papers
            .iter()
            .zip(&doubts)
            .filter_map(|(&paper, doubt)| Some((paper, doubt.err()?)));
        let coverage = Coverage {
            papers_judged: doubts.iter().flatten().count(),
            unscorable: self.left_out.iter().copied().chain(unjudged).collect(),
            names_judged: divisions.len(),
        };
        let mut report = Report { coverage, bylines: Vec::new(), namesakes: Vec::new() };
        let (mut explainer, pace) =
            (Explainer::new(&self.papers.basis, &texts, &signatures, fits), pace.part(0.9..1.0));
        for paper in shortlist(doubts.iter().map(|doubt| doubt.map_or(0.0, Doubt::score)), LEAST_BYLINE_SCORE)
        {
            report.bylines.extend(doubts[paper].map(|doubt| explainer.byline(paper as u32, doubt)));
            pace.pause("Gathering the reasons", report.bylines.len(), MOST_FINDINGS).await;
        }
        for place in shortlist(divisions.iter().map(|division| division.score), LEAST_NAMESAKE_SCORE) {
            report.namesakes.push(explainer.namesakes(&divisions[place]));
            pace.pause("Gathering the reasons", 1, 1).await;
        }
        Ok(report)
    }

    /// Each paper's doubt, and the mean cosine of every signature.
    pub(super) async fn doubts(
        &self,
        texts: &Texts,
        signatures: &Signatures,
        pace: &Pace,
    ) -> (Vec<Result<Doubt, Unscorable>>, Vec<f32>) {
        let (mut doubts, mut fits) = (Vec::new(), Vec::new());
        bylines::judge_all(texts, signatures, &mut seeded(self.seed, 0), pace, &mut |byline, doubt| {
            doubts.push(doubt);
            fits.extend(byline.authors.iter().map(|signer| signer.mean_cosine));
        })
        .await;
        (doubts, fits)
    }

    async fn divisions(&self, texts: &Texts, signatures: &Signatures, pace: &Pace) -> Vec<Division> {
        let everyone: Vec<_> = (0..self.papers.basis.authors.len() as u32).collect();
        namesakes::divide_all(texts, signatures, &everyone, FeatureSet::All, &mut seeded(self.seed, 1), pace)
            .await
    }
}

impl Task for AuditTask {
    type Job = Script<Report>;

    fn start(self) -> Result<Self::Job> {
        Ok(Script::new(|pace| self.report(pace)))
    }
}

/// The places of the scores that make the report, the highest first.
fn shortlist(scores: impl Iterator<Item = f64>, least: f64) -> Vec<usize> {
    // Log odds keep scores apart that would all round to one.
    let worthy = scores.enumerate().filter(|&(_, score)| score >= least);
    let worthy = worthy.map(|(place, score)| (place, libm::log(score / (1.0 - score)) as f32));
    best(worthy, MOST_FINDINGS).into_iter().map(|(place, _)| place).collect()
}
