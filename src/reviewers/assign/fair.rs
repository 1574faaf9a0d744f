//! Lifting the worst-served papers, then winning back what total that leaves room for.
//!
//! A floor is met when every paper's total reaches it, or is the best that the paper could have with the
//! committee to itself; so one paper that nobody fits does not end the effort for the others. The highest
//! floor is NP-hard to find in general. Here it is bisected, and each trial moves reviewers along chains.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::flow::{self, Optimum};
use super::problem::{Assignment, Constraints, Gains, Link, Move, Pair, SLICE};
use crate::error::Result;
use crate::job::Pace;

const BISECTIONS: usize = 14;
const STAGE: &str = "Lifting the worst-served submissions";

pub(super) async fn lift(
    gains: &Gains,
    constraints: &Constraints,
    best: Optimum,
    pace: &Pace,
) -> Result<Assignment> {
    let papers = 0..constraints.papers.len();
    let forced = Assignment::new(constraints, &constraints.forced);
    let ideals = papers.clone().map(|paper| ideal(gains, &forced, paper, constraints)).collect();
    let mut search = MaxMinSearch { gains, constraints, prices: best.prices, ideals, effort: 0 };

    let mut fair = best.assignment.clone();
    let mut out_of_reach = search.ideals.iter().max().map_or(0, |highest| highest + 1);
    for round in 0..BISECTIONS {
        let Some(met) = search.floor_met(&fair).filter(|&met| met + 1 < out_of_reach) else { break };
        let floor = met.midpoint(out_of_reach);
        match search.raise(fair.clone(), floor, &pace.part(0.0..0.8).nth_of(round, BISECTIONS)).await {
            Some(raised) => fair = raised,
            None => out_of_reach = floor,
        }
    }

    // Papers that the highest total would leave below the floor keep their fair panels. The rest are free.
    let floor = search.floor_met(&fair).unwrap_or(i64::MAX);
    let mut kept = constraints.forced.clone();
    let mut assignment = best.assignment;
    let mut start = 0.8;
    loop {
        let below = papers.clone().filter(|&paper| search.is_below(&assignment, paper, floor));
        let pairs: Vec<_> =
            below.flat_map(|paper| fair.panels[paper].iter().map(move |&r| (paper, r))).collect();
        if pairs.is_empty() {
            return Ok(assignment);
        }
        kept.extend(pairs);
        let end = f32::midpoint(start, 1.0);
        let round = pace.part(start..end);
        assignment =
            flow::optimum(gains, constraints, &kept, "Restoring the total", &round).await?.assignment;
        start = end;
    }
}

/// A paper's total if no other paper wanted its reviewers.
fn ideal(gains: &Gains, forced: &Assignment, paper: usize, constraints: &Constraints) -> i64 {
    let panel = &forced.panels[paper];
    let is_free = |reviewer: usize| {
        forced.loads[reviewer] < constraints.loads[reviewer].max && !panel.contains(&reviewer)
    };
    let mut free: Vec<_> =
        gains.options(paper).filter(|&(reviewer, _)| is_free(reviewer)).map(|(_, gain)| gain).collect();
    let vacancies = constraints.per_paper - panel.len();
    if vacancies < free.len() {
        free.select_nth_unstable_by_key(vacancies, |&gain| Reverse(gain));
    }
    forced.total(gains, paper) + free.iter().take(vacancies).sum::<i64>()
}

struct MaxMinSearch<'a> {
    gains: &'a Gains,
    constraints: &'a Constraints,
    /// Those of the optimum. They tell what a move costs the total.
    prices: Vec<i64>,
    ideals: Vec<i64>,
    effort: usize,
}

