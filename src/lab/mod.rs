//! Experiments on held-out papers. They train models of their own, and leave the project's as they are.

mod evaluation;
mod files;
mod plan;
mod split;
mod study;
#[cfg(test)]
mod tests;
mod variety;

pub(crate) use self::evaluation::{Evaluation, ScorerChoice, evaluation_task};
pub(crate) use self::files::HeldOutFiles;
pub(crate) use self::plan::SplitPlan;
pub(crate) use self::study::{Study, StudyFindings, USUAL_VALUES, study_task};
