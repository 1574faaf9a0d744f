//! Exact min-cost flow by successive shortest paths.
//!
//! Every reviewer has a price, and every paper holds the reviewers who are cheapest for it: price less gain.
//! One more review is placed along the cheapest chain in which a paper takes a full reviewer, one of that
//! reviewer's papers takes another, and so on until someone has room. Raising the prices of those passed
//! keeps the rule true, and the rule proves the result optimal.
//!
//! Reviews beyond the minimum loads come out of a common pool, which has a price too. Once it is empty, a
//! chain can only end with someone below their quota, but may pass through the pool on its way there.
//!
//! Any prices will do for a start. Zero is quickest for most scores; where it is not, an auction gives better ones.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::problem::{Assignment, Constraints, Gains, Link, Move, Pair, SLICE};
use super::quotas::Quotas;
use super::search::{Arrival, FAR, Search, Visit};
use super::shortlist::Shortlists;
use super::{auction, obstacles};
use crate::error::Result;
use crate::job::Pace;

/// The effort for each pair after which starting from zero is given up.
const PATIENCE: usize = 40;

/// An assignment with the highest total, and the prices that prove it.
pub(super) struct Optimum {
    pub(super) assignment: Assignment,
    pub(super) prices: Vec<i64>,
}

/// `forced` stands in for the forced pairs of the constraints.
pub(super) async fn optimum(
    gains: &Gains,
    constraints: &Constraints,
    forced: &BTreeSet<Pair>,
    stage: &str,
    pace: &Pace,
) -> Result<Optimum> {
    let pairs = constraints.papers.len() * constraints.reviewers.len();
    let mut solver = FlowSolver::new(gains, constraints, forced, vec![0; constraints.reviewers.len()]);
    if solver.fill(pairs.saturating_mul(PATIENCE), stage, &pace.part(0.0..0.3)).await {
        return solver.finish();
    }
    let prices = auction::prices(gains, constraints, forced, stage, &pace.part(0.3..0.8)).await;
    optimum_from(prices, gains, constraints, forced, stage, &pace.part(0.8..1.0)).await
}

pub(super) async fn optimum_from(
    prices: Vec<i64>,
    gains: &Gains,
    constraints: &Constraints,
    forced: &BTreeSet<Pair>,
    stage: &str,
    pace: &Pace,
) -> Result<Optimum> {
    let mut solver = FlowSolver::new(gains, constraints, forced, prices);
    solver.fill(usize::MAX, stage, pace).await;
    solver.finish()
}

struct FlowSolver<'a> {
    gains: &'a Gains,
    constraints: &'a Constraints,
    assignment: Assignment,
    prices: Vec<i64>,
    quotas: Quotas,
    shortlists: Shortlists<'a>,
    /// Full reviewers from whom no chain leads to anyone with room.
    is_exhausted: Vec<bool>,
    search: Search,
}

impl<'a> FlowSolver<'a> {
    fn new(
        gains: &'a Gains,
        constraints: &'a Constraints,
        forced: &BTreeSet<Pair>,
        prices: Vec<i64>,
    ) -> Self {
        let (paper_count, reviewer_count) = (constraints.papers.len(), constraints.reviewers.len());
        let assignment = Assignment::new(constraints, forced);
        Self {
            gains,
            constraints,
            quotas: Quotas::new(constraints, &assignment, &prices),
            assignment,
            prices,
            shortlists: Shortlists::new(gains, constraints),
            is_exhausted: vec![false; reviewer_count],
            search: Search::new(paper_count, reviewer_count),
        }
    }

    /// Fills all panels as far as they can be, unless that takes more effort than is allowed.
    async fn fill(&mut self, allowed: usize, stage: &str, pace: &Pace) -> bool {
        let (paper_count, per_paper) = (self.constraints.papers.len(), self.constraints.per_paper);
        let mut spent = 0usize;
        for paper in 0..paper_count {
            while self.assignment.panels[paper].len() < per_paper && self.add_review(paper) {}
            if self.shortlists.effort > SLICE {
                spent = spent.saturating_add(std::mem::take(&mut self.shortlists.effort));
                if spent > allowed {
                    return false;
                }
                pace.pause(stage, paper, paper_count).await;
            }
        }
        true
    }

    fn finish(self) -> Result<Optimum> {
        obstacles::check_result(self.constraints, &self.assignment, &self.is_exhausted)?;
        let prices = self.prices.iter().map(|price| price - self.quotas.price).collect();
        Ok(Optimum { assignment: self.assignment, prices })
    }

