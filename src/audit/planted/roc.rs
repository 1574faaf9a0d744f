//! How well a detector's scores put faults first.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// The curve is read at this many even steps of the share of false alarms, and at zero.
const STEPS: usize = 200;
/// How many findings someone would read.
const TOP: usize = 20;

/// Cases of equal score count as if they came in random order.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Roc {
    pub(crate) auc: f64,
    /// The share of faults among the 20 highest scores, or among as many as were planted if those are fewer.
    pub(crate) top_precision: f64,
    /// The same among as many of the highest scores as there are faults.
    pub(crate) precision: f64,
    /// The share of faults found, from no false alarms to all.
    pub(crate) found: Vec<f64>,
}

impl Roc {
    /// `None` without both faulty and sound cases.
    pub(in crate::audit) fn new(mut cases: Vec<(f64, bool)>) -> Option<Self> {
        cases.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        // The counts of sound and faulty cases at or above each score.
        let mut corners = vec![(0.0, 0.0)];
        let (mut sound, mut faulty, mut area) = (0.0, 0.0, 0.0);
        for tied in cases.chunk_by(|a, b| a.0 == b.0) {
            let hits = tied.iter().filter(|&&(_, is_faulty)| is_faulty).count() as f64;
            let misses = tied.len() as f64 - hits;
            area += misses * (faulty + hits / 2.0);
            (sound, faulty) = (sound + misses, faulty + hits);
            corners.push((sound, faulty));
        }
        let by_rank: Vec<_> = corners.iter().map(|&(sound, faulty)| (sound + faulty, faulty)).collect();
        let precision = |count: f64| height(&by_rank, count) / count;
        (sound > 0.0 && faulty > 0.0).then(|| Self {
            auc: area / (sound * faulty),
            top_precision: precision(faulty.min(TOP as f64)),
            precision: precision(faulty),
            found: (0..=STEPS)
                .map(|step| height(&corners, sound * step as f64 / STEPS as f64) / faulty)
                .collect(),
        })
    }
}

/// The height at `x` of a line through corners that ascend from zero.
fn height(corners: &[(f64, f64)], x: f64) -> f64 {
    let next = corners.partition_point(|corner| corner.0 <= x);
    let (x0, y0) = corners[next - 1];
    corners.get(next).map_or(y0, |&(x1, y1)| y0 + (y1 - y0) * (x - x0) / (x1 - x0))
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::math::seeded;

    #[test]
    fn the_area_equals_a_count_of_all_pairs() {
        let mut rng = seeded(0, 0);
        for _ in 0..100 {
            let cases: Vec<_> = (0..30).map(|case| (f64::from(rng.random_range(0..6)), case < 10)).collect();
            let credit = |a: f64, b: f64| if a == b { 0.5 } else { f64::from(a > b) };
            let right: f64 =
                cases[..10].iter().flat_map(|a| cases[10..].iter().map(|b| credit(a.0, b.0))).sum();
            assert!((Roc::new(cases).unwrap().auc - right / 200.0).abs() < 1e-12);
        }
    }

    #[test]
    fn a_tie_at_the_top_counts_in_proportion() {
        let roc = Roc::new(vec![(9.0, true), (5.0, false), (5.0, true), (1.0, false)]).unwrap();
        assert_eq!(
            (roc.precision, roc.found[0], roc.found[STEPS / 4], roc.found[STEPS]),
            (0.75, 0.5, 0.75, 1.0)
        );
        assert_eq!(Roc::new(vec![(1.0, true)]), None);
    }
}
