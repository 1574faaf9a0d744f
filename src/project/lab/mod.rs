//! Experiments on held-out papers. They train models of their own, and leave the project's as they are.

mod contest;
mod files;
mod plan;
mod study;
#[cfg(test)]
mod tests;
mod trial;

pub(crate) use self::contest::{ContestTask, Lineup, Standings};
pub(crate) use self::files::HeldOutFiles;
pub(crate) use self::plan::TrialPlan;
pub(crate) use self::study::{Study, StudyFindings, StudyTask};
