//! Experiments on held-out papers. They train models of their own, and leave the project's as they are.

pub(crate) use self::evaluation::{Evaluation, ScorerChoice, evaluation_task};
pub(crate) use self::files::HeldOutFiles;
pub(crate) use self::plan::SplitPlan;
pub(crate) use self::study::{Study, StudyFindings, USUAL_VALUES, study_task};
use crate::stored::stored;
use crate::workspace::{Kept, Workspace};

mod evaluation;
mod files;
mod plan;
mod split;
mod study;
#[cfg(test)]
mod tests;
mod variety;

#[derive(Default, Clone)]
pub(crate) struct LabResults {
    pub(crate) evaluation: Kept<Evaluation>,
    pub(crate) study: Kept<Study>,
}
stored!(LabResults { "evaluation": evaluation, "study": study });

impl LabResults {
    pub(crate) fn keep_evaluation(
        &mut self,
        workspace: &Workspace,
        (evaluation, is_complete): (Evaluation, bool),
    ) {
        if !evaluation.rows.is_empty() {
            self.evaluation.keep(workspace, evaluation, is_complete);
        }
    }

    pub(crate) fn keep_study(&mut self, workspace: &Workspace, (study, is_complete): (Option<Study>, bool)) {
        study.into_iter().for_each(|study| self.study.keep(workspace, study, is_complete));
    }
}
