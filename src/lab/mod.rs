//! Experiments on held-out papers. They train models of their own, and leave the project's as they are.

pub(crate) use self::evaluation::{Evaluation, ScorerChoice, evaluation_task};
pub(crate) use self::files::HeldOutFiles;
pub(crate) use self::plan::SplitPlan;
pub(crate) use self::study::{Study, StudyFindings, USUAL_VALUES, study_task};
use crate::job::{Gathering, InLot};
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
    evaluating: Gathering<(Evaluation, bool)>,
    studying: Gathering<(Option<Study>, bool)>,
}
stored!(LabResults { "evaluation": evaluation, "study": study, ..evaluating, ..studying });

impl LabResults {
    pub(crate) fn keep_evaluation(&mut self, workspace: &Workspace, lot: InLot<(Evaluation, bool)>) {
        let (lots, are_all) = self.evaluating.add(lot);
        let is_complete = are_all && lots.iter().all(|&(_, is_complete)| is_complete);
        let with_rows = lots.into_iter().map(|(part, _)| part).filter(|part| !part.rows.is_empty());
        if let Some(evaluation) = with_rows.reduce(Evaluation::merged) {
            self.evaluation.keep(workspace, evaluation, is_complete);
        }
    }

    pub(crate) fn keep_study(&mut self, workspace: &Workspace, lot: InLot<(Option<Study>, bool)>) {
        let (lots, are_all) = self.studying.add(lot);
        let is_complete = are_all && lots.iter().all(|&(_, is_complete)| is_complete);
        if let Some(study) = lots.into_iter().filter_map(|(part, _)| part).reduce(Study::merged) {
            self.study.keep(workspace, study, is_complete);
        }
    }
}
