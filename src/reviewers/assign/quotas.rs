//! How many reviews each reviewer is to end with. Those beyond the minimum loads come out of a common pool.

use std::cmp::Reverse;

use super::problem::{Assignment, Constraints, Load};

/// Whoever is dearer than the pool has their maximum, and whoever is cheaper their minimum.
pub(super) struct Quotas {
    quotas: Vec<usize>,
    /// Forced pairs count as a minimum.
    limits: Vec<Load>,
    /// The pool's.
    pub(super) price: i64,
    /// How many reviews are in nobody's quota yet.
    pub(super) spare: usize,
}

impl Quotas {
    /// `forced` has the forced pairs alone.
    pub(super) fn new(constraints: &Constraints, forced: &Assignment, prices: &[i64]) -> Self {
        let paper_count = constraints.papers.len();
        let limit = |(own, &load): (&Load, &usize)| Load { min: own.min.max(load), max: own.max };
        let limits: Vec<_> = constraints.loads.iter().zip(&forced.loads).map(limit).collect();
        let mut quotas: Vec<_> = limits.iter().map(|limits| limits.min).collect();
        let mut spare = (paper_count * constraints.per_paper).saturating_sub(quotas.iter().sum());
        let mut dearest_first: Vec<_> = (0..prices.len()).collect();
        dearest_first.sort_by_key(|&reviewer| Reverse(prices[reviewer]));
        let mut price = 0;
        for alike in dearest_first.chunk_by(|&one, &other| prices[one] == prices[other]) {
            price = prices[alike[0]];
            let room = |&reviewer: &usize| limits[reviewer].max - limits[reviewer].min;
            let Some(left) = spare.checked_sub(alike.iter().map(room).fold(0, usize::saturating_add)) else {
                break;
            };
            spare = left;
            alike.iter().for_each(|&reviewer| quotas[reviewer] = limits[reviewer].max);
        }
        Self { quotas, limits, price, spare }
    }

    pub(super) fn of(&self, reviewer: usize) -> usize {
        self.quotas[reviewer]
    }

    pub(super) fn can_rise(&self, reviewer: usize) -> bool {
        self.quotas[reviewer] < self.limits[reviewer].max
    }

    pub(super) fn can_fall(&self, reviewer: usize) -> bool {
        self.quotas[reviewer] > self.limits[reviewer].min
    }

    /// Gives a reviewer one more review: a spare one, or else the one that `giver` does without.
    pub(super) fn pass_on(&mut self, giver: Option<usize>, reviewer: usize) {
        self.quotas[reviewer] += 1;
        match giver {
            Some(giver) => self.quotas[giver] -= 1,
            None => self.spare = self.spare.saturating_sub(1),
        }
    }
}
