//! Plain TF-IDF: the vectors that explain a match in words, and the baseline to beat.

use super::sparse::{self, Entry, InvertedIndex};
use crate::corpus::{AuthorScorer, Dataset, Ragged, Text};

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

/// Scores an author by the cosine between a text and the centroid of the author's papers.
#[derive(Clone)]
pub(crate) struct TfIdf {
    weights: WordWeights,
    /// Centroids are never stored: a byline of thousands would copy its paper as often.
    papers: InvertedIndex,
    papers_by_author: Ragged<u32>,
    /// The length of the sum of each author's papers.
    lengths: Vec<f32>,
}

impl TfIdf {
    pub(crate) fn new(dataset: &Dataset) -> Self {
        let weights = WordWeights::new(dataset);
        let vectors = weights.vectors(dataset);
        let papers_by_author = dataset.papers_by_author();
        let length = |papers: &[u32]| {
            let entries = papers.iter().flat_map(|&paper| &vectors[paper as usize]).copied();
            sparse::length(&sparse::summed(entries)).max(f32::MIN_POSITIVE)
        };
        let lengths = papers_by_author.rows().map(length).collect();
        Self { weights, papers: InvertedIndex::new(&vectors, dataset.word_count), papers_by_author, lengths }
    }
}

impl AuthorScorer for TfIdf {
    fn score_authors(&self, text: Text<'_>) -> Vec<f32> {
        let cosines = self.papers.dots(&self.weights.vector(text.words));
        let total = |papers: &[u32]| papers.iter().fold(0.0, |sum, &paper| sum + cosines[paper as usize]);
        self.papers_by_author
            .rows()
            .zip(&self.lengths)
            .map(|(papers, length)| total(papers) / length)
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_is_the_cosine_with_the_authors_centroid() {
        let dataset = Dataset::planted(3, 30, 1);
        let weights = WordWeights::new(&dataset);
        let vectors = weights.vectors(&dataset);
        let scores = TfIdf::new(&dataset).score_authors(dataset.text(4));
        for (papers, score) in dataset.papers_by_author().rows().zip(scores) {
            let centroid = sparse::centroid(papers.iter().map(|&paper| &vectors[paper as usize]));
            assert!((sparse::dot(&vectors[4], &centroid) - score).abs() < 1e-5);
        }
    }
}