    /// Gives a paper one more reviewer, or says that no chain does.
    fn add_review(&mut self, paper: usize) -> bool {
        self.search.clear();
        self.arrive(paper, Arrival { base: 0, drops: None });
        while let Some(Reverse((distance, visit))) = self.search.queue.pop()
            && distance < self.search.exit.0
        {
            match visit {
                Visit::Reviewer(reviewer) => self.pass(reviewer as usize, distance),
                Visit::RestOf(paper) => self.read_row(paper as usize, distance),
                Visit::Pool => self.pass_pool(distance),
            }
        }

        // If no minimum load can be served, the panel is filled all the same, to learn how far they fall short.
        let (length, last) = if self.search.exit.0 < FAR { self.search.exit } else { self.search.pool };
        if length == FAR {
            self.search.reached_reviewers.iter().for_each(|&reviewer| self.is_exhausted[reviewer] = true);
            return false;
        }
        for &reviewer in &self.search.reached_reviewers {
            self.prices[reviewer] += (length - self.search.distances[reviewer]).max(0);
        }
        self.quotas.price += length - self.search.pool.0.min(length);
        if self.assignment.loads[last] >= self.quotas.of(last) {
            self.quotas.pass_on(None, last);
        }
        let mut reviewer = Some(last);
        while let Some(one) = reviewer {
            reviewer = match self.search.links[one] {
                Link::Relieved(with_room) => {
                    self.quotas.pass_on(Some(one), with_room);
                    Some(with_room)
                }
                Link::Taken(step) => {
                    self.assignment.apply(step, one);
                    step.drops.filter(|_| step.paper != paper)
                }
            };
        }
        true
    }

    /// Lets anyone above their minimum give a review back to the pool.
    fn pass_pool(&mut self, distance: i64) {
        let (shortest, with_room) = self.search.pool;
        if distance > shortest {
            return;
        }
        for reviewer in 0..self.prices.len() {
            let onward = distance + self.prices[reviewer] - self.quotas.price;
            let can_give = self.quotas.can_fall(reviewer) && !self.is_exhausted[reviewer];
            if can_give && self.search.is_shorter(reviewer, onward) {
                self.search.reach(reviewer, onward, Link::Relieved(with_room));
                if self.assignment.loads[reviewer] < self.quotas.of(reviewer) {
                    self.search.exit = (onward, reviewer);
                }
            }
        }
        self.shortlists.effort += self.prices.len();
    }

    /// Lets each of a reviewer's papers look for someone else.
    fn pass(&mut self, reviewer: usize, distance: i64) {
        if distance > self.search.distances[reviewer] {
            return;
        }
        for place in 0..self.assignment.movable[reviewer].len() {
            let paper = self.assignment.movable[reviewer][place];
            let base = distance - self.prices[reviewer] + self.gains.of(paper, reviewer);
            if self.search.arrivals[paper].is_none_or(|earlier| base < earlier.base) {
                self.arrive(paper, Arrival { base, drops: Some(reviewer) });
            }
        }
    }

    fn arrive(&mut self, paper: usize, arrival: Arrival) {
        if self.search.arrivals[paper].replace(arrival).is_none() {
            self.search.reached_papers.push(paper);
        }
        let shortlist = self.shortlists.take(paper, &self.prices);
        for &option in &shortlist.options {
            self.offer(paper, arrival, option);
        }
        if let Some(bound) = shortlist.bound
            && arrival.base + bound < self.search.exit.0
        {
            self.search.queue.push(Reverse((arrival.base + bound, Visit::RestOf(paper as u32))));
        }
        self.shortlists.lists[paper] = Some(shortlist);
    }

    /// The bound may only have grown old, so a fresh shortlist is tried before the whole row.
    fn read_row(&mut self, paper: usize, distance: i64) {
        let arrival = self.search.arrivals[paper].expect("only reached papers are queued");
        let queued_at =
            self.shortlists.lists[paper].as_ref().and_then(|list| Some(arrival.base + list.bound?));
        if queued_at != Some(distance) {
            return;
        }
        let fresh = self.shortlists.fresh(paper, &self.prices);
        if fresh.bound.is_some_and(|bound| arrival.base + bound > distance) {
            self.shortlists.lists[paper] = Some(fresh);
            return self.arrive(paper, arrival);
        }
        for option in self.gains.options(paper) {
            self.offer(paper, arrival, option);
        }
    }

    #[inline]
    fn offer(&mut self, paper: usize, arrival: Arrival, (reviewer, gain): (usize, i64)) {
        let distance = arrival.base + self.prices[reviewer] - gain;
        if !self.search.is_shorter(reviewer, distance)
            || self.is_exhausted[reviewer]
            || self.assignment.panels[paper].contains(&reviewer)
        {
            return;
        }
        self.search.reach(reviewer, distance, Link::Taken(Move { paper, drops: arrival.drops }));
        let to_pool = distance + self.quotas.price - self.prices[reviewer];
        if self.assignment.loads[reviewer] < self.quotas.of(reviewer) {
            self.search.exit = (distance, reviewer);
        } else if self.quotas.can_rise(reviewer) && to_pool < self.search.pool.0.min(self.search.exit.0) {
            self.search.pool = (to_pool, reviewer);
            match self.quotas.spare {
                0 => self.search.queue.push(Reverse((to_pool, Visit::Pool))),
                _ => self.search.exit = self.search.pool,
            }
        }
    }
}
