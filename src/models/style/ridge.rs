//! A ridge classifier, solved in the dual, where leaving pieces out takes no second fit.

use std::sync::Arc;

use nalgebra::DMatrix;

use super::features::{deviations, inverse};
use super::pieces::Piece;
use crate::job::Pace;
use crate::math::{add_scaled, dot};

const STAGE: &str = "Learning each author's style";
/// For vectors of length one. Chosen on the first fold of the English novels.
pub(super) const PENALTY: f64 = 0.2;
/// A last column with this value gives the intercept, which it leaves almost free of the penalty.
const CONSTANT: f32 = 2.0;
const SLICE_ROWS: usize = 8;

pub(super) struct Ridge {
    /// For each feature, its mean and its factor.
    scales: Arc<[(f32, f32)]>,
    /// For each author.
    weights: Vec<Vec<f32>>,
}

/// What it takes to leave pieces out of a [`Ridge`].
pub(super) struct Solution {
    /// The inverse of the pieces' Gram matrix with the penalty added.
    inverse: DMatrix<f64>,
    /// Its product with the targets, and with the pieces' vectors.
    coefficients: DMatrix<f64>,
    influences: Vec<Vec<f32>>,
}

impl Ridge {
    /// Every author's pieces together weigh the same.
    pub(super) async fn fit<Live>(pieces: &[Piece], authors: usize, pace: &Pace<Live>) -> (Self, Solution) {
        let count = pieces.len();
        let shares = shares(pieces, authors);
        let mut means = vec![0.0; pieces[0].rates.len()];
        pieces.iter().zip(&shares).for_each(|(piece, &share)| add_scaled(&mut means, share, &piece.rates));
        // Halfway to standardising, which would make as much of a rare word's noise as of a common word.
        let factors = deviations(pieces).into_iter().map(|deviation| inverse(deviation).sqrt());
        let mut ridge = Self { scales: means.into_iter().zip(factors).collect(), weights: Vec::new() };
        let vectors: Vec<_> = pieces.iter().map(|piece| ridge.vector(&piece.rates)).collect();

        let mut gram = DMatrix::zeros(count, count);
        for (row, vector) in vectors.iter().enumerate() {
            // The decomposition reads the lower triangle only.
            (0..=row).for_each(|column| gram[(row, column)] = dot(vector, &vectors[column]).into());
            gram[(row, row)] += PENALTY / (f64::from(shares[row]) * count as f64);
            if row % SLICE_ROWS == 0 {
                pace.part(0.0..0.4).pause(STAGE, row * row, count * count).await;
            }
        }
        let inverse = gram.cholesky().expect("the penalty makes it positive definite").inverse();

        let mut coefficients = DMatrix::zeros(count, authors);
        let mut influences = vec![vec![0.0; vectors[0].len()]; count];
        ridge.weights = vec![vec![0.0; vectors[0].len()]; authors];
        for (row, influence) in influences.iter_mut().enumerate() {
            for (vector, &factor) in vectors.iter().zip(&inverse.column(row)) {
                add_scaled(influence, factor as f32, vector);
            }
            let target = 1.0 / pieces[row].authors.len() as f32;
            for &author in &pieces[row].authors {
                coefficients.column_mut(author as usize).axpy(target.into(), &inverse.column(row), 1.0);
                add_scaled(&mut ridge.weights[author as usize], target, influence);
            }
            if row % SLICE_ROWS == 0 {
                pace.part(0.5..1.0).pause(STAGE, row, count).await;
            }
        }
        (ridge, Solution { inverse, coefficients, influences })
    }

    /// Exactly what a fit without these rows would give, with the same scales and shares.
    pub(super) fn without(&self, solution: &Solution, rows: &[usize]) -> Self {
        let block = DMatrix::from_fn(rows.len(), rows.len(), |a, b| solution.inverse[(rows[a], rows[b])]);
        let block = block.cholesky().expect("a block of a positive definite matrix is one");
        let residuals = block.solve(&solution.coefficients.select_rows(rows));
        let mut weights = self.weights.clone();
        for (weights, residuals) in weights.iter_mut().zip(residuals.column_iter()) {
            for (&row, &residual) in rows.iter().zip(&residuals) {
                add_scaled(weights, -residual as f32, &solution.influences[row]);
            }
        }
        Self { scales: Arc::clone(&self.scales), weights }
    }

    /// For each author: near 1 for a piece that is plainly theirs, and near 0 for another's.
    pub(super) fn scores(&self, rates: &[f32]) -> Vec<f32> {
        let vector = self.vector(rates);
        self.weights.iter().map(|weights| dot(weights, &vector)).collect()
    }

    pub(super) fn vector(&self, rates: &[f32]) -> Vec<f32> {
        let scaled = rates.iter().zip(&*self.scales).map(|(rate, (mean, factor))| (rate - mean) * factor);
        let mut vector: Vec<_> = scaled.collect();
        let length = dot(&vector, &vector).sqrt().max(1e-4);
        vector.iter_mut().for_each(|value| *value /= length);
        vector.push(CONSTANT);
        vector
    }
}

/// Each piece's weight. They add up to one.
pub(super) fn shares(pieces: &[Piece], authors: usize) -> Vec<f32> {
    let mut counts = vec![0.0_f32; authors];
    pieces.iter().flat_map(|piece| &piece.authors).for_each(|&author| counts[author as usize] += 1.0);
    let weight = |piece: &Piece| piece.authors.iter().map(|&author| counts[author as usize].recip()).sum();
    let weights: Vec<f32> = pieces.iter().map(weight).collect();
    let total: f32 = weights.iter().sum();
    weights.into_iter().map(|weight| weight / total).collect()
}
