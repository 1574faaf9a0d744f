//! From a scorer's scores to chances and a verdict, by what such scores meant for texts that were held out.

mod band;
mod logistic;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use self::band::{Band, Limits};
use crate::math::best_rows;

/// How many of the best candidates the chances are fitted on.
pub(crate) const LEADERS: usize = 10;
/// With fewer held-out documents by known authors, a corpus cannot tell what its scores mean.
pub(crate) const FEWEST_DOCUMENTS: usize = 8;
/// A text may be this much shorter than the shortest that was tried.
const SHORTFALL: f32 = 0.7;

/// What an attribution comes to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Verdict {
    /// The first candidate fits clearly.
    Named,
    /// Somebody may fit, but not clearly.
    Unsure,
    /// None of the candidates fits.
    None,
}

impl Verdict {
    /// As tables have it.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Named => "named",
            Self::Unsure => "unsure",
            Self::None => "none",
        }
    }
}

/// What a scorer makes of a text.
#[derive(Serialize, Deserialize)]
pub(crate) struct Fit {
    /// In whatever words the scorer counts.
    pub(crate) length: usize,
    /// For each candidate. Minus infinity rules one out.
    pub(crate) scores: Vec<f32>,
    /// For each candidate, a likeness that does not depend on who else is a candidate.
    pub(crate) closeness: Vec<f32>,
    /// How unlike the whole corpus the text is.
    pub(crate) distance: f32,
}

/// Score, lead over the best rival, that lead if positive, log share among the leaders, closeness and distance.
type Features = [f32; 6];

impl Fit {
    /// `ranked` has at least the leaders, best first.
    fn features(&self, ranked: &[(u32, f32)]) -> Vec<Features> {
        let Some(&(_, first)) = ranked.first() else { return Vec::new() };
        let second = ranked.get(1).map_or(first, |&(_, score)| score);
        let total: f32 = ranked.iter().take(LEADERS).map(|&(_, score)| libm::expf(score - first)).sum();
        let log_total = first + libm::logf(total);
        let features = |(place, &(row, score)): (usize, &(u32, f32))| {
            let lead = score - if place == 0 { second } else { first };
            [score, lead, lead.max(0.0), score - log_total, self.closeness[row as usize], self.distance]
        };
        ranked.iter().enumerate().map(features).collect()
    }
}

/// A held-out text whose authors are known.
pub(crate) struct Trial {
    length: usize,
    distance: f32,
    leaders: Vec<Features>,
    is_author: Vec<bool>,
    /// Whether its authors were held out with it.
    is_stranger: bool,
}

impl Trial {
    pub(crate) fn new(fit: &Fit, is_author: impl Fn(u32) -> bool, is_stranger: bool) -> Self {
        let mut ranked = best_rows(&fit.scores, LEADERS);
        ranked.retain(|(_, score)| score.is_finite());
        let is_author = ranked.iter().map(|&(row, _)| is_author(row)).collect();
        Self {
            length: fit.length,
            distance: fit.distance,
            leaders: fit.features(&ranked),
            is_author,
            is_stranger,
        }
    }

    pub(crate) fn is_first_right(&self) -> bool {
        self.is_author.first() == Some(&true)
    }
}

/// How a trial makes a text into a stranger's.
#[derive(Clone, Copy)]
pub(crate) enum Disguise {
    /// Its authors are held out.
    HeldOut,
    /// That would leave this candidate without a rival to lead. So all keep their scores, but are only as close to
    /// the text as this one is, and closeness alone must tell a stranger.
    AsCloseAs(u32),
}

impl Disguise {
    /// `None` if everybody wrote the text.
    pub(crate) fn of(authors: &[u32], author_count: usize) -> Option<Self> {
        let mut others = (0..author_count as u32).filter(|other| !authors.contains(other));
        others
            .next()
            .map(|rival| if others.next().is_some() { Self::HeldOut } else { Self::AsCloseAs(rival) })
    }
}

/// How often a verdict was right for held-out texts of about one length.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct TrackRecord {
    pub(crate) right: u32,
    pub(crate) given: u32,
}

pub(crate) struct Assessment {
    pub(crate) verdict: Verdict,
    /// For each ranked candidate, never rising.
    pub(crate) chances: Vec<f32>,
    /// How many of the first candidates the verdict is about.
    pub(crate) contenders: usize,
    pub(crate) record: TrackRecord,
    /// Whether the text is much longer than any that was tried.
    pub(crate) is_longer: bool,
    /// Whether it is further from the corpus than nearly all of the corpus's own texts.
    pub(crate) is_foreign: bool,
}

/// The default one knows nothing.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Calibration {
    /// By rising length.
    bands: Vec<Band>,
}

impl Calibration {
    /// Each group holds trials of about one length, a third of them by strangers. Verdicts are tested on that
    /// mix. The chances suppose that `stranger_share` of the texts asked about are by strangers.
    /// However alike the corpus's texts are, none is foreign within `least_margin` of their usual distance.
    pub(crate) fn fit(groups: &[Vec<Trial>], stranger_share: f32, least_margin: f32) -> Self {
        let mut bands: Vec<_> =
            groups.iter().filter_map(|trials| Band::fit(trials, stranger_share, least_margin)).collect();
        bands.sort_by(|a, b| a.log_length.total_cmp(&b.log_length));
        Self { bands }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.bands.is_empty()
    }

    /// `ranked` has at least the leaders, best first. `None` if no text as short was tried.
    pub(crate) fn assess(&self, fit: &Fit, ranked: &[(u32, f32)], is_in_corpus: bool) -> Option<Assessment> {
        let log_length = libm::logf(fit.length as f32);
        if log_length < self.bands.first()?.log_length + libm::logf(SHORTFALL) {
            return None;
        }
        let next = self.bands.partition_point(|band| band.log_length <= log_length);
        let (below, above) =
            (&self.bands[next.saturating_sub(1)], &self.bands[next.min(self.bands.len() - 1)]);
        let gap = above.log_length - below.log_length;
        let share = if gap > 0.0 { (log_length - below.log_length) / gap } else { 0.0 };
        let between = |low: f32, high: f32| low + share * (high - low);

        let features = fit.features(ranked);
        let limits = Limits {
            distance: between(below.limits.distance, above.limits.distance),
            closeness: between(below.limits.closeness, above.limits.closeness),
        };
        let is_foreign = !is_in_corpus && limits.exclude(features.first()?);
        let log_odds = |features| between(below.log_odds(features), above.log_odds(features));
        let nearest = if share < 0.5 { below } else { above };
        let chances = nearest.chances(features.iter().map(log_odds), is_foreign);
        let (verdict, contenders) = nearest.verdict(&chances, is_foreign);
        Some(Assessment {
            verdict,
            chances,
            contenders,
            record: nearest.records[verdict as usize],
            is_longer: log_length > above.log_length + std::f32::consts::LN_2,
            is_foreign,
        })
    }
}
