//! How high a scorer ranks the true authors of held-out papers.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[cfg(test)]
use crate::corpus::{AuthorScorer, Dataset};
use crate::error::{Result, error};
use crate::math::quantile;

/// How well a scorer finds the true authors of a set of papers.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[non_exhaustive]
pub struct Metrics {
    /// The mean share of (true author, other author) pairs in the right order.
    pub auc: f64,
    /// The median place of a true author.
    pub median_rank: f64,
    /// Mean average precision of the first author listed.
    #[serde(rename = "ap@1")]
    pub ap_at_1: f64,
    /// Mean average precision of the first 5.
    #[serde(rename = "ap@5")]
    pub ap_at_5: f64,
    /// Mean average precision of the first 10.
    #[serde(rename = "ap@10")]
    pub ap_at_10: f64,
    /// Mean average precision of the first 50.
    #[serde(rename = "ap@50")]
    pub ap_at_50: f64,
    /// The papers measured: those with an author whom the scorer knows.
    pub papers: usize,
    /// The authors ranked for each.
    pub authors: usize,
}

/// The places of one paper's true authors, ascending.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct TrueRanks(Vec<Tie>);

/// The authors who share a true author's score, that one included.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Tie {
    above: usize,
    size: usize,
}

impl TrueRanks {
    pub(crate) fn new(scores: &[f32], byline: &[u32]) -> Self {
        let tie = |&author: &u32| {
            let own = scores[author as usize];
            let above = scores.iter().filter(|&&score| score > own).count();
            Tie { above, size: scores.iter().filter(|&&score| score == own).count() }
        };
        let mut ties: Vec<Tie> = byline.iter().map(tie).collect();
        ties.sort_unstable();
        Self(ties)
    }

    /// Tied authors share their mean place.
    pub(super) fn places(&self) -> impl Iterator<Item = f64> {
        self.0.iter().map(|tie| tie.above as f64 + (tie.size + 1) as f64 / 2.0)
    }

    /// `None` when everyone wrote the paper, which leaves no pair to order.
    pub(super) fn auc(&self, authors: usize) -> Option<f64> {
        let own = self.0.len() as f64;
        let wrong_pairs = self.places().sum::<f64>() - own * (own + 1.0) / 2.0;
        (self.0.len() < authors).then(|| 1.0 - wrong_pairs / (own * (authors as f64 - own)))
    }

    /// The expectation over all orders of tied authors.
    pub(super) fn average_precision(&self, cutoff: usize) -> f64 {
        let (mut sum, mut hits_above) = (0.0, 0.0);
        for tied in self.0.chunk_by(Tie::eq) {
            let (Tie { above, size }, hits) = (tied[0], tied.len() as f64);
            // Given a true author at one place of the tie, the chance of one at any other.
            let another = (hits - 1.0) / (size.max(2) - 1) as f64;
            for before in 0..size.min(cutoff.saturating_sub(above)) {
                let precision = (hits_above + 1.0 + before as f64 * another) / (above + before + 1) as f64;
                sum += hits / size as f64 * precision;
            }
            hits_above += hits;
        }
        sum / self.0.len().min(cutoff) as f64
    }
}

impl Metrics {
    pub(crate) fn new<'a>(
        papers: impl Iterator<Item = &'a TrueRanks> + Clone,
        authors: usize,
    ) -> Result<Self> {
        let ranks: Vec<f64> = papers.clone().flat_map(TrueRanks::places).collect();
        let median_rank = quantile(&ranks, 0.5).ok_or_else(|| {
            error!(
                TooLittleData,
                "None of these papers has an author from the training papers, so nothing can be measured."
            )
        })?;
        let precision =
            |cutoff| mean(papers.clone().map(|paper| paper.average_precision(cutoff))).unwrap_or(0.0);
        Ok(Self {
            auc: mean(papers.clone().filter_map(|paper| paper.auc(authors))).unwrap_or(0.5),
            median_rank,
            ap_at_1: precision(1),
            ap_at_5: precision(5),
            ap_at_10: precision(10),
            ap_at_50: precision(50),
            papers: papers.count(),
            authors,
        })
    }
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0u32), |(sum, count), value| (sum + value, count + 1));
    (count > 0).then(|| sum / f64::from(count))
}

