//! How much the metrics would move with other held-out papers.

use rand::RngExt;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Metrics, TrueRanks};
use crate::error::Result;
use crate::job::Pace;
use crate::math::{quantile, seeded};

const RESAMPLES: usize = 1000;
const CUTOFFS: [usize; 4] = [1, 5, 10, 50];

/// A figure with its 95 % interval.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
pub(crate) struct Estimate {
    pub(crate) value: f64,
    /// Missing with a single document, which says nothing about spread.
    interval: Option<(f64, f64)>,
}

/// [`Metrics`] with intervals.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Estimates {
    pub(crate) auc: Estimate,
    pub(crate) median_rank: Estimate,
    ap1: Estimate,
    ap5: Estimate,
    ap10: Estimate,
    ap50: Estimate,
}

/// The metrics with percentile bootstrap intervals. `documents` numbers each paper's document from zero:
/// passages of one text are not independent, so whole documents are drawn.
///
/// The draws depend on the seed alone, so all scorers of a split meet the same resamples.
pub(crate) async fn estimates<Live>(
    papers: &[TrueRanks],
    documents: &[u32],
    authors: usize,
    seed: u32,
    pace: &Pace<Live>,
) -> Result<Estimates> {
    let metrics = Metrics::new(papers.iter(), authors)?;
    let sample = Sample::new(papers, documents, authors);
    let mut rng = seeded(seed, 0);
    let mut draws = vec![0; documents.iter().max().map_or(0, |&last| last as usize + 1)];
    let mut resampled = Vec::new();
    while draws.len() > 1 && resampled.len() < RESAMPLES {
        draws.fill(0);
        for _ in 0..draws.len() {
            let document = rng.random_range(0..draws.len() as u32);
            draws[document as usize] += 1;
        }
        resampled.push(sample.figures(&draws));
        pace.pause("Resampling for the intervals", resampled.len(), RESAMPLES).await;
    }
    let estimate = |column: usize, value| {
        let figures: Vec<f64> = resampled.iter().map(|figures| figures[column]).collect();
        Estimate { value, interval: quantile(&figures, 0.025).zip(quantile(&figures, 0.975)) }
    };
    Ok(Estimates {
        auc: estimate(0, metrics.auc),
        median_rank: estimate(1, metrics.median_rank),
        ap1: estimate(2, metrics.ap_at_1),
        ap5: estimate(3, metrics.ap_at_5),
        ap10: estimate(4, metrics.ap_at_10),
        ap50: estimate(5, metrics.ap_at_50),
    })
}

/// What each paper adds to the metrics, worked out once, so that a resample only has to weigh it.
struct Sample {
    /// Each paper's document, AUC and average precisions.
    papers: Vec<(usize, Option<f64>, [f64; 4])>,
    /// Every true author's rank with its document, ascending.
    ranks: Vec<(f64, usize)>,
}

impl Sample {
    fn new(papers: &[TrueRanks], documents: &[u32], authors: usize) -> Self {
        let mut sample = Self { papers: Vec::new(), ranks: Vec::new() };
        for (paper, &document) in papers.iter().zip(documents) {
            let precisions = CUTOFFS.map(|cutoff| paper.average_precision(cutoff));
            sample.papers.push((document as usize, paper.auc(authors), precisions));
            sample.ranks.extend(paper.places().map(|rank| (rank, document as usize)));
        }
        sample.ranks.sort_by(|a, b| a.0.total_cmp(&b.0));
        sample
    }

    /// AUC, median rank and the average precisions, with each document counted as often as it was drawn.
    fn figures(&self, draws: &[u32]) -> [f64; 6] {
        let (mut papers, mut precision_sums) = (0.0, [0.0; 4]);
        let (mut papers_with_auc, mut auc_sum) = (0.0, 0.0);
        for &(document, auc, precisions) in &self.papers {
            let weight = f64::from(draws[document]);
            papers += weight;
            precision_sums.iter_mut().zip(precisions).for_each(|(sum, value)| *sum += weight * value);
            if let Some(auc) = auc {
                papers_with_auc += weight;
                auc_sum += weight * auc;
            }
        }
        let auc = if papers_with_auc > 0.0 { auc_sum / papers_with_auc } else { 0.5 };
        let [ap1, ap5, ap10, ap50] = precision_sums.map(|sum| sum / papers);
        [auc, self.median_rank(draws), ap1, ap5, ap10, ap50]
    }

    fn median_rank(&self, draws: &[u32]) -> f64 {
        let count: u32 = self.ranks.iter().map(|&(_, document)| draws[document]).sum();
        let rank_at = |place: u32| {
            let mut passed = 0;
            let found = self.ranks.iter().find(|&&(_, document)| {
                passed += draws[document];
                passed > place
            });
            found.expect("the place is below the count").0
        };
        rank_at((count - 1) / 2).midpoint(rank_at(count / 2))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::job::{Job, Script};

    fn estimated(papers: Vec<TrueRanks>, documents: Vec<u32>) -> Estimates {
        let script =
            Script::<_>::new(|pace| async move { estimates(&papers, &documents, 2, 0, &pace).await });
        script.run(|_| {}).unwrap()
    }

    fn width(estimate: Estimate) -> f64 {
        estimate.interval.map(|(low, high)| high - low).unwrap()
    }

    #[test]
    fn weighing_papers_equals_repeating_them() {
        let mut rng = seeded(3, 0);
        for _ in 0..50 {
            let mut paper = |own: usize| {
                let scores: Vec<f32> = (0..60).map(|_| f32::from(rng.random_range(0u8..40))).collect();
                TrueRanks::new(&scores, &[0, 1, 2][..own])
            };
            let papers: Vec<_> = (0..8).map(|number| paper(number % 3 + 1)).collect();
            let draws = [1, rng.random_range(0..4), rng.random_range(0..4), 0];
            let repeated = papers
                .iter()
                .enumerate()
                .flat_map(|(number, paper)| std::iter::repeat_n(paper, draws[number / 2] as usize));
            let Metrics { auc, median_rank, ap_at_1, ap_at_5, ap_at_10, ap_at_50, .. } =
                Metrics::new(repeated, 60).unwrap();
            let figures = Sample::new(&papers, &[0, 0, 1, 1, 2, 2, 3, 3], 60).figures(&draws);
            let expected = [auc, median_rank, ap_at_1, ap_at_5, ap_at_10, ap_at_50];
            assert!(figures.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-12));
        }
    }

    #[test]
    fn the_interval_of_a_coin_is_the_binomial_one_for_the_number_of_documents() {
        let tosses = || (0..400).map(|number| TrueRanks::new(&[1.0, 0.0], &[number / 200])).collect();
        let binomial = |tosses: f64| 2.0 * 1.96 * (0.25 / tosses).sqrt();
        assert!((width(estimated(tosses(), (0..400).collect()).ap1) / binomial(400.0) - 1.0).abs() < 0.1);
        let in_fours = (0..400).map(|number| number / 4).collect();
        assert!((width(estimated(tosses(), in_fours).ap1) / binomial(100.0) - 1.0).abs() < 0.11);
    }

    #[test]
    fn one_document_has_no_interval() {
        let estimate = estimated(vec![TrueRanks::new(&[1.0, 0.0], &[0])], vec![0]).auc;
        assert_eq!(estimate, Estimate { value: 1.0, interval: None });
    }
}
