//! Whether authors' word lists differ, or all repeat the same few common words.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::corpus::Ragged;
use crate::models::ranking::Vector;

/// The words among the first few of all authors' lists.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub(crate) struct Variety {
    top: usize,
    pub(crate) distinct: usize,
    /// In nats, of how often each word is listed.
    entropy: f64,
}

impl Variety {
    pub(crate) fn new(lists: &Ragged<u32>, top: usize) -> Self {
        let mut counts: BTreeMap<u32, f64> = BTreeMap::new();
        for &word in lists.rows().flat_map(|list| list.iter().take(top)) {
            *counts.entry(word).or_default() += 1.0;
        }
        let total: f64 = counts.values().sum();
        let entropy = counts.values().map(|count| count / total * libm::log(total / count)).sum();
        Self { top, distinct: counts.len(), entropy }
    }
}

/// Word vectors, longest first. Most are too short to reach any author's list, and are never scored.
pub(crate) struct WordsByLength(Vec<(f32, u32, Vector)>);

impl WordsByLength {
    pub(crate) fn new(vectors: impl Iterator<Item = Vector>) -> Self {
        let mut words: Vec<_> =
            vectors.zip(0..).map(|(vector, word)| (vector.length(), word, vector)).collect();
        words.sort_by(|a, b| b.0.total_cmp(&a.0));
        Self(words)
    }

    /// The `count` words that score highest with an author's vector, best first.
    pub(crate) fn top(&self, author: Vector, count: usize) -> Vec<u32> {
        // A score is at most the product of the lengths, give or take rounding.
        let reach = author.length() * 1.0001;
        let mut top: Vec<(u32, f32)> = Vec::with_capacity(count + 1);
        for &(length, word, vector) in &self.0 {
            if top.get(count - 1).is_some_and(|&(_, lowest)| length * reach <= lowest) {
                break;
            }
            let score = vector.dot(author);
            if top.get(count - 1).is_none_or(|&(_, lowest)| score > lowest) {
                top.insert(top.partition_point(|&(_, higher)| higher >= score), (word, score));
                top.truncate(count);
            }
        }
        top.into_iter().map(|(word, _)| word).collect()
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::math::{best_rows, seeded};

    #[test]
    fn variety_counts_only_the_top_of_each_list() {
        let lists: Ragged<u32> = [[7, 1], [7, 2]].into_iter().collect();
        assert_eq!(Variety::new(&lists, 1), Variety { top: 1, distinct: 1, entropy: 0.0 });
        let both = Variety::new(&lists, 5);
        assert!(both.distinct == 3 && (both.entropy - 1.5 * 2f64.ln()).abs() < 1e-12);
    }

    #[test]
    fn skipping_short_vectors_changes_no_list() {
        let mut rng = seeded(5, 0);
        let mut vector = |scale: f32| Vector::from(std::array::from_fn(|_| rng.random_range(-scale..scale)));
        let words: Vec<_> = (0..500u16).map(|word| vector(1.0 / f32::from(word % 97 + 1))).collect();
        let by_length = WordsByLength::new(words.iter().copied());
        for _ in 0..50 {
            let author = vector(1.0);
            let scores: Vec<_> = words.iter().map(|word| word.dot(author)).collect();
            let expected: Vec<_> = best_rows(&scores, 10).into_iter().map(|(word, _)| word).collect();
            assert_eq!(by_length.top(author, 10), expected);
        }
    }
}
