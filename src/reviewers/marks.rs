//! What has been declared about single pairs of a submission and a reviewer.

use std::collections::{BTreeMap, BTreeSet};

use ndarray::Array2;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::assign::Pair;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub(crate) enum PairMark {
    Forbidden,
    Forced,
    /// A conflict found in the data does not hold.
    Waived,
    /// From −1, unwilling, to 1, eager.
    Bid {
        value: f64,
    },
}

impl PairMark {
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Forbidden => "conflict",
            Self::Forced => "forced pair",
            Self::Waived => "lifted conflict",
            Self::Bid { .. } => "bid",
        }
    }
}

#[derive(Clone, Deserialize)]
pub(super) struct Marks<P: Ord> {
    pub(super) forbidden: BTreeSet<P>,
    pub(super) forced: BTreeSet<P>,
    pub(super) waived: BTreeSet<P>,
    pub(super) bids: BTreeMap<P, f64>,
}

impl<P: Ord> Default for Marks<P> {
    fn default() -> Self {
        Self { forbidden: [].into(), forced: [].into(), waived: [].into(), bids: [].into() }
    }
}

impl<P: Ord + Copy> Marks<P> {
    pub(super) fn add(&mut self, pair: P, mark: PairMark) {
        match mark {
            PairMark::Forbidden => _ = self.forbidden.insert(pair),
            PairMark::Forced => _ = self.forced.insert(pair),
            PairMark::Waived => _ = self.waived.insert(pair),
            PairMark::Bid { value } => _ = self.bids.insert(pair, value),
        }
    }

    pub(super) fn remove(&mut self, pair: P, mark: PairMark) {
        match mark {
            PairMark::Forbidden => _ = self.forbidden.remove(&pair),
            PairMark::Forced => _ = self.forced.remove(&pair),
            PairMark::Waived => _ = self.waived.remove(&pair),
            PairMark::Bid { .. } => _ = self.bids.remove(&pair),
        }
    }

    /// The marks of the pairs that have a place among other pairs.
    pub(super) fn translated<Q: Ord + Copy>(&self, place: impl Fn(P) -> Option<Q>) -> Marks<Q> {
        let pairs = |pairs: &BTreeSet<P>| pairs.iter().filter_map(|&pair| place(pair)).collect();
        Marks {
            forbidden: pairs(&self.forbidden),
            forced: pairs(&self.forced),
            waived: pairs(&self.waived),
            bids: self.bids.iter().filter_map(|(&pair, &bid)| Some((place(pair)?, bid))).collect(),
        }
    }
}

/// What the solver maximises: the scores, moved by the bids.
pub(super) fn with_bids(mut scores: Array2<f64>, bids: &BTreeMap<Pair, f64>, weight: f64) -> Array2<f64> {
    bids.iter().for_each(|(&pair, bid)| scores[pair] += weight * bid);
    scores
}
