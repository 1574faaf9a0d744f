//! Telling whether a text is in the corpus, whole or in part, by the runs of words that it shares with it.

use super::{Corpus, PaperId, Record, tokens};

/// Stop words count too. Without them, texts of few other words would share runs by chance.
const RUN_WORDS: usize = 7;
/// One run in this many is kept, chosen by its hash so that every copy of a text keeps the same.
const KEPT_ONE_IN: u64 = 8;
const FEWEST_RUNS: usize = 3;
const COPIED_SHARE: f32 = 0.6;

pub(crate) struct Fingerprints(Vec<u32>);

impl Fingerprints {
    pub(crate) fn new(corpus: &Corpus, papers: &[PaperId]) -> Self {
        let mut hashes: Vec<_> = papers.iter().flat_map(|&paper| kept_hashes(corpus.record(paper))).collect();
        hashes.sort_unstable();
        hashes.dedup();
        Self(hashes)
    }

    /// Whether most of a text is found word for word.
    pub(crate) fn hold(&self, record: &Record) -> bool {
        let hashes = kept_hashes(record);
        let found = hashes.iter().filter(|hash| self.0.binary_search(hash).is_ok()).count();
        found >= FEWEST_RUNS && found as f32 >= COPIED_SHARE * hashes.len() as f32
    }
}

fn kept_hashes(record: &Record) -> Vec<u32> {
    let mut words = Vec::new();
    tokens::for_each_word(&record.text, |word, _| words.push(hash(word.bytes().map(u64::from))));
    let hashes = words.windows(RUN_WORDS).map(|run| hash(run.iter().copied()));
    let mut kept: Vec<_> =
        hashes.filter(|hash| (hash >> 48) % KEPT_ONE_IN == 0).map(|hash| hash as u32).collect();
    kept.sort_unstable();
    kept.dedup();
    kept
}

/// The same on every platform.
fn hash(values: impl Iterator<Item = u64>) -> u64 {
    values
        .chain([0])
        .fold(1, |hash, value| (hash ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32))
}
