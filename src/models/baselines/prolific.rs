use crate::corpus::{AuthorScorer, Dataset, Text};

/// Ranks authors by their number of papers, whatever the text: what can be had without reading.
pub(crate) struct MostProlific(Vec<f32>);

impl MostProlific {
    pub(crate) fn new(dataset: &Dataset) -> Self {
        Self(dataset.papers_by_author().rows().map(|papers| papers.len() as f32).collect())
    }
}

impl AuthorScorer for MostProlific {
    fn score_authors(&self, _text: Text<'_>) -> Vec<f32> {
        self.0.clone()
    }
}
