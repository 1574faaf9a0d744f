//! The common limits at which an assignment exists. A number is only offered after it has been tried.

use ndarray::Array2;

use super::problem::Constraints;
use super::{obstacles, solve_without_remedies};
use crate::job::{Job, Script};

/// Trying takes too long for larger conferences, which get the number that counting gives.
const MOST_TRIED_PAIRS: usize = 1_000_000;

/// The lowest maximum load that will do, for all who have none of their own.
pub(super) fn max_load(constraints: &Constraints) -> Option<usize> {
    first_that_works(constraints, (1..=constraints.papers.len()).collect(), |trial, max| {
        let common = trial.loads.iter_mut().enumerate().filter(|(one, _)| !constraints.own_max.contains(one));
        common.for_each(|(_, load)| load.max = load.max.max(max));
    })
}

/// The highest minimum load that will do, for all who have none of their own.
pub(super) fn min_load(constraints: &Constraints) -> Option<usize> {
    first_that_works(constraints, (0..=constraints.papers.len()).rev().collect(), |trial, min| {
        let common = trial.loads.iter_mut().enumerate().filter(|(one, _)| !constraints.own_min.contains(one));
        common.for_each(|(_, load)| load.min = load.min.min(min));
    })
}

/// `limits` go from the tightest to the loosest.
fn first_that_works(
    constraints: &Constraints,
    limits: Vec<usize>,
    set: impl Fn(&mut Constraints, usize),
) -> Option<usize> {
    let works = |&limit: &usize| {
        let mut trial = constraints.clone();
        set(&mut trial, limit);
        let size = (trial.papers.len(), trial.reviewers.len());
        if obstacles::check_without_remedies(&trial).is_err() {
            return false;
        }
        let solving =
            |pace| async move { solve_without_remedies(&Array2::zeros(size), &trial, false, &pace).await };
        size.0.saturating_mul(size.1) > MOST_TRIED_PAIRS || Script::new(solving).run(|_| {}).is_ok()
    };
    // Keeping people apart is a search, which may fail at a looser limit where it succeeds at a tighter one.
    limits[limits.partition_point(|limit| !works(limit))..].iter().copied().find(works)
}
