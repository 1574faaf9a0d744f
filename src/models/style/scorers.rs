//! The scorers side by side, and their mixture.

use std::ops::Range;

use super::delta::Delta;
use super::features::{Features, Tokens, windows};
use super::pieces::Piece;
use super::ridge::{Ridge, Solution};
use crate::evaluate::calibration::Fit;
use crate::math::add_scaled;

pub(super) struct Scorers {
    /// On the commonest words alone, as textbooks have it.
    pub(super) classic: Delta,
    /// The classifier, and Delta on all single words and marks. Too many authors leave only the classic one.
    pub(super) broad: Option<(Ridge, Delta)>,
}

/// For each author, the means over a text's pieces.
pub(super) struct Scores {
    length: usize,
    classic: Vec<f32>,
    ridge: Vec<f32>,
    broad: Vec<f32>,
    distances: Vec<f32>,
}

/// The rates of pieces that cover some words of a text. They overlap, so that all have the full length.
pub(super) struct Covering {
    length: usize,
    pieces: Vec<Vec<f32>>,
}

impl Covering {
    pub(super) fn new(features: &Features, text: &Tokens, words: Range<usize>, piece_words: usize) -> Self {
        let (length, count) = (words.len(), words.len().div_ceil(piece_words).max(1));
        let pieces = windows(words, piece_words, count).map(|window| features.rates(text, &window));
        Self { length, pieces: pieces.collect() }
    }
}

impl Scorers {
    pub(super) fn without(&self, pieces: &[Piece], solution: Option<&Solution>, rows: &[usize]) -> Self {
        let left_out = || rows.iter().map(|&row| &pieces[row]);
        let broad = self.broad.as_ref().zip(solution);
        Self {
            classic: self.classic.without(left_out()),
            broad: broad
                .map(|((ridge, delta), solution)| (ridge.without(solution, rows), delta.without(left_out()))),
        }
    }

    pub(super) fn score(&self, text: &Covering) -> Scores {
        let mut means: [Vec<f32>; 4] = Default::default();
        for rates in &text.pieces {
            let classic = self.classic.cosines(rates);
            let (ridge, broad) = match &self.broad {
                Some((ridge, delta)) => (ridge.scores(rates), delta.cosines(rates)),
                None => (classic.clone(), classic.clone()),
            };
            let parts = [classic, ridge, broad, self.classic.distances(rates)];
            for (mean, part) in means.iter_mut().zip(parts) {
                mean.resize(part.len(), 0.0);
                add_scaled(mean, 1.0 / text.pieces.len() as f32, &part);
            }
        }
        let [classic, ridge, broad, distances] = means;
        Scores { length: text.length, classic, ridge, broad, distances }
    }
}

impl Scores {
    pub(super) fn classic(&self) -> Fit {
        self.fit(self.classic.clone())
    }

    pub(super) fn mixed(&self, delta_share: f32) -> Fit {
        let mix = |(&ridge, &delta): (&f32, &f32)| {
            if delta.is_finite() { ridge + delta_share * (delta - ridge) } else { delta }
        };
        self.fit(self.ridge.iter().zip(&self.broad).map(mix).collect())
    }

    /// Puts every author at this one's distance.
    pub(super) fn level_distances(&mut self, author: u32) {
        let distance = self.distances[author as usize];
        self.distances.fill(distance);
    }

    fn fit(&self, scores: Vec<f32>) -> Fit {
        Fit {
            length: self.length,
            scores,
            closeness: self.distances.iter().map(|distance| -distance).collect(),
            distance: self.distances.iter().copied().fold(f32::INFINITY, f32::min),
        }
    }
}
