use super::api::{Bytes, api};
use super::sources::PapersRead;
use crate::ConstraintKind;
use crate::corpus::AuthorLine;
use crate::project::Project;
use crate::reviewers::{
    AssignmentFormat, AssignmentReport, ConstraintReport, PairEvidence, ReviewEdit, ReviewOverview,
    ReviewerId, ReviewerLine, ReviewerProfile, SubmissionId, SubmissionLine,
};

api! {
    Project { workspace, reviewing, .. },
    questions {
        reviewOverview() -> ReviewOverview = reviewing.view(workspace).review_overview();
        committee() -> Vec<ReviewerLine> = reviewing.view(workspace).committee().collect();
        reviewerProfile(reviewer: ReviewerId) -> ReviewerProfile = reviewing.view(workspace).reviewer_profile(reviewer)?;
        authorsLike(name: String) -> Vec<AuthorLine> = reviewing.view(workspace).authors_like(&name);
        likeliestCandidate(reviewer: ReviewerId, names: Vec<String>, affiliations: Vec<String>) -> Option<usize> =
            reviewing.view(workspace).likeliest_candidate(reviewer, &names, &affiliations)?;
        submissions() -> Vec<SubmissionLine> = reviewing.view(workspace).submissions().collect();
        constraintReport() -> ConstraintReport = reviewing.view(workspace).constraint_report();
        checkConstraints() = reviewing.view(workspace).check_constraints()?;
        hasAffinities() -> bool = reviewing.view(workspace).affinities().is_ok();
        assignmentReport() -> AssignmentReport = reviewing.view(workspace).assignment_report()?;
        pairEvidence(submission: SubmissionId, reviewer: ReviewerId) -> PairEvidence =
            reviewing.view(workspace).pair_evidence(submission, reviewer)?;
        assignmentFile(format: AssignmentFormat) -> Bytes = reviewing.view(workspace).assignment_file(format)?.into();
        scoreLines(start: usize, end: usize, for_openreview: bool) -> Bytes =
            reviewing.view(workspace).score_lines(start..end, for_openreview)?.into();
    }
    edits {
        editReviewing(edit: ReviewEdit) = reviewing.propose(|draft| draft.edit_reviewing(workspace, edit))?.0;
        /// Without a file name, the contents are a pasted list.
        addReviewers(contents: Bytes, file_name: Option<String>) -> Option<String> =
            reviewing.propose(|draft| draft.add_reviewers(workspace, file_name.as_deref(), &contents))?;
        givePapers(reviewer: ReviewerId, papers: PapersRead) -> Vec<String> =
            reviewing.propose(|draft| draft.give_papers(workspace, reviewer, papers.records()))?;
        addSubmissions(papers: PapersRead) -> Option<String> =
            reviewing.propose(|draft| Ok(draft.add_submissions(papers.records())))?;
        addAuthorList(file_name: String, contents: Bytes) -> String =
            reviewing.propose(|draft| draft.add_author_list(&file_name, &contents))?;
        addConstraints(kind: ConstraintKind, file_name: String, contents: Bytes) -> String =
            reviewing.propose(|draft| draft.add_constraints(kind, &file_name, &contents))?;
    }
    jobs {
        affinities() = reviewing.view(workspace).comparison_task()?,
            then(affinities) = reviewing.install_affinities(workspace, affinities)?;
        assign() = reviewing.view(workspace).assignment_task()?,
            then(outcome) = reviewing.install_assignment(workspace, outcome)?;
    }
}