impl MaxMinSearch<'_> {
    fn is_below(&self, assignment: &Assignment, paper: usize, floor: i64) -> bool {
        assignment.total(self.gains, paper) < floor.min(self.ideals[paper])
    }

    /// `None` if every paper has its ideal.
    fn floor_met(&self, assignment: &Assignment) -> Option<i64> {
        let wanting = (0..self.ideals.len()).filter(|&paper| self.is_below(assignment, paper, i64::MAX));
        wanting.map(|paper| assignment.total(self.gains, paper)).min()
    }

    async fn raise(&mut self, mut assignment: Assignment, floor: i64, pace: &Pace) -> Option<Assignment> {
        let mut below: Vec<_> =
            (0..self.ideals.len()).filter(|&paper| self.is_below(&assignment, paper, floor)).collect();
        below.sort_by_key(|&paper| assignment.total(self.gains, paper));
        for (done, &paper) in below.iter().enumerate() {
            while self.is_below(&assignment, paper, floor) {
                let mut weakest_first = assignment.panels[paper].clone();
                weakest_first.retain(|&reviewer| assignment.movable[reviewer].contains(&paper));
                weakest_first.sort_by_key(|&reviewer| self.gains.of(paper, reviewer));
                let lack = floor.min(self.ideals[paper]) - assignment.total(self.gains, paper);
                let share = lack / weakest_first.len().max(1) as i64;
                // The cheapest chain gains the least that it may, so large steps are asked for first.
                let mut steps = [lack, share, share / 4, 1].map(|step| step.max(1)).to_vec();
                steps.dedup();
                let chain = steps.into_iter().find_map(|step| {
                    weakest_first.iter().find_map(|&weak| self.chain(&assignment, (paper, weak), step, floor))
                })?;
                chain.into_iter().for_each(|(step, takes)| assignment.apply(step, takes));
                if self.effort > SLICE {
                    self.effort = 0;
                    pace.pause(STAGE, done, below.len()).await;
                }
            }
        }
        Some(assignment)
    }

    /// Cheap moves that give `paper` someone better than `weak` by `step`, and push no paper down below the floor.
    fn chain(
        &mut self,
        assignment: &Assignment,
        (paper, weak): Pair,
        step: i64,
        floor: i64,
    ) -> Option<Vec<(Move, usize)>> {
        let limits = &self.constraints.loads;
        let mut search = ChainSearch::new(self.prices.len());
        self.offer(&mut search, assignment, (paper, weak), self.gains.of(paper, weak) + step, 0);
        let mut has_found_room = false;
        while let Some(Reverse((loss, reviewer))) = search.queue.pop() {
            if loss > search.losses[reviewer] {
                continue;
            }
            if search.losses[weak] <= loss {
                return Some(Link::chain(&search.links, weak, paper));
            }
            let chain = Link::chain(&search.links, reviewer, paper);
            if assignment.loads[reviewer] < limits[reviewer].max
                && !std::mem::replace(&mut has_found_room, true)
            {
                for other in (0..limits.len()).filter(|&other| assignment.loads[other] > limits[other].min) {
                    search.reach(
                        other,
                        loss.saturating_add(self.prices[other].max(0)),
                        Link::Relieved(reviewer),
                    );
                }
            }
            for &next in &assignment.movable[reviewer] {
                if chain.iter().all(|(step, _)| step.paper != next) {
                    let slack = (assignment.total(self.gains, next) - floor).max(0);
                    self.offer(
                        &mut search,
                        assignment,
                        (next, reviewer),
                        self.gains.of(next, reviewer) - slack,
                        loss,
                    );
                }
            }
        }
        None
    }

    /// Lets a paper trade a reviewer for any other with at least the given gain.
    fn offer(
        &mut self,
        search: &mut ChainSearch,
        assignment: &Assignment,
        held: (usize, usize),
        least: i64,
        loss: i64,
    ) {
        let (paper, drops) = held;
        let cost_now = self.prices[drops] - self.gains.of(paper, drops);
        for (reviewer, gain) in self.gains.options(paper) {
            let onward = loss.saturating_add((self.prices[reviewer] - gain - cost_now).max(0));
            // Either test alone is hard to predict, and both together seldom hold.
            if (gain >= least) & (onward < search.losses[reviewer])
                && !assignment.panels[paper].contains(&reviewer)
            {
                search.reach(reviewer, onward, Link::Taken(Move { paper, drops: Some(drops) }));
            }
        }
        self.effort += self.prices.len();
    }
}

struct ChainSearch {
    queue: BinaryHeap<Reverse<(i64, usize)>>,
    losses: Vec<i64>,
    links: Vec<Link>,
}

impl ChainSearch {
    fn new(reviewer_count: usize) -> Self {
        Self {
            queue: BinaryHeap::new(),
            losses: vec![i64::MAX; reviewer_count],
            links: vec![Link::Relieved(0); reviewer_count],
        }
    }

    fn reach(&mut self, reviewer: usize, loss: i64, link: Link) {
        if loss < self.losses[reviewer] {
            self.losses[reviewer] = loss;
            self.links[reviewer] = link;
            self.queue.push(Reverse((loss, reviewer)));
        }
    }
}
