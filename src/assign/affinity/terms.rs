//! Texts as TF-IDF vectors over a vocabulary of their own, since submissions bring words that no model knows.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::NEAREST;
use crate::corpus::stop_words::StopWords;
use crate::corpus::{Ragged, WordSettings, tokens};
use crate::job::Pace;
use crate::matching::WordWeights;
use crate::matching::sparse::{self, Entry};
use crate::math::best_rows;

const STAGE: &str = "Reading submissions and profiles";
/// How many texts are handled between two pauses.
pub(super) const BATCH: usize = 128;

/// How common words were among the compared texts: enough to explain any pairing later.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Glossary {
    text_count: usize,
    /// Only words of two texts or more.
    counts: BTreeMap<String, u32>,
}

impl Glossary {
    /// The words that a submission shares most with the nearest of some papers, and those papers' places.
    pub(crate) fn explain(
        &self,
        settings: &WordSettings,
        submission: &str,
        papers: &[String],
        word_count: usize,
    ) -> (Vec<String>, Vec<usize>) {
        let mut numbering = Numbering::new(settings);
        let submission = numbering.read(submission);
        let papers: Vec<_> = papers.iter().map(|paper| numbering.read(paper)).collect();
        let counts: Vec<_> =
            numbering.words.iter().map(|word| *self.counts.get(word).unwrap_or(&1)).collect();
        let weights = WordWeights::from_counts(&counts, self.text_count);

        let submission = weights.vector(&submission);
        let papers: Vec<_> = papers.iter().map(|paper| weights.vector(paper)).collect();
        let cosines: Vec<_> = papers.iter().map(|paper| sparse::dot(&submission, paper)).collect();
        let related = best_rows(&cosines, NEAREST).into_iter().filter(|&(_, cosine)| cosine > 0.0);
        let nearest: Vec<_> = related.map(|(paper, _)| paper as usize).collect();
        let centroid = sparse::centroid(nearest.iter().map(|&paper| &papers[paper][..]));
        let shared = sparse::shared_terms(&submission, &centroid, word_count);
        (shared.into_iter().map(|(word, _)| numbering.words[word as usize].clone()).collect(), nearest)
    }
}

/// Each text's vector, and the number of terms: all words, and the word pairs that two texts share.
pub(super) async fn vectors(
    texts: Vec<String>,
    settings: &WordSettings,
    pace: &Pace,
) -> (Ragged<Entry>, usize, Glossary) {
    let text_count = texts.len();
    let mut numbering = Numbering::new(settings);
    let mut word_rows = Ragged::default();
    let mut counts = Vec::new();
    let mut pairs: FxHashMap<[u32; 2], u32> = FxHashMap::default();
    for (done, text) in texts.into_iter().enumerate() {
        let words = numbering.read(&text);
        counts.resize(numbering.words.len(), 0);
        distinct(words.clone()).for_each(|word| counts[word as usize] += 1);
        distinct(words.array_windows().copied().collect())
            .for_each(|pair| *pairs.entry(pair).or_default() += 1);
        word_rows.push(words);
        if done % BATCH == 0 {
            pace.pause(STAGE, done, 2 * text_count).await;
        }
    }
    let shared = numbering.words.into_iter().zip(counts.iter().copied()).filter(|&(_, count)| count > 1);
    let glossary = Glossary { text_count, counts: shared.collect() };

    // Numbered by first use, since the order of a hash table differs between platforms.
    pairs.retain(|_, count| *count > 1);
    let mut pair_terms: FxHashMap<[u32; 2], u32> = FxHashMap::default();
    let mut term_rows = Ragged::default();
    for (done, words) in word_rows.rows().enumerate() {
        let pair_terms = words.array_windows().filter_map(|pair| {
            let count = *pairs.get(pair)?;
            Some(*pair_terms.entry(*pair).or_insert_with(|| {
                counts.push(count);
                counts.len() as u32 - 1
            }))
        });
        term_rows.push(words.iter().copied().chain(pair_terms));
        if done % BATCH == 0 {
            pace.pause(STAGE, 2 * text_count + done, 4 * text_count).await;
        }
    }

    let weights = WordWeights::from_counts(&counts, text_count);
    let mut vectors = Ragged::default();
    for (done, terms) in term_rows.rows().enumerate() {
        vectors.push(weights.vector(terms));
        if done % BATCH == 0 {
            pace.pause(STAGE, 3 * text_count + done, 4 * text_count).await;
        }
    }
    (vectors, counts.len(), glossary)
}

fn distinct<T: Ord>(mut items: Vec<T>) -> impl Iterator<Item = T> {
    items.sort_unstable();
    items.dedup();
    items.into_iter()
}

/// Numbers words as it meets them.
struct Numbering {
    stop_words: StopWords,
    numbers: FxHashMap<String, u32>,
    words: Vec<String>,
}

impl Numbering {
    fn new(settings: &WordSettings) -> Self {
        Self { stop_words: StopWords::new(settings), numbers: FxHashMap::default(), words: Vec::new() }
    }

    fn read(&mut self, text: &str) -> Vec<u32> {
        let mut row = Vec::new();
        tokens::for_each_word(text, |word, _| {
            if let Some(&number) = self.numbers.get(word) {
                row.push(number);
            } else if !self.stop_words.contains(word) {
                row.push(self.words.len() as u32);
                self.numbers.insert(word.to_owned(), self.words.len() as u32);
                self.words.push(word.to_owned());
            }
        });
        row
    }
}
