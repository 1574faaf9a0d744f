//! What the trials of one length show.

use serde::{Deserialize, Serialize};

use super::logistic::{Example, Logistic, sigmoid};
use super::{FEWEST_DOCUMENTS, Features, LEADERS, TrackRecord, Trial, Verdict};

/// Nobody is named at a lower chance, nor unless names given at such a chance were right this often.
const LEAST_NAMED_CHANCE: f32 = 0.8;
const LEAST_PRECISION: f32 = 0.9;
/// A shorter run could be luck.
const FEWEST_NAMES: usize = 10;
/// "None of these" is about this many candidates, whose chances add up to less than the limit.
const THESE: usize = 5;
const NONE_BELOW: f32 = 1.0 / 3.0;
/// Among the many who share a subject, an author often has no more than a small chance.
const NONE_BELOW_AMONG_TEAMS: f32 = 0.15;
/// "Unsure" is between those who have at least this share of the first candidate's chance.
const CONTENDING_SHARE: f32 = 0.2;
/// A text is foreign from this many standard deviations beyond the held-out texts' mean distance.
const FOREIGN_DEVIATIONS: f32 = 2.5;
/// About one in fifty of the corpus's own texts is as far out, and the odds shrink by as much.
const FOREIGN_LOG_ODDS: f32 = -4.0;

/// A text is foreign if it is further from the corpus than one, and less close to its first candidate than the other.
/// The second spares a specialist's paper.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Limits {
    pub(super) distance: f32,
    pub(super) closeness: f32,
}

