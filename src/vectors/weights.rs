use super::sparse::{self, Entry};
use crate::corpus::{Dataset, Ragged};

/// How telling each word is: its inverse document frequency.
#[derive(Clone)]
pub(crate) struct WordWeights(Vec<f32>);

impl WordWeights {
    pub(crate) fn new(dataset: &Dataset) -> Self {
        let mut paper_counts = vec![0; dataset.word_count];
        dataset.bags().items().iter().for_each(|&(word, _)| paper_counts[word as usize] += 1);
        Self::from_counts(&paper_counts, dataset.paper_count())
    }

    /// From the number of papers that hold each word, among `papers` in all.
    pub(crate) fn from_counts(paper_counts: &[u32], papers: usize) -> Self {
        let weight = |&count: &u32| 1.0 + libm::logf((1 + papers) as f32 / (1 + count) as f32);
        Self(paper_counts.iter().map(weight).collect())
    }

    /// A text's words at weight (1 + ln count) · idf, scaled to length one.
    pub(crate) fn vector(&self, words: &[u32]) -> Vec<Entry> {
        let mut vector = sparse::summed(words.iter().map(|&word| (word, 1.0)));
        for (word, count) in &mut vector {
            *count = (1.0 + libm::logf(*count)) * self.0[*word as usize];
        }
        sparse::unit(vector)
    }

    /// The vector of every paper.
    pub(crate) fn vectors(&self, dataset: &Dataset) -> Ragged<Entry> {
        dataset.words.rows().map(|words| self.vector(words)).collect()
    }
}
