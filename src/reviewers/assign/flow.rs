//! Exact min-cost flow by successive shortest paths.
//!
//! Every reviewer has a price, and every paper holds the reviewers who are cheapest for it: price less gain.
//! One more review is placed along the cheapest chain in which a paper takes a full reviewer, one of that
//! reviewer's papers takes another, and so on until someone has room. Raising the prices of those passed
//! keeps the rule true, and the rule proves the result optimal.
//!
//! Reviews beyond the minimum loads come out of a common pool, which has a price too. Once it is empty, a
//! chain can only end with someone below their minimum, but may pass through the pool on its way there.
//!
//! Prices never fall. So a paper can keep a shortlist, and a bound below which no other reviewer will ever
//! be; a search reads the paper's whole row only when it gets as far as that bound.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use super::obstacles;
use super::problem::{Assignment, Constraints, Gains, Link, Move, Pair};
use super::search::{Arrival, FAR, Search, Visit};
use crate::error::Result;
use crate::job::Pace;

const SHORTLIST: usize = 12;
/// About how many pairs are looked at between two pauses.
pub(super) const SLICE: usize = 1_000_000;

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
    let mut solver = FlowSolver::new(gains, constraints, forced);
    let paper_count = constraints.papers.len();
    for paper in 0..paper_count {
        while solver.assignment.panels[paper].len() < constraints.per_paper && solver.add_review(paper) {}
        if solver.effort > SLICE {
            solver.effort = 0;
            pace.pause(stage, paper, paper_count).await;
        }
    }
    obstacles::check_result(constraints, &solver.assignment, &solver.is_exhausted)?;
    let prices = solver.prices.iter().map(|price| price - solver.pool_price).collect();
    Ok(Optimum { assignment: solver.assignment, prices })
}

#[derive(Clone)]
struct Shortlist {
    /// Reviewers with their gains.
    cheapest: Vec<(usize, i64)>,
    /// No other reviewer costs less. `None` if there is no other.
    bound: Option<i64>,
}

struct FlowSolver<'a> {
    gains: &'a Gains,
    constraints: &'a Constraints,
    assignment: Assignment,
    prices: Vec<i64>,
    pool_price: i64,
    /// How many more reviews may go to people who have their minimum.
    pool_size: usize,
    shortlists: Vec<Option<Shortlist>>,
    /// Full reviewers from whom no chain leads to anyone with room.
    is_exhausted: Vec<bool>,
    search: Search,
    effort: usize,
}

impl<'a> FlowSolver<'a> {
    fn new(gains: &'a Gains, constraints: &'a Constraints, forced: &BTreeSet<Pair>) -> Self {
        let (paper_count, reviewer_count) = (constraints.papers.len(), constraints.reviewers.len());
        let assignment = Assignment::new(constraints, forced);
        let claimed =
            constraints.loads.iter().zip(&assignment.loads).map(|(limits, &load)| limits.min.max(load));
        Self {
            gains,
            constraints,
            pool_size: (paper_count * constraints.per_paper).saturating_sub(claimed.sum()),
            assignment,
            prices: vec![0; reviewer_count],
            pool_price: 0,
            shortlists: vec![None; paper_count],
            is_exhausted: vec![false; reviewer_count],
            search: Search::new(paper_count, reviewer_count),
            effort: 0,
        }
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
        self.pool_price += length - self.search.pool.0.min(length);
        if self.assignment.loads[last] >= self.constraints.loads[last].min {
            self.pool_size = self.pool_size.saturating_sub(1);
        }
        for (step, takes) in Link::chain(&self.search.links, last, paper) {
            self.assignment.apply(step, takes);
        }
        true
    }

    /// Lets anyone above their minimum give a review back to the pool.
    fn pass_pool(&mut self, distance: i64) {
        let (shortest, with_room) = self.search.pool;
        if distance > shortest {
            return;
        }
        for (reviewer, limits) in self.constraints.loads.iter().enumerate() {
            let onward = distance + self.prices[reviewer] - self.pool_price;
            let can_give = self.assignment.loads[reviewer] > limits.min && !self.is_exhausted[reviewer];
            if can_give && self.search.is_shorter(reviewer, onward) {
                self.search.reach(reviewer, onward, Link::Relieved(with_room));
            }
        }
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
        let shortlist = self.shortlists[paper].take().unwrap_or_else(|| self.shortlist(paper));
        for &option in &shortlist.cheapest {
            self.offer(paper, arrival, option);
        }
        if let Some(bound) = shortlist.bound
            && arrival.base + bound < self.search.exit.0
        {
            self.search.queue.push(Reverse((arrival.base + bound, Visit::RestOf(paper as u32))));
        }
        self.shortlists[paper] = Some(shortlist);
        self.effort += SHORTLIST;
    }

    /// The bound may only have grown old, so a fresh shortlist is tried before the whole row.
    fn read_row(&mut self, paper: usize, distance: i64) {
        let arrival = self.search.arrivals[paper].expect("only reached papers are queued");
        let queued_at = self.shortlists[paper].as_ref().and_then(|list| Some(arrival.base + list.bound?));
        if queued_at != Some(distance) {
            return;
        }
        let fresh = self.shortlist(paper);
        if fresh.bound.is_some_and(|bound| arrival.base + bound > distance) {
            self.shortlists[paper] = Some(fresh);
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
        let (load, limits) = (self.assignment.loads[reviewer], self.constraints.loads[reviewer]);
        let to_pool = distance + self.pool_price - self.prices[reviewer];
        if load < limits.min {
            self.search.exit = (distance, reviewer);
        } else if load < limits.max && to_pool < self.search.pool.0.min(self.search.exit.0) {
            self.search.pool = (to_pool, reviewer);
            match self.pool_size {
                0 => self.search.queue.push(Reverse((to_pool, Visit::Pool))),
                _ => self.search.exit = self.search.pool,
            }
        }
    }

    fn shortlist(&mut self, paper: usize) -> Shortlist {
        self.effort += 4 * self.prices.len();
        let length = SHORTLIST + self.constraints.per_paper;
        // The dearest of the cheapest so far is on top, so most reviewers take one comparison.
        let mut cheapest = BinaryHeap::with_capacity(length + 1);
        let mut bound = FAR;
        for (reviewer, gain) in self.gains.options(paper) {
            let cost = self.prices[reviewer] - gain;
            if cost < bound {
                cheapest.push((cost, reviewer));
                if cheapest.len() > length
                    && let Some((dearest, _)) = cheapest.pop()
                {
                    bound = dearest;
                }
            }
        }
        let with_gain = |(_, reviewer)| (reviewer, self.gains.of(paper, reviewer));
        Shortlist {
            cheapest: cheapest.into_sorted_vec().into_iter().map(with_gain).collect(),
            bound: (bound < FAR).then_some(bound),
        }
    }
}