#[cfg(test)]
fn ranks_of_paper(scorer: &dyn AuthorScorer, held_out: &Dataset, paper: usize) -> Option<TrueRanks> {
    let byline = &held_out.bylines[paper];
    (!byline.is_empty()).then(|| TrueRanks::new(&scorer.score_authors(held_out.text(paper)), byline))
}

#[cfg(test)]
pub(crate) fn measure(scorer: &dyn AuthorScorer, held_out: &Dataset) -> Result<Metrics> {
    let ranks: Vec<_> =
        (0..held_out.paper_count()).filter_map(|row| ranks_of_paper(scorer, held_out, row)).collect();
    Metrics::new(ranks.iter(), held_out.author_count)
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::math::seeded;

    #[test]
    fn auc_equals_a_count_of_all_pairs() {
        let mut rng = seeded(1, 0);
        for _ in 0..100 {
            let scores: Vec<f32> = (0..12).map(|_| f32::from(rng.random_range(0u8..5))).collect();
            let (own, others) = scores.split_at(3);
            let credit = |a: f32, b: f32| if a == b { 0.5 } else { f64::from(a > b) };
            let right: f64 = own.iter().flat_map(|&a| others.iter().map(move |&b| credit(a, b))).sum();
            assert!((TrueRanks::new(&scores, &[0, 1, 2]).auc(12).unwrap() - right / 27.0).abs() < 1e-12);
        }
    }

    #[test]
    fn average_precision_follows_its_definition() {
        let ranks = TrueRanks::new(&[9.0, 8.0, 7.0, 6.0, 5.0, 4.0], &[5, 0, 2]);
        let metrics = Metrics::new([&ranks].into_iter(), 6).unwrap();
        assert_eq!((metrics.median_rank, metrics.ap_at_1), (3.0, 1.0));
        assert!((metrics.ap_at_5 - (1.0 + 2.0 / 3.0) / 3.0).abs() < 1e-12);
    }

    #[test]
    fn tied_authors_give_the_mean_over_all_their_orders() {
        assert_eq!(TrueRanks::new(&[1.0, 1.0, 0.0], &[0, 1]).average_precision(1), 1.0);
        let orders = (0..5u32.pow(5)).map(|code| [0, 1, 2, 3, 4].map(|digit| code / 5u32.pow(digit) % 5));
        let orders: Vec<_> = orders.filter(|order| (0..5).all(|place| order.contains(&place))).collect();
        let mut rng = seeded(2, 0);
        for (cutoff, own) in (1..6).flat_map(|cutoff| (1..5).map(move |own| (cutoff, own))) {
            let scores: Vec<f32> = (0..5).map(|_| f32::from(rng.random_range(0u8..3))).collect();
            let byline = Vec::from_iter(0..own);
            let untied = |order: &[u32; 5]| {
                let scores: Vec<_> = scores.iter().zip(order).map(|(s, &n)| s + 0.1 * n as f32).collect();
                TrueRanks::new(&scores, &byline).average_precision(cutoff)
            };
            let expected = mean(orders.iter().map(untied)).unwrap();
            assert!((TrueRanks::new(&scores, &byline).average_precision(cutoff) - expected).abs() < 1e-12);
        }
    }

    #[test]
    fn a_paper_by_everyone_gives_no_nan() {
        let ranks = TrueRanks::new(&[1.0, 1.0], &[0, 1]);
        assert_eq!(Metrics::new([&ranks].into_iter(), 2).unwrap().auc, 0.5);
        assert!(Metrics::new([].into_iter(), 2).is_err());
    }
}
