//! Doubtful bylines. The detector learns to tell the corpus's own bylines from forged ones.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::coverage::Unscorable;
use super::evidence::{Signatures, TEAM, Texts};
use super::logistic::Logistic;
use super::witness::{Examiner, Hearing};
use crate::corpus::Ragged;
use crate::job::Pace;
use crate::math::Rng;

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
pub(super) struct Doubt {
    pub(super) byline_odds: f64,
    pub(super) coauthor_odds: f64,
    /// The author who belongs least.
    pub(super) suspect: u32,
}

impl Doubt {
    /// The chance of a fault, given the odds above.
    pub(super) fn score(self) -> f64 {
        let odds = self.byline_odds + self.coauthor_odds;
        odds / (1.0 + odds)
    }

    pub(super) fn is_about_whole_byline(self) -> bool {
        self.byline_odds >= self.coauthor_odds
    }
}

impl BylineDetector {
    async fn learn(texts: &Texts, signatures: &Signatures, rng: &mut Rng, pace: &Pace) -> Self {
        let mut examiner = Examiner::new(texts, signatures);
        let [mut bylines, mut authors, mut forged_bylines, mut neighbours, mut outsiders]: [Ragged<f32>; 5] =
            Default::default();
        let mut papers: Vec<u32> = (0..texts.len() as u32).collect();
        papers.shuffle(rng);
        for (done, &paper) in papers.iter().cycle().take(EXAMPLES).enumerate() {
            let team = signatures.team(paper);
            if done < papers.len() {
                let real = examiner.hear(paper, team, None);
                real.byline_features().into_iter().for_each(|features| bylines.push(features));
                for witness in real.witnesses.iter().filter(|_| team.len() > 1) {
                    authors.push(real.coauthor_features(witness));
                }
            }

            let anyone = rng.random_range(0..texts.len() as u32);
            if signatures.team(anyone) != team {
                // A wrong byline is often another record's, but that record need not be in the corpus.
                let hidden = (done % 8 == 0).then_some(anyone);
                let forged = examiner.hear(paper, signatures.team(anyone), hidden);
                forged.byline_features().into_iter().for_each(|features| forged_bylines.push(features));
            }

            let (donor, hidden, examples) = match done % 2 {
                0 => (texts.neighbours(paper).choose(rng).copied(), None, &mut neighbours),
                _ => (Some(anyone), Some(anyone), &mut outsiders),
            };
            if let Some(donor) = donor.filter(|_| team.len() < TEAM)
                && let Some(intruder) = signatures.stranger(paper, donor, rng)
            {
                let forged = examiner.hear(paper, &[team, &[intruder]].concat(), hidden);
                if let Some(witness) = forged.witnesses.last().filter(|last| last.author == intruder) {
                    examples.push(forged.coauthor_features(witness));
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

    fn judge(&self, hearing: &Hearing, team_size: usize) -> Result<Doubt, Unscorable> {
        let features = hearing.byline_features().ok_or(Unscorable::NoOtherPaper)?;
        let model = self.byline.as_ref().ok_or(Unscorable::NothingToLearnFrom)?;
        let ratio = |model: &Logistic, features: &[f32]| libm::exp(model.log_odds(features));
        let byline_odds = ODDS_OF_WRONG_BYLINE * ratio(model, &features);
        let intrusion = |witness| -> f64 {
            let features = hearing.coauthor_features(witness);
            self.intruders.iter().filter(|_| team_size > 1).map(|model| ratio(model, &features)).sum()
        };
        let ratios: Vec<_> =
            hearing.witnesses.iter().map(|witness| (witness.author, intrusion(witness))).collect();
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

/// Learns a detector, then gives `read` every paper's hearing and doubt in turn.
pub(super) async fn judge_all(
    texts: &Texts,
    signatures: &Signatures,
    rng: &mut Rng,
    pace: &Pace,
    read: &mut dyn FnMut(&Hearing, Result<Doubt, Unscorable>),
) {
    let detector = BylineDetector::learn(texts, signatures, rng, &pace.part(0.0..0.5)).await;
    let (mut examiner, pace) = (Examiner::new(texts, signatures), pace.part(0.5..1.0));
    for paper in 0..texts.len() as u32 {
        let team = signatures.team(paper);
        let hearing = examiner.hear(paper, team, None);
        read(&hearing, detector.judge(&hearing, team.len()));
        if paper % 8 == 0 {
            pace.pause("Checking bylines", paper as usize, texts.len()).await;
        }
    }
}
