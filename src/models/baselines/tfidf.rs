//! Plain TF-IDF, the baseline to beat.

use crate::corpus::{AuthorScorer, Dataset, Ragged, Text};
use crate::vectors::WordWeights;
use crate::vectors::sparse::{self, InvertedIndex};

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
