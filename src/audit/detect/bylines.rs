//! Doubtful bylines. The detector learns to tell the corpus's own bylines from forged ones.
//!
//! A forgery hides the paper that its names were taken from, so that nothing but the fault gives it away.

use rand::RngExt;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::coverage::Unscorable;
use super::features::{BYLINE_LOWERING, BylineFeatures, COAUTHOR_LOWERING, FeatureExtractor};
use crate::corpus::Ragged;
use crate::job::Pace;
use crate::math::{Rng, best};
use crate::models::same_author::evidence::{Signatures, TEAM, Texts};
use crate::models::same_author::logistic::Logistic;

/// How many real bylines the detector learns from at most, and how many forgeries of each kind.
const EXAMPLES: usize = 6000;
/// How many further forgeries of each kind it is tried on.
const TRIALS: usize = 1000;
/// Each fault's rate is estimated as if there were so many more papers, with so many faults.
const PRIOR_PAPERS: f64 = 100.0;
const PRIOR_FAULTS: f64 = 2.0;
const EM_STEPS: usize = 30;

pub(super) struct BylineDetector {
    byline: Option<Logistic>,
    coauthor: Option<Logistic>,
}

/// How doubtful one byline is.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(in crate::audit) struct Doubt {
    pub(in crate::audit) byline_odds: f64,
    pub(in crate::audit) coauthor_odds: f64,
    /// The author who belongs least.
    pub(in crate::audit) suspect: u32,
}

impl Doubt {
    /// The chance of a fault, given the odds above.
    pub(in crate::audit) fn score(self) -> f64 {
        let odds = self.byline_odds + self.coauthor_odds;
        odds / (1.0 + odds)
    }

    pub(in crate::audit) fn is_about_whole_byline(self) -> bool {
        self.byline_odds >= self.coauthor_odds
    }

    /// From likelihood ratios to odds, in a corpus with these rates of the two faults.
    fn at(self, [byline, coauthor]: [f64; 2]) -> Self {
        let sound = 1.0 - byline - coauthor;
        let [byline_odds, coauthor_odds] =
            [self.byline_odds * byline / sound, self.coauthor_odds * coauthor / sound];
        Self { byline_odds, coauthor_odds, ..self }
    }
}

/// Every paper's doubt, and how the detector did on forgeries that it had not learnt from.
pub(in crate::audit) struct Judged {
    pub(in crate::audit) doubts: Vec<Result<Doubt, Unscorable>>,
    /// The mean cosine of every signature.
    pub(super) fits: Vec<f32>,
    /// For each kind of fault, how many the corpus seems to have, and the scores of its forgeries.
    trial: [(f64, Vec<f64>); 2],
}

impl Judged {
    /// How many of the corpus's faults would reach this score, going by the forgeries.
    pub(super) fn faults_expected_from(&self, score: f64) -> f64 {
        let reaching = |scores: &[f64]| scores.iter().filter(|&&other| other >= score).count() as f64;
        self.trial.iter().map(|(faults, scores)| faults * reaching(scores) / scores.len().max(1) as f64).sum()
    }
}

struct Forger<'a> {
    signatures: &'a Signatures,
    extractor: FeatureExtractor<'a>,
}

impl Forger<'_> {
    /// The byline of the next row, as after a slip in a table, or of any paper.
    fn wrong_byline(&mut self, paper: u32, rng: &mut Rng) -> Option<BylineFeatures> {
        let papers = self.signatures.bylines.len() as u32;
        let donor = if rng.random_ratio(1, 4) { (paper + 1) % papers } else { rng.random_range(0..papers) };
        let (own, team) = (self.signatures.team(paper), self.signatures.team(donor));
        (!team.iter().any(|author| own.contains(author)))
            .then(|| self.extractor.extract(paper, team, Some(donor)))
    }

    /// A stranger joins the byline or takes an author's place, as when a paper goes to a namesake or a near
    /// spelling. The stranger comes last.
    fn wrong_coauthor(&mut self, paper: u32, rng: &mut Rng) -> Option<BylineFeatures> {
        let donor = rng.random_range(0..self.signatures.bylines.len() as u32);
        let stranger = self.signatures.stranger(paper, donor, rng)?;
        let mut team = self.signatures.team(paper).to_vec();
        if team.len() == TEAM || team.len() > 1 && rng.random() {
            team.remove(rng.random_range(0..team.len()));
        }
        team.push(stranger);
        let forged = self.extractor.extract(paper, &team, Some(donor));
        (forged.authors.last()?.author == stranger).then_some(forged)
    }
}

impl BylineDetector {
    pub(super) async fn learn(texts: &Texts, signatures: &Signatures, rng: &mut Rng, pace: &Pace) -> Self {
        let mut forger = Forger { signatures, extractor: FeatureExtractor::new(texts, signatures) };
        let [mut bylines, mut authors, mut forged_bylines, mut strangers]: [Ragged<f32>; 4] =
            Default::default();
        let mut papers: Vec<u32> = (0..texts.len() as u32).collect();
        papers.shuffle(rng);
        for (done, &paper) in papers.iter().cycle().take(EXAMPLES).enumerate() {
            let team = signatures.team(paper);
            if done < papers.len() {
                let real = forger.extractor.extract(paper, team, None);
                real.byline_features().into_iter().for_each(|features| bylines.push(features));
                for signer in real.authors.iter().filter(|_| team.len() > 1) {
                    authors.push(real.coauthor_features(signer));
                }
            }
            if let Some(features) =
                forger.wrong_byline(paper, rng).and_then(|forged| forged.byline_features())
            {
                forged_bylines.push(features);
            }
            if let Some(forged) = forger.wrong_coauthor(paper, rng).filter(|_| team.len() > 1) {
                forged.authors.last().inspect(|stranger| strangers.push(forged.coauthor_features(stranger)));
            }
            pace.pause("Learning what a wrong byline looks like here", done, EXAMPLES).await;
        }
        Self {
            byline: fit(&forged_bylines, &bylines, BYLINE_LOWERING),
            coauthor: fit(&strangers, &authors, COAUTHOR_LOWERING),
        }
    }

