//! The match model: the scorer behind the answers that people act on, and the baselines beside it.
//!
//! An [`index`] of the training papers gives several [`clues`] about each author for a text. A small
//! network, the [`mixer`], turns them into one score. It is fitted in [`rehearsal`]s on the corpus itself.

mod clues;
mod index;
mod likeness;
mod mixer;
mod model;
mod rehearsal;
pub(crate) mod sparse;
mod style;
mod terms;
#[cfg(test)]
mod tests;
mod tfidf;
pub(crate) mod themes;

pub(crate) use self::index::Index;
pub(crate) use self::likeness::Direction;
pub(crate) use self::mixer::softmax;
pub(crate) use self::model::{Indexing, MatchModel, MatchTask, Matcher, StoredMatchTask};
pub(crate) use self::style::Style;
pub(crate) use self::terms::Terms;
pub(crate) use self::tfidf::{TfIdf, WordWeights};

/// The words that one slice of a job goes through.
const SLICE_WORDS: usize = 20_000;

/// How many papers of this dataset make a slice.
fn papers_per_slice(dataset: &crate::corpus::Dataset) -> usize {
    let mean_length = dataset.words.items().len() / dataset.paper_count().max(1);
    SLICE_WORDS.div_ceil(mean_length.max(1))
}