impl Limits {
    pub(super) fn exclude(&self, first: &Features) -> bool {
        let [.., closeness, distance] = *first;
        distance > self.distance && closeness < self.closeness
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Band {
    pub(super) log_length: f32,
    pub(super) limits: Limits,
    /// For each verdict.
    pub(super) records: [TrackRecord; 3],
    model: Logistic,
    named_from: f32,
    /// Whether low chances alone rule the candidates out.
    can_rule_out: bool,
    /// Whether texts have one author each, so that the chances cannot add up to more than one.
    is_exclusive: bool,
}

impl Band {
    pub(super) fn fit(trials: &[Trial], stranger_share: f32, least_margin: f32) -> Option<Self> {
        let known: Vec<_> = trials.iter().filter(|trial| !trial.is_stranger).collect();
        let answerable =
            known.iter().filter(|trial| trial.leaders.len() > 1 && trial.is_author.contains(&true));
        if answerable.count() < FEWEST_DOCUMENTS || known.len() == trials.len() {
            return None;
        }
        let mean = |value: &dyn Fn(&Trial) -> f32| {
            known.iter().map(|trial| value(trial)).sum::<f32>() / known.len() as f32
        };
        let usual = mean(&|trial| trial.distance);
        let deviation = mean(&|trial| (trial.distance - usual) * (trial.distance - usual)).sqrt();
        let mut band = Self {
            log_length: mean(&|trial| libm::logf(trial.length.max(1) as f32)),
            limits: Limits {
                // Few trials understate the spread.
                distance: usual
                    + least_margin.max(FOREIGN_DEVIATIONS * deviation * (1.0 + 5.0 / known.len() as f32)),
                closeness: mean(&|trial| trial.leaders.first().map_or(0.0, |[.., closeness, _]| *closeness))
                    + 1e-3,
            },
            records: Default::default(),
            model: Logistic::fit(&examples(trials, known.len(), stranger_share))?,
            named_from: f32::MAX,
            can_rule_out: true,
            is_exclusive: trials.iter().all(|trial| trial.is_author.iter().filter(|&&is| is).count() <= 1),
        };
        band.try_verdicts(trials);
        Some(band)
    }

    /// Allows each firm verdict only as far as the trials bear it out, and counts how often each verdict is then right.
    fn try_verdicts(&mut self, trials: &[Trial]) {
        let mut judged = Vec::new();
        for trial in trials.iter().filter(|trial| !trial.leaders.is_empty()) {
            let is_foreign = self.limits.exclude(&trial.leaders[0]);
            let log_odds = trial.leaders.iter().map(|features| self.log_odds(features));
            judged.push((trial, self.chances(log_odds, is_foreign), is_foreign));
        }
        judged.sort_by(|a, b| b.1[0].total_cmp(&a.1[0]));

        let mut right = 0;
        let likely = judged.iter().take_while(|(_, chances, _)| chances[0] >= LEAST_NAMED_CHANCE);
        let count = likely.clone().count();
        for (given, (trial, chances, _)) in (1..).zip(likely) {
            right += usize::from(trial.is_first_right());
            if given >= FEWEST_NAMES && right as f32 >= LEAST_PRECISION * given as f32 {
                self.named_from = if given == count { LEAST_NAMED_CHANCE } else { chances[0] };
            }
        }

        self.count_records(&judged);
        let TrackRecord { right, given } = self.records[Verdict::None as usize];
        if (right as f32) < (1.0 - NONE_BELOW) * given as f32 {
            self.can_rule_out = false;
            self.count_records(&judged);
        }
    }

    /// Each trial comes with its chances, and whether it is foreign.
    fn count_records(&mut self, judged: &[(&Trial, Vec<f32>, bool)]) {
        self.records = Default::default();
        for (trial, chances, is_foreign) in judged {
            let (verdict, contenders) = self.verdict(chances, *is_foreign);
            let has_author = trial.is_author[..contenders].contains(&true);
            let record = &mut self.records[verdict as usize];
            record.given += 1;
            record.right += u32::from(has_author == (verdict != Verdict::None));
        }
    }

    pub(super) fn log_odds(&self, features: &Features) -> f32 {
        self.model.log_odds(features)
    }

    pub(super) fn chances(&self, log_odds: impl Iterator<Item = f32>, is_foreign: bool) -> Vec<f32> {
        let shift = if is_foreign { FOREIGN_LOG_ODDS } else { 0.0 };
        let mut ceiling = if is_foreign { NONE_BELOW_AMONG_TEAMS } else { 1.0 };
        let capped = |log_odds: f32| {
            ceiling = sigmoid(log_odds + shift).min(ceiling);
            ceiling
        };
        let mut chances: Vec<f32> = log_odds.map(capped).collect();
        let total: f32 = chances.iter().take(LEADERS).sum();
        if self.is_exclusive && total > 1.0 {
            chances.iter_mut().for_each(|chance| *chance /= total);
        }
        chances
    }

    /// Also gives the number of candidates whom it is about.
    pub(super) fn verdict(&self, chances: &[f32], is_foreign: bool) -> (Verdict, usize) {
        let these = &chances[..chances.len().min(THESE)];
        let limit = if self.is_exclusive { NONE_BELOW } else { NONE_BELOW_AMONG_TEAMS };
        if is_foreign || self.can_rule_out && these.iter().sum::<f32>() < limit {
            (Verdict::None, these.len())
        } else if these[0] >= self.named_from {
            (Verdict::Named, 1)
        } else {
            let contending = these.iter().filter(|&&chance| chance >= CONTENDING_SHARE * these[0]);
            (Verdict::Unsure, contending.count())
        }
    }
}

/// One for each leader of each trial.
fn examples(trials: &[Trial], known: usize, stranger_share: f32) -> Vec<Example> {
    let strangers = trials.len() - known;
    let stranger_weight = stranger_share / (1.0 - stranger_share) * known as f32 / strangers as f32;
    // Among few candidates, scores and shares would give away that one of them has been held out.
    let are_few = trials.iter().any(|trial| trial.leaders.len() < LEADERS);
    let mut examples = Vec::new();
    for trial in trials {
        for (&(mut features), &is_true) in trial.leaders.iter().zip(&trial.is_author) {
            if are_few {
                (features[0], features[3]) = (0.0, 0.0);
            }
            let weight = if trial.is_stranger { stranger_weight } else { 1.0 };
            examples.push(Example { features, is_true, weight });
        }
    }
    examples
}
