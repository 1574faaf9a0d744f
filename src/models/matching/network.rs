//! The network that turns an author's features into a score: a weighted sum, plus one hidden layer.

use std::borrow::Borrow;

use rand::RngExt;
use serde::{Deserialize, Serialize};
use wide::f32x4;

use super::features::{Block, FEATURES, Feature};
use crate::job::Pace;
use crate::math::{Rng, larger, sum_lanes};

const HIDDEN: usize = 16;
/// The weighted sum comes first; then for each hidden unit its weights, its bias and its output weight.
const UNIT: usize = FEATURES + 2;
const PARAMETERS: usize = FEATURES + HIDDEN * UNIT;
const _: () = assert!(PARAMETERS == 304, "project files hold the weights by position, and need a migration");

const EPOCHS: usize = 20;
const FEWEST_STEPS: usize = 300;
const BATCH: usize = 16;
const LEARNING_RATE: f32 = 0.03;
/// How many examples' worth of pull there is towards the starting weights. It matters in small corpora.
const PRIOR_STRENGTH: f32 = 2.0;
/// What a corpus too small to learn from gets.
pub(super) const STARTING_WEIGHTS: [(Feature, f32); 5] = [
    (Feature::Profile, 1.0),
    (Feature::Votes, 1.0),
    (Feature::TimelyVotes, 0.5),
    (Feature::Detail, 1.0),
    (Feature::LoyalTerms, 0.5),
];

/// A held-out paper with some candidates for its byline.
#[derive(Serialize, Deserialize)]
pub(super) struct Example {
    #[serde(with = "super::features::as_bytes")]
    pub(super) candidates: Vec<Block>,
    /// The first so many candidates wrote it.
    pub(super) true_authors: usize,
    /// For each candidate, the logarithm of the number of authors whom they stand for.
    pub(super) log_weights: Vec<f32>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Network(Vec<f32>);

impl Network {
    /// Adam on the cross-entropy of the true authors under a softmax over all authors.
    pub(super) async fn fit(examples: &[Example], rng: &mut Rng, pace: &Pace) -> Self {
        let mut prior = vec![0.0; PARAMETERS];
        STARTING_WEIGHTS.iter().for_each(|&(feature, weight)| prior[feature as usize] = weight);
        let mut network = Self(prior.clone());
        if examples.is_empty() {
            return network;
        }
        for unit in network.0[FEATURES..].as_chunks_mut::<UNIT>().0 {
            unit[..FEATURES].fill_with(|| rng.random_range(-0.5..0.5));
        }

        let steps = (EPOCHS * examples.len() / BATCH).max(FEWEST_STEPS);
        let pull = PRIOR_STRENGTH / examples.len() as f32;
        let mut moments = [(0.0, 0.0); PARAMETERS];
        for step in 0..steps {
            let mut gradient = [f32x4::ZERO; PARAMETERS];
            for _ in 0..BATCH {
                network.add_gradient(
                    &examples[rng.random_range(0..examples.len() as u32) as usize],
                    &mut gradient,
                );
            }
            let rate = LEARNING_RATE * (1.0 - step as f32 / steps as f32);
            let bias_correction = 1.0 - libm::powf(0.99, (step + 1) as f32);
            for (place, (weight, (mean, square))) in network.0.iter_mut().zip(&mut moments).enumerate() {
                let slope = sum_lanes(gradient[place]) / BATCH as f32 + pull * (*weight - prior[place]);
                *mean += 0.1 * (slope - *mean);
                *square += 0.01 * (slope * slope - *square);
                *weight -= rate * *mean / ((*square / bias_correction).sqrt() + 1e-8);
            }
            pace.pause("Weighing the features", step, steps).await;
        }
        network
    }

    /// Four scores for each block.
    pub(super) fn scores(&self, blocks: impl Iterator<Item = impl Borrow<Block>>) -> Vec<f32> {
        let score = |block: &Block| {
            let hidden = self.units().iter().map(|unit| activation(unit, block) * unit[FEATURES + 1]);
            hidden.fold(weighted(&self.0, block), |sum, part| sum + part).to_array()
        };
        blocks.flat_map(|block| score(block.borrow())).collect()
    }

    fn units(&self) -> &[[f32; UNIT]] {
        self.0[FEATURES..].as_chunks().0
    }

    fn add_gradient(&self, example: &Example, gradient: &mut [f32x4; PARAMETERS]) {
        let mut errors = self.scores(example.candidates.iter());
        errors.iter_mut().zip(&example.log_weights).for_each(|(score, log_weight)| *score += log_weight);
        softmax(&mut errors);
        errors[..example.true_authors]
            .iter_mut()
            .for_each(|share| *share -= 1.0 / example.true_authors as f32);

        let (of_sum, of_units) = gradient.split_at_mut(FEATURES);
        for (block, &error) in example.candidates.iter().zip(errors.as_chunks().0) {
            let error = f32x4::from_array(error);
            of_sum.iter_mut().zip(block).for_each(|(slope, &feature)| *slope += error * feature);
            for (unit, slopes) in self.units().iter().zip(of_units.as_chunks_mut::<UNIT>().0) {
                let activation = activation(unit, block);
                let inner = activation.simd_gt(f32x4::ZERO) & (error * unit[FEATURES + 1]);
                slopes.iter_mut().zip(block).for_each(|(slope, &feature)| *slope += inner * feature);
                slopes[FEATURES] += inner;
                slopes[FEATURES + 1] += error * activation;
            }
        }
    }
}

fn weighted(weights: &[f32], block: &Block) -> f32x4 {
    block
        .iter()
        .zip(&weights[..FEATURES])
        .fold(f32x4::ZERO, |sum, (&feature, &weight)| sum + feature * weight)
}

fn activation(unit: &[f32; UNIT], block: &Block) -> f32x4 {
    let input = weighted(unit, block) + unit[FEATURES];
    input.simd_gt(f32x4::ZERO) & input
}

/// Turns scores into shares that add up to one.
pub(super) fn softmax(scores: &mut [f32]) {
    let highest = scores.iter().copied().fold(f32::MIN, larger);
    scores.iter_mut().for_each(|score| *score = libm::expf(*score - highest));
    let total: f32 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= total);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::seeded;

    #[test]
    fn the_gradient_agrees_with_finite_differences() {
        let mut rng = seeded(2, 0);
        let mut random = || rng.random_range(-0.5..0.5);
        let network = Network((0..PARAMETERS).map(|_| random()).collect());
        let mut block = || std::array::from_fn(|_| f32x4::from_array([(); 4].map(|()| random() * 4.0)));
        let mut log_weights = vec![0.0; 8];
        log_weights[5..].copy_from_slice(&[1.5, 1.5, f32::NEG_INFINITY]);
        let example = Example { candidates: vec![block(), block()], true_authors: 2, log_weights };
        let loss = |place: usize, shift: f32| {
            let mut shifted = network.clone();
            shifted.0[place] += shift;
            let scores = shifted.scores(example.candidates.iter());
            let total: f64 =
                scores.iter().zip(&example.log_weights).map(|(a, b)| f64::from(a + b).exp()).sum();
            total.ln() - f64::from(scores[0] + scores[1]) / 2.0
        };

        let mut gradient = [f32x4::ZERO; PARAMETERS];
        network.add_gradient(&example, &mut gradient);
        for (place, slope) in gradient.into_iter().enumerate() {
            let expected = (loss(place, 5e-4) - loss(place, -5e-4)) / 1e-3;
            assert!((f64::from(sum_lanes(slope)) - expected).abs() < 3e-3, "parameter {place}");
        }
    }
}
