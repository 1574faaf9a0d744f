//! What is to be assigned, and under which constraints.

use std::collections::BTreeSet;

use ndarray::Array2;
use serde::{Deserialize, Serialize};

/// About how many pairs are looked at between two pauses.
pub(super) const SLICE: usize = 1_000_000;

/// A paper's row and a reviewer's column.
pub(crate) type Pair = (usize, usize);

/// The fewest and the most papers that a reviewer may get.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Load {
    pub(crate) min: usize,
    pub(crate) max: usize,
}

impl Load {
    /// These limits with a reviewer's own in their place. A common limit gives way to a personal one.
    pub(crate) fn with(self, min: Option<usize>, max: Option<usize>) -> Self {
        Self {
            min: min.unwrap_or(max.map_or(self.min, |max| self.min.min(max))),
            max: max.unwrap_or(min.map_or(self.max, |min| self.max.max(min))),
        }
    }
}

/// Everything about an assignment but the scores.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Constraints {
    /// What messages call each paper.
    pub(crate) papers: Vec<String>,
    /// What messages call each reviewer.
    pub(crate) reviewers: Vec<String>,
    pub(crate) per_paper: usize,
    pub(crate) loads: Vec<Load>,
    pub(crate) barred: BTreeSet<Pair>,
    pub(crate) forced: BTreeSet<Pair>,
    /// Two reviewers, the lower first, who may not share a paper.
    pub(crate) apart: BTreeSet<(usize, usize)>,
    /// The reviewers whose limit is their own, and so stays when the common one changes.
    pub(crate) own_min: BTreeSet<usize>,
    pub(crate) own_max: BTreeSet<usize>,
}

/// Scores as whole numbers, so that no rounding can make a search loop or miss the optimum.
pub(super) struct Gains {
    reviewer_count: usize,
    values: Vec<i64>,
}

impl Gains {
    /// Marks a pair that cannot be chosen.
    const BARRED: i64 = i64::MIN;

    /// The scale is a power of ten, so that scores that tie in decimals tie here.
    pub(super) fn new(scores: &Array2<f64>, barred: &BTreeSet<Pair>) -> Self {
        let largest = scores.iter().fold(1e-200, |largest, score| score.abs().max(largest));
        let reviewer_count = scores.ncols();
        // Prices and distances are a few sums of at most two gains for each reviewer, and must not overflow.
        let limit = f64::min(1e15, i64::MAX as f64 / (16 * reviewer_count) as f64);
        let scale = libm::exp10(libm::floor(libm::log10(limit / largest)));
        let mut values: Vec<_> =
            scores.iter().map(|score| (score * scale).round_ties_even() as i64).collect();
        for &(paper, reviewer) in barred {
            values[paper * reviewer_count + reviewer] = Self::BARRED;
        }
        Self { reviewer_count, values }
    }

    /// The gain of a pair that is not barred.
    pub(super) fn of(&self, paper: usize, reviewer: usize) -> i64 {
        self.values[paper * self.reviewer_count + reviewer]
    }

    /// From the lowest gain to the highest.
    pub(super) fn span(&self) -> i64 {
        let open = || self.values.iter().filter(|&&gain| gain != Self::BARRED);
        open().max().zip(open().min()).map_or(0, |(highest, lowest)| highest - lowest)
    }

    /// The reviewers whom a paper may have, with their gains.
    pub(super) fn options(&self, paper: usize) -> impl Iterator<Item = (usize, i64)> {
        let row = &self.values[paper * self.reviewer_count..][..self.reviewer_count];
        row.iter().copied().enumerate().filter(|&(_, gain)| gain != Self::BARRED)
    }
}

/// Who reviews what, readable from either side.
#[derive(Clone)]
pub(super) struct Assignment {
    /// Each paper's reviewers, the forced ones included.
    pub(super) panels: Vec<Vec<usize>>,
    /// Each reviewer's papers, without the forced ones.
    pub(super) movable: Vec<Vec<usize>>,
    pub(super) loads: Vec<usize>,
}

/// A paper takes a reviewer, in place of another if it had a full panel.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub(super) paper: usize,
    pub(super) drops: Option<usize>,
}

/// How a chain of moves comes to a reviewer.
#[derive(Clone, Copy)]
pub(super) enum Link {
    /// A paper takes the reviewer.
    Taken(Move),
    /// This other reviewer, who has room, ends with a paper more, so that the reviewer can do with one less.
    Relieved(usize),
}

impl Link {
    /// The moves that lead from a paper to a reviewer, last first, each with the reviewer who is taken.
    pub(super) fn chain(links: &[Self], mut reviewer: usize, first_paper: usize) -> Vec<(Move, usize)> {
        let mut moves = Vec::new();
        loop {
            match links[reviewer] {
                Self::Relieved(with_room) => reviewer = with_room,
                Self::Taken(step) => {
                    moves.push((step, reviewer));
                    match step.drops {
                        Some(dropped) if step.paper != first_paper => reviewer = dropped,
                        _ => return moves,
                    }
                }
            }
        }
    }
}

impl Assignment {
    pub(super) fn new(constraints: &Constraints, forced: &BTreeSet<Pair>) -> Self {
        let reviewer_count = constraints.reviewers.len();
        let mut panels = vec![Vec::new(); constraints.papers.len()];
        let mut loads = vec![0; reviewer_count];
        for &(paper, reviewer) in forced {
            panels[paper].push(reviewer);
            loads[reviewer] += 1;
        }
        Self { panels, movable: vec![Vec::new(); reviewer_count], loads }
    }

    pub(super) fn apply(&mut self, Move { paper, drops }: Move, takes: usize) {
        if let Some(dropped) = drops {
            self.release(paper, dropped);
        }
        self.panels[paper].push(takes);
        self.movable[takes].push(paper);
        self.loads[takes] += 1;
    }

    pub(super) fn release(&mut self, paper: usize, reviewer: usize) {
        self.panels[paper].retain(|&other| other != reviewer);
        self.movable[reviewer].retain(|&other| other != paper);
        self.loads[reviewer] -= 1;
    }

    pub(super) fn total(&self, gains: &Gains, paper: usize) -> i64 {
        self.panels[paper].iter().map(|&reviewer| gains.of(paper, reviewer)).sum()
    }
}
