//! Texts as vectors, for the models that compare them.

pub(crate) mod lsa;
pub(crate) mod sparse;
mod terms;
mod weights;

pub(crate) use self::terms::Terms;
pub(crate) use self::weights::WordWeights;
use crate::corpus::Dataset;

/// The words that one slice of a job goes through.
pub(crate) const SLICE_WORDS: usize = 20_000;

/// How many papers of this dataset make a slice.
pub(crate) fn papers_per_slice(dataset: &Dataset) -> usize {
    let mean_length = dataset.words.items().len() / dataset.paper_count().max(1);
    SLICE_WORDS.div_ceil(mean_length.max(1))
}
