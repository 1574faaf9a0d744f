//! The unequal-shares model: each paper has Dirichlet(γ) shares over its authors, which multiplies
//! P(a, t) by (n_da + γ). With θ and φ fixed, the expected counts n_da are iterated to a fixed point.

use super::likelihood::bag;
use super::{Estimate, TopicModel};
use crate::corpus::{AuthorScorer, Text};
use crate::math::dot;

const BYLINE_ROUNDS: usize = 50;
/// Among all authors, stopping early keeps the order of those whose shares would fall to nothing.
const OPEN_ROUNDS: usize = 8;
const BYLINE_GAMMA: f32 = 1.0;

impl Estimate {
    /// The candidates' shares of a text. They sum to one.
    fn shares(&self, words: &[u32], candidates: &[u32], gamma: f32, rounds: usize) -> Vec<f32> {
        let topics = self.topic_count();
        let mut thetas = Vec::with_capacity(candidates.len() * topics);
        candidates.iter().for_each(|&author| thetas.extend(self.theta(author)));
        let phis: Vec<_> = bag(words).into_iter().map(|(word, uses)| (self.phi(word), uses as f32)).collect();
        let total = words.len() as f32 + gamma * candidates.len() as f32;
        let mut shares = vec![1.0 / candidates.len() as f32; candidates.len()];
        for _ in 0..rounds {
            let (mut mixture, mut demand) = (vec![0.0; topics], vec![0.0; topics]);
            for (theta, &share) in thetas.chunks_exact(topics).zip(&shares) {
                add_scaled(&mut mixture, theta, share);
            }
            for (phi, uses) in &phis {
                add_scaled(&mut demand, phi, uses / dot(phi, &mixture));
            }
            for (theta, share) in thetas.chunks_exact(topics).zip(&mut shares) {
                *share = (*share * dot(theta, &demand) + gamma) / total;
            }
        }
        shares
    }
}

fn add_scaled(sum: &mut [f32], values: &[f32], factor: f32) {
    sum.iter_mut().zip(values).for_each(|(sum, value)| *sum += value * factor);
}

impl TopicModel {
    /// How much of a paper each of its authors accounts for. The shares sum to one.
    pub(crate) fn byline_shares(&self, words: &[u32], byline: &[u32]) -> Vec<f32> {
        self.mean_shares(words, byline, BYLINE_GAMMA, BYLINE_ROUNDS)
    }

    /// Ranks authors by their share of a text for which everyone is a candidate.
    pub(crate) fn unequal_shares(&self) -> impl AuthorScorer {
        UnequalShares(self)
    }

    fn mean_shares(&self, words: &[u32], candidates: &[u32], gamma: f32, rounds: usize) -> Vec<f32> {
        let mut mean = vec![0.0; candidates.len()];
        for chain in self.estimates() {
            add_scaled(
                &mut mean,
                &chain.shares(words, candidates, gamma, rounds),
                1.0 / self.chains.len() as f32,
            );
        }
        mean
    }
}

struct UnequalShares<'a>(&'a TopicModel);

impl AuthorScorer for UnequalShares<'_> {
    fn score_authors(&self, text: Text<'_>) -> Vec<f32> {
        let everyone: Vec<u32> = (0..self.0.leading().author_count() as u32).collect();
        self.0.mean_shares(text.words, &everyone, 1.0 / everyone.len() as f32, OPEN_ROUNDS)
    }
}
