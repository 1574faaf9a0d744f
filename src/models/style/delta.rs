//! Cosine Delta: standardised rates, compared by cosine with each author's mean.

use super::features::{deviations, inverse};
use super::pieces::Piece;
use crate::math::{add_scaled, dot};

/// Keeps rounding errors small where a profile is the mean itself, as a sole author's is.
const LEAST_LENGTH: f32 = 1e-2;
/// In a distance, rarer words would add little but noise.
const DISTANCE_COLUMNS: usize = 100;

#[derive(Clone)]
pub(super) struct Delta {
    columns: Vec<usize>,
    inverse_deviations: Vec<f32>,
    /// For each author, the sum of their pieces' scaled rates, and of their shares in those pieces.
    sums: Vec<(Vec<f32>, f32)>,
    /// Over the authors. A mean over pieces would leave the most prolific without habits of their own.
    mean: Vec<f32>,
    /// Each author's difference from the mean, and its length. `None` for one without pieces.
    profiles: Vec<Option<(Vec<f32>, f32)>>,
}

impl Delta {
    pub(super) fn fit(pieces: &[Piece], author_count: usize, columns: Vec<usize>) -> Self {
        let deviations = deviations(pieces);
        let mut delta = Self {
            inverse_deviations: columns.iter().map(|&column| inverse(deviations[column])).collect(),
            sums: vec![(vec![0.0; columns.len()], 0.0); author_count],
            columns,
            mean: Vec::new(),
            profiles: Vec::new(),
        };
        delta.add(pieces.iter(), 1.0);
        delta
    }

    /// As if these pieces had not been there, but on the same scale.
    pub(super) fn without<'a>(&self, pieces: impl Iterator<Item = &'a Piece>) -> Self {
        let mut delta = self.clone();
        delta.add(pieces, -1.0);
        delta
    }

    fn add<'a>(&mut self, pieces: impl Iterator<Item = &'a Piece>, sign: f32) {
        for piece in pieces {
            let (scaled, share) = (self.scaled(&piece.rates), sign / piece.authors.len() as f32);
            for &author in &piece.authors {
                let (sum, credit) = &mut self.sums[author as usize];
                add_scaled(sum, share, &scaled);
                *credit += share;
            }
        }
        let is_present = |credit: f32| credit > 1e-4;
        let present = self.sums.iter().filter(|(_, credit)| is_present(*credit));
        let count = present.clone().count() as f32;
        self.mean = vec![0.0; self.columns.len()];
        present.for_each(|(sum, credit)| add_scaled(&mut self.mean, 1.0 / (credit * count), sum));
        let profile = |(sum, credit): &(Vec<f32>, f32)| {
            is_present(*credit).then(|| {
                let profile: Vec<_> =
                    sum.iter().zip(&self.mean).map(|(sum, mean)| sum / credit - mean).collect();
                let length = dot(&profile, &profile).sqrt();
                (profile, length)
            })
        };
        self.profiles = self.sums.iter().map(profile).collect();
    }

    fn scaled(&self, rates: &[f32]) -> Vec<f32> {
        self.columns
            .iter()
            .zip(&self.inverse_deviations)
            .map(|(&column, scale)| rates[column] * scale)
            .collect()
    }

    fn centred(&self, rates: &[f32]) -> Vec<f32> {
        let mut text = self.scaled(rates);
        add_scaled(&mut text, -1.0, &self.mean);
        text
    }

    /// With each author. One without pieces gets minus infinity.
    pub(super) fn cosines(&self, rates: &[f32]) -> Vec<f32> {
        let text = self.centred(rates);
        let length = dot(&text, &text).sqrt().max(LEAST_LENGTH);
        let cosine =
            |(profile, own): &(Vec<f32>, f32)| dot(&text, profile) / (length * own.max(LEAST_LENGTH));
        self.profiles.iter().map(|profile| profile.as_ref().map_or(f32::NEG_INFINITY, cosine)).collect()
    }

    /// From each author: the logarithm of the summed squared differences of standardised rates.
    pub(super) fn distances(&self, rates: &[f32]) -> Vec<f32> {
        let text = self.centred(rates);
        let distance = |(profile, _): &(Vec<f32>, f32)| {
            let squares = text.iter().zip(profile).take(DISTANCE_COLUMNS).map(|(a, b)| (a - b) * (a - b));
            libm::logf(squares.sum::<f32>().max(1e-6))
        };
        self.profiles.iter().map(|profile| profile.as_ref().map_or(f32::INFINITY, distance)).collect()
    }
}
