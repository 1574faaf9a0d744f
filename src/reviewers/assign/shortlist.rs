//! Each paper's cheapest reviewers. Prices never fall, so a list comes with a bound below which no other
//! reviewer will ever be, and the paper's whole row is read only when that bound is reached.

use std::collections::BinaryHeap;

use super::problem::{Constraints, Gains};
use super::search::FAR;

/// How many reviewers a list has beyond a panel.
const SPARE: usize = 12;

#[derive(Clone)]
pub(super) struct Shortlist {
    /// Reviewers with their gains.
    pub(super) options: Vec<(usize, i64)>,
    /// No other reviewer costs less. `None` if there is no other.
    pub(super) bound: Option<i64>,
}

pub(super) struct Shortlists<'a> {
    gains: &'a Gains,
    length: usize,
    pub(super) lists: Vec<Option<Shortlist>>,
    /// About how many pairs have been looked at.
    pub(super) effort: usize,
}

impl<'a> Shortlists<'a> {
    pub(super) fn new(gains: &'a Gains, constraints: &Constraints) -> Self {
        let lists = vec![None; constraints.papers.len()];
        Self { gains, length: SPARE + constraints.per_paper, lists, effort: 0 }
    }

    /// A paper's list, which the caller puts back.
    pub(super) fn take(&mut self, paper: usize, prices: &[i64]) -> Shortlist {
        self.effort += self.length;
        self.lists[paper].take().unwrap_or_else(|| self.fresh(paper, prices))
    }

    /// The cost and number of the cheapest reviewer who is not held, and at most the cost of the next.
    pub(super) fn cheapest(
        &mut self,
        paper: usize,
        prices: &[i64],
        held: &[usize],
    ) -> Option<((i64, usize), i64)> {
        loop {
            let list = self.take(paper, prices);
            let (mut best, mut next) = ((FAR, 0), FAR);
            for &(reviewer, gain) in &list.options {
                let cost = prices[reviewer] - gain;
                if cost < next && !held.contains(&reviewer) {
                    (best, next) = if cost < best.0 { ((cost, reviewer), best.0) } else { (best, cost) };
                }
            }
            let bound = list.bound.unwrap_or(FAR);
            if best.0 <= bound {
                self.lists[paper] = Some(list);
                return (best.0 < FAR).then_some((best, next.min(bound)));
            }
        }
    }

    pub(super) fn fresh(&mut self, paper: usize, prices: &[i64]) -> Shortlist {
        self.effort += 4 * prices.len();
        // The dearest of the cheapest so far is on top, so most reviewers take one comparison.
        let mut cheapest = BinaryHeap::with_capacity(self.length + 1);
        let mut bound = FAR;
        for (reviewer, gain) in self.gains.options(paper) {
            let cost = prices[reviewer] - gain;
            if cost < bound {
                cheapest.push((cost, reviewer));
                if cheapest.len() > self.length
                    && let Some((dearest, _)) = cheapest.pop()
                {
                    bound = dearest;
                }
            }
        }
        let with_gain = |(_, reviewer)| (reviewer, self.gains.of(paper, reviewer));
        Shortlist {
            options: cheapest.into_sorted_vec().into_iter().map(with_gain).collect(),
            bound: (bound < FAR).then_some(bound),
        }
    }
}
