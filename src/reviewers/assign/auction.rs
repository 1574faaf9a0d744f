//! Prices near those of the optimum, by Bertsekas's auction with ε-scaling.
//!
//! Where all papers want the same reviewers, shortest paths raise every price a little for each review. An
//! auction gets there in a few coarse rounds. Its prices are only a start: the optimum does not depend on them.

use std::collections::{BTreeSet, VecDeque};

use super::problem::{Assignment, Constraints, Gains, Move, Pair, SLICE};
use super::quotas::Quotas;
use super::search::FAR;
use super::shortlist::Shortlists;
use crate::job::Pace;

/// Each round's least raise is this many times smaller than the last one's.
const REFINEMENT: i64 = 4;
/// A round with more steps for each review is given up. Without a solution, it would never end.
const MOST_STEPS: usize = 400;

pub(super) async fn prices(
    gains: &Gains,
    constraints: &Constraints,
    forced: &BTreeSet<Pair>,
    stage: &str,
    pace: &Pace,
) -> Vec<i64> {
    let (paper_count, reviewer_count) = (constraints.papers.len(), constraints.reviewers.len());
    let span = gains.span();
    // With scores that are products, neighbours differ by about this much.
    let finest = span / (reviewer_count as i64).pow(2);
    let smaller = |raise: &i64| Some(raise / REFINEMENT);
    let raises: Vec<_> =
        std::iter::successors(smaller(&span), smaller).take_while(|&raise| raise > finest).collect();
    let mut prices = vec![0; reviewer_count];
    for (round, &raise) in raises.iter().enumerate() {
        let assignment = Assignment::new(constraints, forced);
        let mut auction = Auction {
            gains,
            quotas: Quotas::new(constraints, &assignment, &prices),
            assignment,
            prices: prices.clone(),
            levels: vec![-FAR; paper_count],
            shortlists: Shortlists::new(gains, constraints),
            waiting: (0..paper_count).collect(),
            per_paper: constraints.per_paper,
            steps_left: MOST_STEPS * paper_count * constraints.per_paper,
            ceiling: span * (reviewer_count as i64 + 1),
            span,
            raise,
        };
        while let Some(paper) = auction.waiting.pop_front() {
            if auction.bid(paper).is_none() {
                return prices;
            }
            if auction.shortlists.effort > SLICE {
                auction.shortlists.effort = 0;
                pace.pause(stage, round, raises.len()).await;
            }
        }
        let lowest = auction.prices.iter().copied().min().unwrap_or(0);
        prices = auction.prices.iter().map(|price| price - lowest).collect();
    }
    prices
}

struct Auction<'a> {
    gains: &'a Gains,
    assignment: Assignment,
    quotas: Quotas,
    prices: Vec<i64>,
    /// The cost at which each paper gives a reviewer up.
    levels: Vec<i64>,
    shortlists: Shortlists<'a>,
    /// Papers that lack a reviewer.
    waiting: VecDeque<usize>,
    per_paper: usize,
    steps_left: usize,
    /// No price needs to be higher.
    ceiling: i64,
    span: i64,
    raise: i64,
}

impl Auction<'_> {
    /// Fills a paper's panel with the cheapest reviewers, or gives the auction up.
    fn bid(&mut self, paper: usize) -> Option<()> {
        while self.assignment.panels[paper].len() < self.per_paper {
            let held = &self.assignment.panels[paper];
            let ((cost, reviewer), next) = self.shortlists.cheapest(paper, &self.prices, held)?;
            self.levels[paper] = self.levels[paper].max(next.min(cost + self.span) + self.raise);
            self.assignment.apply(Move { paper, drops: None }, reviewer);
            self.settle(reviewer)?;
        }
        Some(())
    }

    /// Raises a full reviewer's price until a paper would leave or the pool would add to their quota.
    fn settle(&mut self, mut reviewer: usize) -> Option<()> {
        while self.assignment.loads[reviewer] >= self.quotas.of(reviewer) {
            self.steps_left = self.steps_left.checked_sub(1)?;
            let limit = |&paper: &usize| (self.levels[paper] + self.gains.of(paper, reviewer), Some(paper));
            let pool = self.quotas.can_rise(reviewer).then_some((self.quotas.price + self.raise, None));
            let Some((price, leaving)) =
                self.assignment.movable[reviewer].iter().map(limit).chain(pool).min()
            else {
                // They have no room for any paper.
                self.prices[reviewer] = self.ceiling;
                break;
            };
            self.prices[reviewer] = self.prices[reviewer].max(price.min(self.ceiling));
            if self.assignment.loads[reviewer] == self.quotas.of(reviewer) {
                break;
            } else if let Some(paper) = leaving {
                self.assignment.release(paper, reviewer);
                self.waiting.push_back(paper);
            } else if self.quotas.spare > 0 {
                self.quotas.pass_on(None, reviewer);
            } else {
                let givers =
                    (0..self.prices.len()).filter(|&one| one == reviewer || self.quotas.can_fall(one));
                let giver = givers.min_by_key(|&one| self.prices[one])?;
                self.quotas.pass_on(Some(giver), reviewer);
                self.quotas.price = self.quotas.price.max(self.prices[giver] + self.raise);
                self.shortlists.effort += self.prices.len();
                reviewer = giver;
            }
        }
        Some(())
    }
}
