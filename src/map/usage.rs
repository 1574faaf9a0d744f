//! The words that set a group of authors apart from the rest of the map.

use std::sync::OnceLock;

use super::Key;
use crate::corpus::{Dataset, Ragged};

/// Added to both shares, so that the pet word of a few papers does not stand out.
const RARE: f32 = 5e-4;

#[derive(Clone)]
pub(super) struct Usage {
    pub(super) papers_by_author: Ragged<u32>,
    /// Each word's share among all the map's authors.
    background: OnceLock<Vec<f32>>,
    authors: Vec<Key>,
}

impl Usage {
    pub(super) fn new(dataset: &Dataset, authors: &[Key]) -> Self {
        let authors =
            if authors.is_empty() { (0..dataset.author_count as Key).collect() } else { authors.to_vec() };
        Self { papers_by_author: dataset.papers_by_author(), background: OnceLock::new(), authors }
    }

    /// √p · ln(p / q)^1.5 for each word's share p in the group and q in the background.
    /// Where the group is the whole map, what is left favours the common words.
    pub(super) fn distinctiveness(&self, dataset: &Dataset, authors: &[Key]) -> Vec<f32> {
        let mut scores = self.shares(dataset, authors);
        let background = self.background.get_or_init(|| self.shares(dataset, &self.authors));
        for (share, &usual) in scores.iter_mut().zip(background).filter(|(share, _)| **share > 0.0) {
            let lift = libm::logf((*share + RARE) / (usual + RARE));
            *share = share.sqrt() * (lift * lift.abs().sqrt() + 0.001);
        }
        scores
    }

    /// A paper counts for the part of its byline that is in the group, however long its text.
    fn shares(&self, dataset: &Dataset, authors: &[Key]) -> Vec<f32> {
        let mut papers: Vec<u32> =
            authors.iter().flat_map(|&author| &self.papers_by_author[author as usize]).copied().collect();
        papers.sort_unstable();
        let (mut shares, mut total) = (vec![0.0; dataset.word_count], f32::MIN_POSITIVE);
        for signatures in papers.chunk_by(PartialEq::eq) {
            let paper = signatures[0] as usize;
            let part = signatures.len() as f32 / dataset.bylines[paper].len() as f32;
            let weight = part / dataset.words[paper].len() as f32;
            dataset.words[paper].iter().for_each(|&word| shares[word as usize] += weight);
            total += part;
        }
        shares.iter_mut().for_each(|share| *share /= total);
        shares
    }
}
