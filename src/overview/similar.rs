//! The papers that share most of a paper's rarer terms.

use serde::Serialize;
use tsify::Tsify;

use super::Overview;
use crate::corpus::{PaperId, PaperLine};
use crate::math::best;
use crate::vectors::sparse;

/// So many papers, found by their overlap, are then compared in full.
const CANDIDATES: usize = 200;
const TERMS_EACH: usize = 3;

#[derive(Serialize, Tsify)]
pub(crate) struct SimilarPaper {
    pub(super) paper: PaperLine,
    /// The most telling of the terms that the two share.
    terms: Vec<String>,
}

impl Overview<'_> {
    /// Other passages of the same text do not count.
    pub(crate) fn similar_papers(&self, paper: PaperId, count: usize) -> Vec<SimilarPaper> {
        let terms = self.terms();
        let own: Vec<_> = terms.of_paper(paper).collect();
        let mut overlaps = vec![0.0; self.work_of.len()];
        for holders in own.iter().filter(|&&term| terms.is_subject(term)).map(|&term| terms.papers_with(term))
        {
            let rarity = libm::logf(self.corpus.papers().len() as f32 / holders.len() as f32);
            holders.iter().for_each(|other| overlaps[other.0 as usize] += rarity * rarity);
        }
        let work = |paper: PaperId| self.work_of[paper.0 as usize];
        let others = self
            .corpus
            .papers()
            .filter(|&other| overlaps[other.0 as usize] > 0.0 && work(other) != work(paper));
        // Padded by the paper's own length, so that bare titles do not come first.
        let score = |other: PaperId| {
            overlaps[other.0 as usize] / ((terms.of_paper(other).len() + own.len()) as f32).sqrt()
        };
        let line = |(other, _)| SimilarPaper {
            paper: self.corpus.paper_line(other),
            terms: terms.in_common(&own, &[other], TERMS_EACH).into_iter().map(|found| found.term).collect(),
        };
        let (vector, candidates) =
            (terms.vector(paper), best(others.map(|other| (other, score(other))), CANDIDATES));
        let cosines =
            candidates.into_iter().map(|(other, _)| (other, sparse::dot(&vector, &terms.vector(other))));
        best(cosines, count).into_iter().map(line).collect()
    }
}
