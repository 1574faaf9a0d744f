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

use self::bylines::{Doubt, Judged};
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
const LEAST_BYLINE_SCORE: f64 = 0.25;
const LEAST_NAMESAKE_SCORE: f64 = 0.05;
const MOST_FINDINGS: usize = 200;
/// No trial shows that a finding is certain.
const MOST_RELIABLE: f64 = 0.9;
const LEAST_RELIABLE: f64 = 0.25;
/// A first collaboration can look like a fault, so findings that are more often wrong than right only fill up so short a list.
const MOST_WITH_WEAK_FINDINGS: usize = 10;

/// A paper's score and its most doubtful author.
type Verdict = Result<(f64, AuthorId), Unscorable>;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct AuditTask {
    pub(super) papers: Papers,
    /// The papers that have no row.
    left_out: Vec<(PaperId, Unscorable)>,
    pub(super) seed: u32,
    /// Where people have been told apart, their own queue has the namesakes.
    pub(super) reports_namesakes: bool,
}

impl AuditTask {
    pub(crate) fn new(corpus: &Corpus, basis: &Basis, seed: u32) -> Self {
        Self {
            papers: Papers::new(corpus, basis),
            left_out: coverage::left_out(corpus, basis),
            seed,
            reports_namesakes: true,
        }
    }

    pub(crate) fn byline_scores(self) -> Script<BTreeMap<PaperId, Verdict>> {
        Script::new(|pace| async move {
            let (texts, signatures) = self.papers.evidence(&pace.part(0.0..0.2)).await;
            let Judged { doubts, .. } = self.doubts(&texts, &signatures, &pace.part(0.2..1.0)).await;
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
        let judged = self.doubts(&texts, &signatures, &pace.part(0.15..0.6)).await;
        let doubts = &judged.doubts;
        let divisions = match self.reports_namesakes {
            true => self.divisions(&texts, &signatures, &pace.part(0.6..0.9)).await,
            false => Vec::new(),
        };

        let unjudged = self
            .papers
            .basis
            .papers
            .iter()
            .zip(doubts)
            .filter_map(|(&paper, doubt)| Some((paper, doubt.err()?)));
        let coverage = Coverage {
            papers_judged: doubts.iter().flatten().count(),
            unscorable: self.left_out.iter().copied().chain(unjudged).collect(),
            names_judged: divisions.len(),
        };
        let mut report = Report { coverage, bylines: Vec::new(), namesakes: Vec::new() };
        let (mut explainer, pace) = (
            Explainer::new(&self.papers.basis, &texts, &signatures, judged.fits.clone()),
            pace.part(0.9..1.0),
        );
        let listed =
            shortlist(doubts.iter().map(|doubt| doubt.map_or(0.0, Doubt::score)), LEAST_BYLINE_SCORE);
        let listed: Vec<_> =
            listed.into_iter().filter_map(|paper| Some((paper, doubts[paper].ok()?))).collect();
        let scores: Vec<_> = listed.iter().map(|(_, doubt)| doubt.score()).collect();
        for ((paper, doubt), reliability) in listed.into_iter().zip(reliabilities(&judged, &scores)) {
            let least = if report.bylines.len() < MOST_WITH_WEAK_FINDINGS { LEAST_RELIABLE } else { 0.5 };
            if reliability < least {
                break;
            }
            report.bylines.push(explainer.byline(paper as u32, doubt, reliability as f32));
            pace.pause("Gathering the reasons", report.bylines.len(), MOST_FINDINGS).await;
        }
        for place in shortlist(divisions.iter().map(|division| division.score), LEAST_NAMESAKE_SCORE) {
            report.namesakes.push(explainer.namesakes(&divisions[place]));
            pace.pause("Gathering the reasons", 1, 1).await;
        }
        Ok(report)
    }

    pub(super) async fn doubts(&self, texts: &Texts, signatures: &Signatures, pace: &Pace) -> Judged {
        bylines::judge_all(texts, signatures, &mut seeded(self.seed, 0), pace, &mut |_| {}).await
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

/// For each of the descending scores, the share of faults in the best list that holds it: one less its q-value.
fn reliabilities(judged: &Judged, scores: &[f64]) -> Vec<f64> {
    let mut shares = vec![0.0; scores.len()];
    let mut best = 0.0;
    for (place, &score) in scores.iter().enumerate().rev() {
        let end = if scores.len() == MOST_FINDINGS { score } else { LEAST_BYLINE_SCORE };
        let next = scores.get(place + 1).copied().unwrap_or(end);
        best = f64::max(best, judged.faults_expected_from(next) / (place + 1) as f64);
        shares[place] = best.min(score).min(MOST_RELIABLE);
    }
    shares
}

/// The places of the scores that make the report, the highest first.
fn shortlist(scores: impl Iterator<Item = f64>, least: f64) -> Vec<usize> {
    // Log odds keep scores apart that would all round to one.
    let worthy = scores.enumerate().filter(|&(_, score)| score >= least);
    let worthy = worthy.map(|(place, score)| (place, libm::log(score / (1.0 - score)) as f32));
    best(worthy, MOST_FINDINGS).into_iter().map(|(place, _)| place).collect()
}
