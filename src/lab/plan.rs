//! How a corpus is to be split, and the account of what that kept and dropped.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) enum SplitMethod {
    Random,
    Year,
    /// The corpus for training, and files for the other parts.
    Files,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) enum SplitPart {
    Training,
    Validation,
    Test,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct SplitPlan {
    pub(super) method: SplitMethod,
    /// The fewest training papers that an author must have to be ranked.
    pub(super) min_papers: u32,
    /// For a split by year. A report fills in those that were left open.
    pub(super) valid_from: Option<i32>,
    pub(super) test_from: Option<i32>,
    pub(super) measure_on: SplitPart,
    /// A larger part is sampled, since every paper measured is scored against every author.
    pub(super) most_measured: u32,
}

impl Default for SplitPlan {
    fn default() -> Self {
        let (method, measure_on) = (SplitMethod::Random, SplitPart::Test);
        Self { method, min_papers: 3, valid_from: None, test_from: None, measure_on, most_measured: 3000 }
    }
}

/// What a split kept.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct SplitReport {
    pub(super) plan: SplitPlan,
    pub(super) seed: u32,
    /// The usable papers of each part.
    pub(super) training: usize,
    pub(super) validation: usize,
    pub(super) test: usize,
    pub(super) measured: usize,
    pub(super) authors: usize,
    /// Training papers with nothing but a title.
    pub(super) without_text: usize,
    pub(super) dropped: Dropped,
}

/// What a split left out, by cause.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Dropped {
    pub(super) unsigned_papers: usize,
    pub(super) undated_papers: usize,
    /// Papers of the corpus that are also in the held-out files.
    pub(super) shared_papers: usize,
    /// Authors of the corpus with too few training papers.
    pub(super) authors: usize,
    /// Left without an author or a word.
    pub(super) training_papers: usize,
    /// Left without an author.
    pub(super) held_out_papers: usize,
}
