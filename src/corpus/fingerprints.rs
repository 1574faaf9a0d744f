//! Telling whether a text is in the corpus, whole or in part, by the runs of words that it shares with it.

use super::Dataset;

const RUN_WORDS: usize = 7;
/// One run in this many is kept, chosen by its hash so that every copy of a text keeps the same.
const KEPT_ONE_IN: u64 = 8;
const FEWEST_RUNS: usize = 2;
const COPIED_SHARE: f32 = 0.6;

pub(crate) struct Fingerprints(Vec<u32>);

impl Fingerprints {
    pub(crate) fn new(dataset: &Dataset) -> Self {
        let mut hashes: Vec<_> = dataset.words.rows().flat_map(kept_hashes).collect();
        hashes.sort_unstable();
        hashes.dedup();
        Self(hashes)
    }

    /// Whether most of a text is found word for word.
    pub(crate) fn hold(&self, words: &[u32]) -> bool {
        let found = kept_hashes(words).filter(|hash| self.0.binary_search(hash).is_ok()).count();
        found >= FEWEST_RUNS && found as f32 >= COPIED_SHARE * kept_hashes(words).count() as f32
    }
}

fn kept_hashes(words: &[u32]) -> impl Iterator<Item = u32> {
    let mix =
        |hash: u64, &word: &u32| (hash ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32);
    let hashes = words.windows(RUN_WORDS).map(move |run| run.iter().chain(&[0]).fold(1, mix));
    hashes.filter(|hash| (hash >> 48) % KEPT_ONE_IN == 0).map(|hash| hash as u32)
}
