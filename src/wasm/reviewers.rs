use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::job::export_job;
use super::{Owner, Reply, typed, typed_list};
use crate::project::parcel::from_bytes;
use crate::project::profile::AuthorLine;
use crate::project::reviewers::{
    AssignmentFormat, AssignmentReport, AssignmentTask, ComparisonTask, ConstraintKind, ConstraintReport,
    PairEvidence, ReviewEdit, ReviewOverview, ReviewerId, ReviewerLine, ReviewerProfile, SubmissionId,
    SubmissionLine,
};

export_job!(AffinityJob, ComparisonTask);
export_job!(AssignmentJob, AssignmentTask);

#[wasm_bindgen]
impl Owner {
    #[wasm_bindgen(js_name = reviewOverview)]
    pub fn review_overview(&self) -> Reply<Ts<ReviewOverview>> {
        typed(self.project.review_overview())
    }

    #[wasm_bindgen(js_name = editReviewing)]
    pub fn edit_reviewing(&mut self, edit: Ts<ReviewEdit>) -> Reply<()> {
        Ok(self.project.edit_reviewing(edit.to_rust()?)?)
    }

    pub fn committee(&self) -> Reply<Vec<Ts<ReviewerLine>>> {
        typed_list(self.project.committee())
    }

    /// Without a file name, the contents are a pasted list.
    #[wasm_bindgen(js_name = addReviewers)]
    pub fn add_reviewers(&mut self, contents: &[u8], file_name: Option<String>) -> Reply<Option<String>> {
        Ok(self.project.add_reviewers(file_name.as_deref(), contents)?)
    }

    #[wasm_bindgen(js_name = reviewerProfile)]
    pub fn reviewer_profile(&self, reviewer: u32) -> Reply<Ts<ReviewerProfile>> {
        typed(self.project.reviewer_profile(ReviewerId(reviewer))?)
    }

    #[wasm_bindgen(js_name = authorsLike)]
    pub fn authors_like(&self, name: &str) -> Reply<Vec<Ts<AuthorLine>>> {
        typed_list(self.project.authors_like(name))
    }

    #[wasm_bindgen(js_name = likeliestCandidate)]
    pub fn likeliest_candidate(
        &self,
        reviewer: u32,
        names: Vec<String>,
        affiliations: Vec<String>,
    ) -> Reply<Option<usize>> {
        Ok(self.project.likeliest_candidate(ReviewerId(reviewer), &names, &affiliations)?)
    }

    #[wasm_bindgen(js_name = givePapers)]
    pub fn give_papers(&mut self, reviewer: u32, records: &[u8]) -> Reply<Vec<String>> {
        Ok(self.project.give_papers(ReviewerId(reviewer), from_bytes(records)?)?)
    }

    pub fn submissions(&self) -> Reply<Vec<Ts<SubmissionLine>>> {
        typed_list(self.project.submissions())
    }

    #[wasm_bindgen(js_name = addSubmissions)]
    pub fn add_submissions(&mut self, records: &[u8]) -> Reply<Option<String>> {
        Ok(self.project.add_submissions(from_bytes(records)?))
    }

    #[wasm_bindgen(js_name = addAuthorList)]
    pub fn add_author_list(&mut self, file_name: &str, contents: &[u8]) -> Reply<String> {
        Ok(self.project.add_author_list(file_name, contents)?)
    }

    #[wasm_bindgen(js_name = constraintReport)]
    pub fn constraint_report(&self) -> Reply<Ts<ConstraintReport>> {
        typed(self.project.constraint_report())
    }

    #[wasm_bindgen(js_name = addConstraints)]
    pub fn add_constraints(
        &mut self,
        kind: Ts<ConstraintKind>,
        file_name: &str,
        contents: &[u8],
    ) -> Reply<String> {
        Ok(self.project.add_constraints(kind.to_rust()?, file_name, contents)?)
    }

    #[wasm_bindgen(js_name = checkConstraints)]
    pub fn check_constraints(&self) -> Reply<()> {
        Ok(self.project.check_constraints()?)
    }

    /// Nothing while the affinities are up to date.
    #[wasm_bindgen(js_name = affinityTask)]
    pub fn affinity_task(&self) -> Reply<Option<Vec<u8>>> {
        Ok(self.project.comparison_task()?.map(|task| self.project.send(task)).transpose()?)
    }

    #[wasm_bindgen(js_name = installAffinities)]
    pub fn install_affinities(&mut self, parcel: &[u8]) -> Reply<()> {
        Ok(self.project.install_affinities(self.project.receive(parcel)?)?)
    }

    #[wasm_bindgen(js_name = assignmentTask)]
    pub fn assignment_task(&self) -> Reply<Vec<u8>> {
        Ok(self.project.send(self.project.assignment_task()?)?)
    }

    #[wasm_bindgen(js_name = installAssignment)]
    pub fn install_assignment(&mut self, parcel: &[u8]) -> Reply<()> {
        Ok(self.project.install_assignment(self.project.receive(parcel)?)?)
    }

    #[wasm_bindgen(js_name = assignmentReport)]
    pub fn assignment_report(&self) -> Reply<Ts<AssignmentReport>> {
        typed(self.project.assignment_report()?)
    }

    #[wasm_bindgen(js_name = pairEvidence)]
    pub fn pair_evidence(&self, submission: u32, reviewer: u32) -> Reply<Ts<PairEvidence>> {
        typed(self.project.pair_evidence(SubmissionId(submission), ReviewerId(reviewer))?)
    }

    #[wasm_bindgen(js_name = assignmentFile)]
    pub fn assignment_file(&self, format: Ts<AssignmentFormat>) -> Reply<Vec<u8>> {
        Ok(self.project.assignment_file(format.to_rust()?)?)
    }

    #[wasm_bindgen(js_name = scoreLines)]
    pub fn score_lines(&self, start: usize, end: usize, for_openreview: bool) -> Reply<Vec<u8>> {
        Ok(self.project.score_lines(start..end, for_openreview)?)
    }
}
