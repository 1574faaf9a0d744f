use super::api::api;
use super::sources::PapersRead;
use crate::corpus::AuthorId;
use crate::job::Lot;
use crate::lab::{self, Evaluation, HeldOutFiles, ScorerChoice, SplitPlan, StudyFindings};
use crate::project::Project;
use crate::workspace::Shown;

api! {
    Project { workspace, lab, .. },
    questions {
        /// Each author's top words in each run of the study.
        studiedWords(authors: Vec<AuthorId>) -> Vec<Vec<Vec<String>>> =
            lab.study.latest().iter().flat_map(|study| authors.iter().map(|&author| study.top_words(author))).collect();
        labWorkers() -> usize = workspace.models_at_once();
        evaluation() -> Option<Shown<Evaluation>> = lab.evaluation.shown(workspace, Clone::clone);
        study() -> Option<Shown<StudyFindings>> = lab.study.shown(workspace, |study| study.findings().clone());
    }
    changes {
        discardStoppedEvaluation() = lab.evaluation.discard_stopped();
        discardStoppedStudy() = lab.study.discard_stopped();
    }
    functions {
        defaultSplitPlan() -> SplitPlan = SplitPlan::default();
        defaultScorers() -> ScorerChoice = ScorerChoice::default();
        defaultLambdaValues() -> Vec<f64> = lab::USUAL_VALUES.into();
    }
    jobs {
        /// `valid` and `test` are for a split by the user's own files.
        evaluate(lot: Lot, plan: SplitPlan, choice: ScorerChoice, valid: Option<PapersRead>, test: Option<PapersRead>) =
            lab::evaluation_task(workspace, plan, &held_out(valid, test), choice, lot)?,
            live(job) -> Evaluation = job.0.0.live(),
            then(evaluation) = lab.keep_evaluation(workspace, evaluation);
        study(lot: Lot, plan: SplitPlan, values: Vec<f32>, valid: Option<PapersRead>, test: Option<PapersRead>) =
            lab::study_task(workspace, plan, &held_out(valid, test), &values, lot)?,
            then(study) = lab.keep_study(workspace, study);
    }
}

fn held_out(valid: Option<PapersRead>, test: Option<PapersRead>) -> HeldOutFiles {
    let [valid, test] = [valid, test].map(|papers| papers.map(PapersRead::records).unwrap_or_default());
    HeldOutFiles { valid, test }
}
