//! Boosted oblivious trees: each asks the same few questions of every case, so it is a small table.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::features::Features;

pub(super) const DEPTH: usize = 4;

/// `fit.rs` makes them.
pub(super) static FITTED: LazyLock<Trees> =
    LazyLock::new(|| serde_json::from_str(include_str!("trees.json")).expect("a test reads them"));

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Trees(pub(super) Vec<Tree>);

/// The features with their thresholds, and the log odds for each set of answers.
#[derive(Serialize, Deserialize)]
pub(super) struct Tree(pub(super) [(u8, f32); DEPTH], pub(super) [f32; 1 << DEPTH]);

impl Tree {
    pub(super) fn log_odds(&self, features: &Features) -> f32 {
        let answer = |&(feature, threshold): &(u8, f32)| features[usize::from(feature)] > threshold;
        self.1[self.0.iter().fold(0, |leaf, question| 2 * leaf + usize::from(answer(question)))]
    }
}

impl Trees {
    /// That two sets of papers are one person's.
    pub(super) fn log_odds(&self, features: &Features) -> f32 {
        self.0.iter().map(|tree| tree.log_odds(features)).sum()
    }
}
