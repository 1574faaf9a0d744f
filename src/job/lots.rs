//! A job that several workers share, each with a lot of its independent parts.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Job, Mapped, Task};
use crate::error::Result;

/// Which of a job's lots a worker has.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
pub(crate) struct Lot {
    /// Tells the lots of one run from those of an abandoned one.
    pub(crate) run: u32,
    pub(crate) number: usize,
    pub(crate) count: usize,
}

impl Lot {
    /// This lot's parts, in their order. The largest are dealt first, each to the lot that has least.
    pub(crate) fn share<T>(self, parts: Vec<T>, effort: impl Fn(&T) -> f32) -> Vec<T> {
        let (mut loads, mut is_own) = (vec![0.0f32; self.count], vec![false; parts.len()]);
        for (part, effort) in crate::math::best(parts.iter().map(effort).enumerate(), usize::MAX) {
            let least = (0..self.count).min_by(|&a, &b| loads[a].total_cmp(&loads[b])).unwrap_or_default();
            loads[least] += effort;
            is_own[part] = least == self.number;
        }
        parts.into_iter().zip(is_own).filter_map(|(part, is_own)| is_own.then_some(part)).collect()
    }
}

/// A task or its result, with the lot that it is.
#[derive(Serialize, Deserialize)]
pub(crate) struct InLot<T>(pub(crate) Lot, pub(crate) T);

impl<T: Task> Task for InLot<T> {
    type Job = Mapped<T::Job, InLot<<T::Job as Job>::Output>>;

    fn start(self) -> Result<Self::Job> {
        let Self(lot, task) = self;
        Ok(Mapped::new(task.start()?, move |result| InLot(lot, result)))
    }
}

/// The results of a run's lots so far.
#[derive(Clone)]
pub(crate) struct Gathering<T> {
    run: u32,
    results: Vec<T>,
}

impl<T: Clone> Gathering<T> {
    /// Gives the results so far, since Stop or a failure may keep the rest from coming, and whether they are all.
    pub(crate) fn add(&mut self, InLot(lot, result): InLot<T>) -> (Vec<T>, bool) {
        if std::mem::replace(&mut self.run, lot.run) != lot.run {
            self.results.clear();
        }
        self.results.push(result);
        let are_all = self.results.len() == lot.count;
        (if are_all { std::mem::take(&mut self.results) } else { self.results.clone() }, are_all)
    }
}

impl<T> Default for Gathering<T> {
    fn default() -> Self {
        Self { run: 0, results: Vec::new() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_part_is_in_one_lot_and_the_loads_are_even() {
        let share =
            |number| Lot { run: 0, number, count: 2 }.share(vec![1.0, 5.0, 2.0, 3.0, 1.0], |&part| part);
        assert_eq!([share(0), share(1)], [vec![1.0, 5.0], vec![2.0, 3.0, 1.0]]);
    }

    #[test]
    fn the_lots_of_an_abandoned_run_are_dropped() {
        let mut gathering = Gathering::default();
        let mut add = |run, number, result| gathering.add(InLot(Lot { run, number, count: 2 }, result));
        assert_eq!(
            [add(1, 0, 'a'), add(2, 1, 'b'), add(2, 0, 'c')],
            [(vec!['a'], false), (vec!['b'], false), (vec!['b', 'c'], true)]
        );
    }
}
