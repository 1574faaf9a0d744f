//! The state of one search for the cheapest chain of moves.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::problem::Link;

pub(super) const FAR: i64 = i64::MAX;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Visit {
    /// The reviewers who are not on this paper's shortlist.
    RestOf(u32),
    Reviewer(u32),
    Pool,
}

/// How a search came to a paper.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    /// A reviewer's distance through this paper is this plus their cost for it.
    pub(super) base: i64,
    pub(super) drops: Option<usize>,
}

/// One run of Dijkstra's algorithm. It is cleared in the time that it took, and used again.
pub(super) struct Search {
    pub(super) queue: BinaryHeap<Reverse<(i64, Visit)>>,
    pub(super) distances: Vec<i64>,
    /// How each reached reviewer comes to have a paper too many.
    pub(super) links: Vec<Link>,
    pub(super) arrivals: Vec<Option<Arrival>>,
    pub(super) reached_reviewers: Vec<usize>,
    pub(super) reached_papers: Vec<usize>,
    /// The length of the cheapest whole chain so far, and the reviewer with room at its end.
    pub(super) exit: (i64, usize),
    /// The distance of the pool, and the reviewer who draws on it.
    pub(super) pool: (i64, usize),
}

impl Search {
    pub(super) fn new(paper_count: usize, reviewer_count: usize) -> Self {
        Self {
            queue: BinaryHeap::new(),
            distances: vec![FAR; reviewer_count],
            links: vec![Link::Relieved(0); reviewer_count],
            arrivals: vec![None; paper_count],
            reached_reviewers: Vec::new(),
            reached_papers: Vec::new(),
            exit: (FAR, 0),
            pool: (FAR, 0),
        }
    }

    pub(super) fn clear(&mut self) {
        self.queue.clear();
        self.reached_reviewers.drain(..).for_each(|reviewer| self.distances[reviewer] = FAR);
        self.reached_papers.drain(..).for_each(|paper| self.arrivals[paper] = None);
        (self.exit.0, self.pool.0) = (FAR, FAR);
    }

    pub(super) fn is_shorter(&self, reviewer: usize, distance: i64) -> bool {
        distance < self.distances[reviewer].min(self.exit.0)
    }

    pub(super) fn reach(&mut self, reviewer: usize, distance: i64, link: Link) {
        if std::mem::replace(&mut self.distances[reviewer], distance) == FAR {
            self.reached_reviewers.push(reviewer);
        }
        self.links[reviewer] = link;
        self.queue.push(Reverse((distance, Visit::Reviewer(reviewer as u32))));
    }
}
