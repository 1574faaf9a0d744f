//! Recognising a paper that is already in the corpus.

use super::Record;

/// What became of a batch of records.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Added {
    pub(crate) new: usize,
}

pub(super) fn merge_into(records: &mut Vec<Record>, batch: Vec<Record>) -> Added {
    let added = Added { new: batch.len() };
    records.extend(batch);
    added
}
