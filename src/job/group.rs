//! One job run by a group of workers, which divide one of its loops among them.
//!
//! All members start from the same task. Each does the items of that loop that are its own, and the first gathers the
//! results and goes on alone. So the result is the same for any size of group.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Job, Pace, Progress};
use crate::error::Result;
use crate::stored;

/// A member's results, packed.
pub(crate) type Part = Vec<u8>;

pub(crate) struct Member {
    number: usize,
    group_size: usize,
    role: Role,
}

enum Role {
    Leader(Receiver<Part>),
    Helper(Sender<Part>),
    /// A helper that has sent its part.
    Finished,
}

impl Member {
    pub(crate) fn leader(group_size: usize, parts: Receiver<Part>) -> Self {
        Self { number: 0, group_size, role: Role::Leader(parts) }
    }

    pub(crate) fn helper(number: usize, group_size: usize, parts: Sender<Part>) -> Self {
        Self { number, group_size, role: Role::Helper(parts) }
    }

    pub(super) fn is_finished(&self) -> bool {
        matches!(self.role, Role::Finished)
    }

    fn send(&mut self, part: Part) {
        if let Role::Helper(leader) = std::mem::replace(&mut self.role, Role::Finished) {
            // A leader that has failed says so itself.
            _ = leader.send(part);
        }
    }

    fn receive(&self) -> Option<Part> {
        let Role::Leader(parts) = &self.role else { return None };
        let part = parts.try_recv();
        assert!(part != Err(TryRecvError::Disconnected), "a helper ended without sending its part");
        part.ok()
    }
}

impl Default for Member {
    /// Works alone.
    fn default() -> Self {
        Self::leader(1, mpsc::channel().1)
    }
}

impl<Live> Pace<Live> {
    /// Whether an item of the divided loop is this worker's.
    pub(crate) fn is_own(&self, item: usize) -> bool {
        let Member { number, group_size, .. } = self.shared.borrow().member;
        item % group_size == number
    }

    /// Takes this worker's results with the numbers of their items, and gives all workers', in that order.
    /// A helper's job ends here.
    pub(crate) async fn gather<T: Serialize + DeserializeOwned>(
        &self,
        mut results: Vec<(usize, T)>,
    ) -> Vec<T> {
        let Member { number, group_size, .. } = self.shared.borrow().member;
        if number > 0 {
            self.shared.borrow_mut().member.send(stored::to_bytes(&results).expect("results can be packed"));
            return std::future::pending().await;
        }
        let mut missing = group_size - 1;
        while missing > 0 {
            if let Some(part) = self.shared.borrow().member.receive() {
                results.append(&mut stored::from_bytes(&part).expect("a helper runs the same code"));
                missing -= 1;
            }
            self.pause("Gathering the workers’ results", 1, 1).await;
        }
        results.sort_by_key(|&(item, _)| item);
        results.into_iter().map(|(_, result)| result).collect()
    }
}

/// Runs a job to its end, with a further thread for each helper.
pub(crate) fn run_in_group<J: Job>(
    size: usize,
    start: impl Fn() -> Result<J> + Sync,
    watch: impl FnMut(&Progress),
) -> Result<J::Output> {
    let run = |member, watch: &mut dyn FnMut(&Progress)| {
        let mut job = start()?;
        job.join(member);
        job.run(watch)
    };
    let (sender, receiver) = mpsc::channel();
    thread::scope(|scope| {
        for number in 1..size {
            let member = Member::helper(number, size, sender.clone());
            scope.spawn(move || drop(run(member, &mut |_| {})));
        }
        drop(sender);
        run(Member::leader(size, receiver), &mut { watch })
    })
}

/// How many threads are worth running.
pub(crate) fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::job::Script;

    #[test]
    fn the_leader_gets_each_items_result_once_and_in_order() {
        let squares = || {
            Ok(Script::new(|pace: Pace| async move {
                let own = (0..5).filter(|&item| pace.is_own(item));
                Ok(pace.gather(own.map(|item| (item, item * item)).collect()).await)
            }))
        };
        for size in [1, 2, 7] {
            assert_eq!(run_in_group(size, squares, |_| {}), Ok(vec![0, 1, 4, 9, 16]));
        }
    }
}
