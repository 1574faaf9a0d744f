use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::wasm_bindgen;

use super::api::{Bytes, api};
use super::packed::Packed;
use super::sources::PapersRead;
use crate::ConstraintKind;
use crate::corpus::AuthorLine;
use crate::error::Result;
use crate::job::{Mapped, Pace, Script, Task};
use crate::models::sentence::{self, Embeddings, ModelFile, SentenceModel};
use crate::project::Project;
use crate::reviewers::{
    AssignmentFormat, AssignmentReport, ConstraintReport, Manuscript, PairEvidence, PanelReport, PanelWishes,
    ReviewEdit, ReviewOverview, ReviewerId, ReviewerLine, ReviewerProfile, Shortlist, ShortlistTask,
    SubmissionId, SubmissionLine,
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
        openreviewConstraints() -> Bytes = reviewing.view(workspace).openreview_constraints()?.into();
        isAmbiguous(file_name: String, contents: Bytes) -> bool = crate::reviewers::is_ambiguous(&file_name, &contents);
        proposePanel(shortlist: PackedShortlist, wishes: PanelWishes) -> PanelReport =
            reviewing.view(workspace).propose_panel(&shortlist.0, &wishes)?;
        /// What the sentence model has yet to read for a manuscript, or without one, for the conference.
        unreadTexts(shortlist: Option<PackedShortlist>) -> Vec<String> = reviewing.embeddings().lacking(match shortlist {
            Some(shortlist) => shortlist.0.passages(workspace.corpus()),
            None => reviewing.view(workspace).passages(),
        });
    }
    edits {
        editReviewing(edit: ReviewEdit) = reviewing.propose(|draft| draft.edit_reviewing(workspace, edit))?.0;
        /// Without a file name, the contents are a pasted list.
        addReviewers(contents: Bytes, file_name: Option<String>) -> Option<String> =
            reviewing.propose(|draft| draft.add_reviewers(workspace, file_name.as_deref(), &contents))?;
        givePapers(reviewer: ReviewerId, papers: PapersRead) -> Vec<String> =
            reviewing.propose(|draft| draft.give_papers(workspace, reviewer, papers.records()))?;
        addSubmissions(papers: PapersRead) -> Option<String> =
            reviewing.propose(|draft| draft.add_submissions(papers.records()))?;
        addAuthorList(file_name: String, contents: Bytes) -> String =
            reviewing.propose(|draft| draft.add_author_list(&file_name, &contents))?;
        addConstraints(kind: ConstraintKind, file_name: String, contents: Bytes) -> String =
            reviewing.propose(|draft| draft.add_constraints(kind, &file_name, &contents))?;
    }
    changes {
        keepEmbeddings(embeddings: PackedEmbeddings) = reviewing.keep_embeddings(embeddings.0);
    }
    functions {
        holdsSubmissionIds(column: String) -> bool = crate::reviewers::holds_ids(&column);
        usualPanel() -> PanelWishes = PanelWishes::default();
        sentenceModelFiles() -> Vec<ModelFile> = sentence::FILES.into();
    }
    jobs {
        shortlist(manuscript: Manuscript) -> PackedShortlist =
            OneShortlist(reviewing.view(workspace).shortlist_task(vec![manuscript.into_record()])?);
        affinities() = reviewing.view(workspace).comparison_task()?,
            then(affinities) = reviewing.install_affinities(workspace, affinities)?;
        assign() = reviewing.view(workspace).assignment_task()?,
            then(outcome) = reviewing.install_assignment(workspace, outcome)?;
    }
    readers {
        readManuscript(papers: PapersRead) -> Vec<Manuscript> =
            Script::new(|_: Pace| async move { Ok(papers.records().into_iter().map(Manuscript::of).collect()) });
        checkSentenceModel(weights: Bytes, tokenizer: Bytes) -> bool =
            Script::new(|_: Pace| async move { sentence::check_files(&weights, &tokenizer).map(|()| true) });
        /// After Stop, it gives what it has.
        embedTexts(weights: Bytes, tokenizer: Bytes, texts: Vec<String>) -> PackedEmbeddings =
            Mapped::new(SentenceModel::read(&weights, &tokenizer)?.embedding(texts), |(known, _)| Packed(known));
    }
}

type PackedShortlist = Packed<Shortlist>;
type PackedEmbeddings = Packed<Embeddings>;

#[wasm_bindgen(typescript_custom_section)]
const PACKED: &str = "
export type PackedShortlist = Packed<'shortlist'>;
export type PackedEmbeddings = Packed<'embeddings'>;
";

#[derive(Serialize, Deserialize)]
struct OneShortlist(ShortlistTask);

impl Task for OneShortlist {
    type Job = Mapped<Script<Vec<Shortlist>>, PackedShortlist>;

    fn start(self) -> Result<Self::Job> {
        Ok(Mapped::new(self.0.start()?, |mut shortlists| Packed(shortlists.remove(0))))
    }
}
