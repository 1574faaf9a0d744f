//! Exact min-cost flow by successive shortest paths.
//!
//! Every reviewer has a price, and every paper holds the reviewers who are cheapest for it: price less gain.
//! One more review is placed along the cheapest chain in which a paper takes a full reviewer, one of that
//! reviewer's papers takes another, and so on until someone has room. Raising the prices of those passed
//! keeps the rule true, and the rule proves the result optimal.
//!
//! Prices never fall. So a paper can keep a shortlist, and a bound below which no other reviewer will ever
//! be; a search reads the paper's whole row only when it gets as far as that bound.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use super::obstacles;
use super::problem::{Constraints, Gains, Move, Pair, Seating};
use crate::error::Result;
use crate::job::Pace;

const SHORTLIST: usize = 24;
const FAR: i64 = i64::MAX;
/// About how many pairs are looked at between two pauses.
pub(super) const SLICE: usize = 1_000_000;

/// An assignment with the highest total, and the prices that prove it.
pub(super) struct Optimum {
    pub(super) seating: Seating,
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
    let mut market = Market::new(gains, constraints, forced);
    let paper_count = constraints.papers.len();
    for paper in 0..paper_count {
        while market.seating.panels[paper].len() < constraints.per_paper && market.add_review(paper) {}
        if market.effort > SLICE {
            market.effort = 0;
            pace.pause(stage, paper, paper_count).await;
        }
    }
    obstacles::check_result(constraints, &market.seating, &market.is_exhausted)?;
    Ok(Optimum { seating: market.seating, prices: market.prices })
}

#[derive(Clone)]
struct Shortlist {
    /// Reviewers with their gains.
    cheapest: Vec<(usize, i64)>,
    /// No other reviewer costs less. `None` if there is no other.
    bound: Option<i64>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Visit {
    Reviewer(u32),
    /// The reviewers who are not on this paper's shortlist.
    RestOf(u32),
}

/// How a search came to a paper.
#[derive(Clone, Copy)]
struct Arrival {
    /// A reviewer's distance through this paper is this plus their cost for it.
    base: i64,
    drops: Option<usize>,
}

/// The state of one run of Dijkstra's algorithm.
struct Search {
    queue: BinaryHeap<Reverse<(i64, Visit)>>,
    distances: Vec<i64>,
    /// The move that gives each reached reviewer a paper.
    moves: Vec<Move>,
    arrivals: Vec<Option<Arrival>>,
    reached_reviewers: Vec<usize>,
    reached_papers: Vec<usize>,
    /// The length of the cheapest whole chain so far, and the reviewer with room at its end.
    exit: (i64, usize),
}

impl Search {
    fn clear(&mut self) {
        self.queue.clear();
        self.reached_reviewers.drain(..).for_each(|reviewer| self.distances[reviewer] = FAR);
        self.reached_papers.drain(..).for_each(|paper| self.arrivals[paper] = None);
        self.exit.0 = FAR;
    }
}

struct Market<'a> {
    gains: &'a Gains,
    constraints: &'a Constraints,
    seating: Seating,
    prices: Vec<i64>,
    /// What a review towards a minimum load earns: more than any chain can cost.
    premium: i64,
    shortlists: Vec<Option<Shortlist>>,
    /// Full reviewers from whom no chain leads to anyone with room.
    is_exhausted: Vec<bool>,
    search: Search,
    effort: usize,
}

impl<'a> Market<'a> {
    fn new(gains: &'a Gains, constraints: &'a Constraints, forced: &BTreeSet<Pair>) -> Self {
        let (paper_count, reviewer_count) = (constraints.papers.len(), constraints.reviewers.len());
        let longest_chain = reviewer_count.min(paper_count * constraints.per_paper) as i64;
        let mut market = Self {
            gains,
            constraints,
            seating: Seating::new(constraints, forced),
            prices: Vec::new(),
            premium: 2 * Gains::LIMIT * (longest_chain + 1),
            shortlists: vec![None; paper_count],
            is_exhausted: vec![false; reviewer_count],
            search: Search {
                queue: BinaryHeap::new(),
                distances: vec![FAR; reviewer_count],
                moves: vec![Move::default(); reviewer_count],
                arrivals: vec![None; paper_count],
                reached_reviewers: Vec::new(),
                reached_papers: Vec::new(),
                exit: (FAR, 0),
            },
            effort: 0,
        };
        market.prices = (0..reviewer_count).map(|reviewer| market.fee(reviewer).unwrap_or(0)).collect();
        market
    }

    /// What one more review by this reviewer costs, if they have room.
    fn fee(&self, reviewer: usize) -> Option<i64> {
        let (load, limits) = (self.seating.loads[reviewer], self.constraints.loads[reviewer]);
        (load < limits.max).then_some(if load < limits.min { -self.premium } else { 0 })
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
            }
        }

        let (length, last) = self.search.exit;
        if length == FAR {
            self.search.reached_reviewers.iter().for_each(|&reviewer| self.is_exhausted[reviewer] = true);
            return false;
        }
        for &reviewer in &self.search.reached_reviewers {
            self.prices[reviewer] += (length - self.search.distances[reviewer]).max(0);
        }
        let mut taken = Some(last);
        while let Some(reviewer) = taken {
            let step = self.search.moves[reviewer];
            self.seating.apply(step, reviewer);
            taken = step.drops;
        }
        true
    }

    /// Lets each of a reviewer's papers look for someone else.
    fn pass(&mut self, reviewer: usize, distance: i64) {
        if distance > self.search.distances[reviewer] {
            return;
        }
        for place in 0..self.seating.movable[reviewer].len() {
            let paper = self.seating.movable[reviewer][place];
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
        if distance >= self.search.distances[reviewer].min(self.search.exit.0)
            || self.is_exhausted[reviewer]
            || self.seating.panels[paper].contains(&reviewer)
        {
            return;
        }
        if std::mem::replace(&mut self.search.distances[reviewer], distance) == FAR {
            self.search.reached_reviewers.push(reviewer);
        }
        self.search.moves[reviewer] = Move { paper, drops: arrival.drops };
        self.search.queue.push(Reverse((distance, Visit::Reviewer(reviewer as u32))));
        if let Some(fee) = self.fee(reviewer) {
            let length = distance + fee - self.prices[reviewer];
            if length < self.search.exit.0 {
                self.search.exit = (length, reviewer);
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
