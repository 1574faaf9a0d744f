//! Authors compared by how they write, whatever the subject.
//!
//! Texts are cut into [`pieces`] and measured by [`features`]. A [`ridge`] classifier and Cosine [`delta`] score
//! them, and [`trials`] on the corpus itself decide how the two are mixed and what a score is worth.

mod delta;
mod features;
mod pieces;
mod ridge;
mod scorers;
#[cfg(test)]
pub(crate) mod tests;
mod tokens;
mod trials;
mod usage;

use serde::{Deserialize, Serialize};

use self::delta::Delta;
use self::features::{Features, deviations, inverse};
use self::pieces::MOST_PIECES;
use self::ridge::Ridge;
use self::scorers::{Covering, Scorers, Scores};
use self::trials::Rehearsal;
pub(crate) use self::usage::TellingWord;
use self::usage::Usage;
use crate::corpus::{Basis, Corpus};
use crate::evaluate::calibration::{Calibration, Fit};
use crate::job::Pace;
use crate::math::{add_scaled, dot};

const CLASSIC_WORDS: usize = 200;
/// With more, the classifier would have too few pieces of each.
const MOST_CLASSIFIED_AUTHORS: usize = 200;
/// For Delta alone, whose work grows only with their number.
const MOST_DELTA_PIECES: usize = 50_000;
/// Whole texts are compared by this many of the commonest words and marks.
const PROFILE_FEATURES: usize = 1000;

/// A whole text, and the rows of its authors.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Sample {
    pub(crate) text: String,
    pub(crate) authors: Vec<u32>,
}

impl Sample {
    /// The texts of a basis, each whole again if it was cut into passages.
    pub(crate) fn all(corpus: &Corpus, basis: &Basis) -> Vec<Self> {
        let whole = |rows: Vec<usize>| {
            let texts: Vec<_> = rows.iter().map(|&row| corpus.record(basis.papers[row]).body()).collect();
            let mut authors: Vec<_> =
                rows.iter().flat_map(|&row| &basis.dataset.bylines[row]).copied().collect();
            authors.sort_unstable();
            authors.dedup();
            Self { text: texts.join("\n"), authors }
        };
        corpus.documents(&basis.papers).into_iter().map(whole).collect()
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Method {
    /// The classifier, with as much Delta as suits the corpus.
    Mixed,
    /// Cosine Delta on the commonest words.
    Classic,
}

impl Method {
    fn fit(self, scores: &Scores, delta_share: f32) -> Fit {
        match self {
            Self::Mixed => scores.mixed(delta_share),
            Self::Classic => scores.classic(),
        }
    }
}

pub(crate) struct Style {
    features: Features,
    piece_words: usize,
    scorers: Scorers,
    delta_share: f32,
    /// For each method.
    calibrations: [Calibration; 2],
    usage: Usage,
}

impl Style {
    /// There is at least one sample, and each has an author.
    pub(crate) async fn fit<Live>(mut samples: Vec<Sample>, author_count: usize, pace: &Pace<Live>) -> Self {
        keep_sole_work(&mut samples, author_count);
        let (features, texts) = Features::choose(&samples, &pace.part(0.0..0.2)).await;
        let piece_words = pieces::piece_words(&texts);
        let is_classified = author_count <= MOST_CLASSIFIED_AUTHORS;
        let most = if is_classified { MOST_PIECES } else { MOST_DELTA_PIECES };
        let pieces = pieces::cut(&samples, &texts, &features, piece_words, most, &pace.part(0.2..0.25)).await;

        let classic = Delta::fit(&pieces, author_count, features.commonest_words(CLASSIC_WORDS));
        let (mut broad, mut solution) = (None, None);
        if is_classified {
            let (ridge, solved) = Ridge::fit(&pieces, author_count, &pace.part(0.25..0.7)).await;
            let delta = Delta::fit(&pieces, author_count, (0..features.singles.len()).collect());
            (broad, solution) = (Some((ridge, delta)), Some(solved));
        }
        let scorers = Scorers { classic, broad };

        let rehearsal = Rehearsal {
            samples: &samples,
            texts: &texts,
            features: &features,
            pieces: &pieces,
            piece_words,
            scorers: &scorers,
            solution: solution.as_ref(),
            author_count,
        };
        let outcomes = rehearsal.run(&pace.part(0.7..1.0)).await;
        let delta_share = outcomes.best_delta_share();
        let calibrations =
            [Method::Mixed, Method::Classic].map(|method| outcomes.calibration(method, delta_share));
        let usage = Usage::count(&samples, &texts, &features, author_count);
        Self { features, piece_words, scorers, delta_share, calibrations, usage }
    }

    /// Its length is zero if the text has no word that style is measured by.
    pub(crate) fn judge(&self, text: &str, method: Method) -> Fit {
        let tokens = self.features.tokens(text);
        let words = if tokens.has_features() { tokens.whole() } else { 0..0 };
        let covering = Covering::new(&self.features, &tokens, words, self.piece_words);
        method.fit(&self.scorers.score(&covering), self.delta_share)
    }

    pub(crate) fn calibration(&self, method: Method) -> &Calibration {
        &self.calibrations[method as usize]
    }

    /// `candidates` are author rows, best first.
    pub(crate) fn telling_words(&self, text: &str, candidates: &[u32], count: usize) -> Vec<TellingWord> {
        self.usage.telling_words(&self.features, &self.features.tokens(text), candidates, count)
    }
}

/// Nobody knows who wrote which part of a joint text, so one counts only if an author has written nothing alone.
fn keep_sole_work(samples: &mut Vec<Sample>, author_count: usize) {
    let mut has_own = vec![false; author_count];
    let is_sole = |sample: &Sample| sample.authors.len() == 1 && !sample.text.is_empty();
    samples
        .iter()
        .filter(|sample| is_sole(sample))
        .for_each(|sample| has_own[sample.authors[0] as usize] = true);
    samples
        .retain(|sample| is_sole(sample) || sample.authors.iter().any(|&author| !has_own[author as usize]));
}

/// For each text, its standardised rates at length one. Their products are Cosine Delta's similarities.
/// Samples may be without authors here.
pub(crate) async fn profiles(samples: &[Sample], pace: &Pace) -> Vec<Vec<f32>> {
    let (features, texts) = Features::choose(samples, pace).await;
    let mut rows: Vec<_> = texts.iter().map(|text| features.rates(text, &text.whole())).collect();
    let mut means = vec![0.0; features.singles.len().min(PROFILE_FEATURES)];
    for row in &mut rows {
        row.truncate(means.len());
        add_scaled(&mut means, 1.0 / texts.len() as f32, row);
    }
    let deviations = deviations(&rows);
    for row in &mut rows {
        add_scaled(row, -1.0, &means);
        row.iter_mut().zip(&deviations).for_each(|(value, &deviation)| *value *= inverse(deviation));
        let length = dot(row, row).sqrt().max(1e-4);
        row.iter_mut().for_each(|value| *value /= length);
    }
    rows
}
