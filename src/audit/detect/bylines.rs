//! Doubtful bylines. The detector learns to tell the corpus's own bylines from forged ones.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::coverage::Unscorable;
use super::features::{BylineFeatures, FeatureExtractor};
use crate::corpus::Ragged;
use crate::job::Pace;
use crate::math::Rng;
use crate::models::same_author::evidence::{Signatures, TEAM, Texts};
use crate::models::same_author::logistic::Logistic;

/// How many real bylines the detector learns from at most, and how many forgeries of each kind it tries.
const EXAMPLES: usize = 6000;
/// The odds of each fault before anything is known about a paper.
const ODDS_OF_WRONG_BYLINE: f64 = 0.02;
const ODDS_OF_WRONG_COAUTHOR: f64 = 0.005;

struct BylineDetector {
    byline: Option<Logistic>,
    /// For a co-author from a similar subject, and for one from anywhere.
    intruders: Vec<Logistic>,
}

/// How doubtful one byline is.
#[derive(Clone, Copy)]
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
}

impl BylineDetector {
    async fn learn(texts: &Texts, signatures: &Signatures, rng: &mut Rng, pace: &Pace) -> Self {
        let mut extractor = FeatureExtractor::new(texts, signatures);
        let [mut bylines, mut authors, mut forged_bylines, mut neighbours, mut outsiders]: [Ragged<f32>; 5] =
            Default::default();
        let mut papers: Vec<u32> = (0..texts.len() as u32).collect();
        papers.shuffle(rng);
        for (done, &paper) in papers.iter().cycle().take(EXAMPLES).enumerate() {
            let team = signatures.team(paper);
            if done < papers.len() {
                let real = extractor.extract(paper, team, None);
                real.byline_features().into_iter().for_each(|features| bylines.push(features));
                for signer in real.authors.iter().filter(|_| team.len() > 1) {
                    authors.push(real.coauthor_features(signer));
                }
            }

            let anyone = rng.random_range(0..texts.len() as u32);
            if signatures.team(anyone) != team {
                // A wrong byline is often another record's, but that record need not be in the corpus.
                let hidden = (done % 8 == 0).then_some(anyone);
                let forged = extractor.extract(paper, signatures.team(anyone), hidden);
                forged.byline_features().into_iter().for_each(|features| forged_bylines.push(features));
            }

            let (donor, hidden, examples) = match done % 2 {
                0 => (texts.neighbours(paper).choose(rng).copied(), None, &mut neighbours),
                _ => (Some(anyone), Some(anyone), &mut outsiders),
            };
            if let Some(donor) = donor.filter(|_| team.len() < TEAM)
                && let Some(intruder) = signatures.stranger(paper, donor, rng)
            {
                let forged = extractor.extract(paper, &[team, &[intruder]].concat(), hidden);
                if let Some(signer) = forged.authors.last().filter(|last| last.author == intruder) {
                    examples.push(forged.coauthor_features(signer));
                }
            }
            pace.pause("Learning what a wrong byline looks like here", done, EXAMPLES).await;
        }
        Self {
            byline: Logistic::fit(&forged_bylines, &bylines),
            intruders: [neighbours, outsiders]
                .iter()
                .filter_map(|forged| Logistic::fit(forged, &authors))
                .collect(),
        }
    }

    fn judge(&self, byline: &BylineFeatures, team_size: usize) -> Result<Doubt, Unscorable> {
        let features = byline.byline_features().ok_or(Unscorable::NoOtherPaper)?;
        let model = self.byline.as_ref().ok_or(Unscorable::NothingToLearnFrom)?;
        let ratio = |model: &Logistic, features: &[f32]| libm::exp(model.log_odds(features));
        let byline_odds = ODDS_OF_WRONG_BYLINE * ratio(model, &features);
        let intrusion = |signer| -> f64 {
            let features = byline.coauthor_features(signer);
            self.intruders.iter().filter(|_| team_size > 1).map(|model| ratio(model, &features)).sum()
        };
        let ratios: Vec<_> = byline.authors.iter().map(|signer| (signer.author, intrusion(signer))).collect();
        let total: f64 = ratios.iter().map(|(_, ratio)| ratio).sum();
        let &(suspect, _) =
            ratios.iter().max_by(|a, b| a.1.total_cmp(&b.1)).ok_or(Unscorable::NoOtherPaper)?;
        Ok(Doubt {
            byline_odds,
            coauthor_odds: ODDS_OF_WRONG_COAUTHOR * total / ratios.len() as f64,
            suspect,
        })
    }
}

/// Learns a detector, then gives `read` every paper's byline and doubt in turn.
pub(in crate::audit) async fn judge_all(
    texts: &Texts,
    signatures: &Signatures,
    rng: &mut Rng,
    pace: &Pace,
    read: &mut dyn FnMut(&BylineFeatures, Result<Doubt, Unscorable>),
) {
    let detector = BylineDetector::learn(texts, signatures, rng, &pace.part(0.0..0.5)).await;
    let (mut extractor, pace) = (FeatureExtractor::new(texts, signatures), pace.part(0.5..1.0));
    for paper in 0..texts.len() as u32 {
        let team = signatures.team(paper);
        let byline = extractor.extract(paper, team, None);
        read(&byline, detector.judge(&byline, team.len()));
        if paper % 8 == 0 {
            pace.pause("Checking bylines", paper as usize, texts.len()).await;
        }
    }
}