    /// The doubt at even odds of each fault.
    pub(super) fn judge(&self, byline: &BylineFeatures, team_size: usize) -> Result<Doubt, Unscorable> {
        let features = byline.byline_features().ok_or(Unscorable::NoOtherPaper)?;
        let model = self.byline.as_ref().ok_or(Unscorable::NothingToLearnFrom)?;
        let ratio = |model: &Logistic, features: &[f32]| libm::exp(model.log_odds(features));
        let intrusion = |signer| {
            let model = self.coauthor.as_ref().filter(|_| team_size > 1);
            model.map_or(0.0, |model| ratio(model, &byline.coauthor_features(signer)))
        };
        let ratios: Vec<_> = byline.authors.iter().map(|signer| (signer.author, intrusion(signer))).collect();
        let total: f64 = ratios.iter().map(|(_, ratio)| ratio).sum();
        let &(suspect, _) =
            ratios.iter().max_by(|a, b| a.1.total_cmp(&b.1)).ok_or(Unscorable::NoOtherPaper)?;
        Ok(Doubt {
            byline_odds: ratio(model, &features),
            coauthor_odds: total / ratios.len() as f64,
            suspect,
        })
    }
}

/// Fits twice, the second time without the real example that looks most forged. In a small corpus, one real fault
/// would teach that such bylines are sound.
fn fit(forged: &Ragged<f32>, real: &Ragged<f32>, lowering: usize) -> Option<Logistic> {
    let first = Logistic::fit_monotone(forged, real, lowering)?;
    let doubts = real.rows().map(|features| first.log_odds(features) as f32);
    let (worst, _) = best(doubts.enumerate(), 1)[0];
    let others = (0..real.len()).filter(|&row| row != worst).map(|row| real[row].iter().copied());
    Logistic::fit_monotone(forged, &others.collect(), lowering).or(Some(first))
}

/// The rates of the two faults that explain the likelihood ratios best, by expectation maximisation.
fn rates(ratios: &[Doubt]) -> [f64; 2] {
    (0..EM_STEPS).fold([0.01; 2], |rates, _| {
        let mut faults = [PRIOR_FAULTS; 2];
        for doubt in ratios.iter().map(|ratio| ratio.at(rates)) {
            let total = 1.0 + doubt.byline_odds + doubt.coauthor_odds;
            faults = [faults[0] + doubt.byline_odds / total, faults[1] + doubt.coauthor_odds / total];
        }
        faults.map(|faults| faults / (ratios.len() as f64 + PRIOR_PAPERS))
    })
}

/// Learns a detector and judges every paper. `read` is given each byline that this worker judges.
pub(in crate::audit) async fn judge_all(
    texts: &Texts,
    signatures: &Signatures,
    rng: &mut Rng,
    pace: &Pace,
    read: &mut dyn FnMut(&BylineFeatures),
) -> Judged {
    let detector = BylineDetector::learn(texts, signatures, rng, &pace.part(0.0..0.45)).await;
    let mut forger = Forger { signatures, extractor: FeatureExtractor::new(texts, signatures) };
    let (mut own, checking) = (Vec::new(), pace.part(0.45..0.9));
    for paper in (0..texts.len()).filter(|&paper| pace.is_own(paper)) {
        let team = signatures.team(paper as u32);
        let byline = forger.extractor.extract(paper as u32, team, None);
        read(&byline);
        let fits: Vec<_> = byline.authors.iter().map(|signer| signer.mean_cosine).collect();
        own.push((paper, (detector.judge(&byline, team.len()), fits)));
        if own.len() % 8 == 0 {
            checking.pause("Checking bylines", paper, texts.len()).await;
        }
    }
    let (ratios, fits): (Vec<_>, Vec<_>) = checking.gather(own).await.into_iter().unzip();
    let judged: Vec<_> = ratios.iter().flatten().copied().collect();
    let rates = rates(&judged);

    let mut trial = rates.map(|rate| (rate * judged.len() as f64, Vec::new()));
    for done in 0..TRIALS {
        let paper = rng.random_range(0..texts.len() as u32);
        let forgeries = [forger.wrong_byline(paper, rng), forger.wrong_coauthor(paper, rng)];
        for ((_, scores), forged) in trial.iter_mut().zip(forgeries) {
            let doubt = forged.and_then(|forged| detector.judge(&forged, signatures.team(paper).len()).ok());
            scores.extend(doubt.map(|doubt| doubt.at(rates).score()));
        }
        pace.part(0.9..1.0).pause("Trying the audit on planted faults", done, TRIALS).await;
    }
    Judged {
        doubts: ratios.into_iter().map(|ratio| Ok(ratio?.at(rates))).collect(),
        fits: fits.concat(),
        trial,
    }
}
