//! Experiments on held-out papers. They train models of their own, and leave the project's as they are.

mod contest;
mod study;
#[cfg(test)]
mod tests;
mod trial;

pub(crate) use self::contest::{Contestant, ContestTask, Standings};
pub(crate) use self::study::{Study, StudyFindings, StudyTask};
pub(crate) use self::trial::{HeldOutFiles, TrialPlan};
