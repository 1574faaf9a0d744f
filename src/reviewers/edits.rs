//! The changes that a chair makes by hand.

use serde::Deserialize;
use tsify::Tsify;

use super::marks::PairMark;
use super::reviewer::{ProfilePaperId, ReviewerDetails};
use super::{ReviewRules, ReviewerId, Reviewing, SubmissionId};
use crate::corpus::Record;
use crate::error::{Result, check_range, ensure};
use crate::workspace::Workspace;

#[derive(Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(crate) enum ReviewEdit {
    AddAuthors {
        authors: Vec<u32>,
    },
    AddEveryone {
        min_papers: usize,
    },
    /// Says which author of the corpus a reviewer is, or that they are none.
    Identify {
        reviewer: ReviewerId,
        author: Option<u32>,
    },
    /// Says that two entries are one person.
    Merge {
        kept: ReviewerId,
        merged: ReviewerId,
    },
    /// Lets the assignment be exported although some declared conflicts match nobody.
    AcknowledgeUnmatched,
    Describe {
        reviewer: ReviewerId,
        details: ReviewerDetails,
    },
    LeaveOut {
        reviewer: ReviewerId,
        paper: ProfilePaperId,
        is_left_out: bool,
    },
    RemoveGivenPapers {
        reviewer: ReviewerId,
        /// The records' own ids. `None` is all of them.
        only: Option<Vec<String>>,
    },
    RemoveReviewers {
        reviewers: Vec<ReviewerId>,
    },
    RemoveSubmissions {
        submissions: Vec<SubmissionId>,
    },
    SetRules {
        rules: ReviewRules,
    },
    Mark {
        submission: SubmissionId,
        reviewer: ReviewerId,
        mark: PairMark,
    },
    /// Forces all assigned pairs that have no conflict.
    LockAll,
    Unmark {
        pairs: Vec<(SubmissionId, ReviewerId)>,
        mark: PairMark,
    },
}

impl Reviewing {
    pub(crate) fn edit_reviewing(&mut self, workspace: &Workspace, edit: ReviewEdit) -> Result<()> {
        match edit {
            ReviewEdit::AddAuthors { authors } => {
                self.add_authors(
                    workspace,
                    authors
                        .into_iter()
                        .map(|author| workspace.corpus().author_id(author))
                        .collect::<Result<_>>()?,
                );
            }
            ReviewEdit::AddEveryone { min_papers } => {
                let is_active = |author: &_| workspace.corpus().text_count(*author) >= min_papers;
                self.add_authors(workspace, workspace.corpus().authors().filter(is_active).collect());
            }
            ReviewEdit::Identify { reviewer, author } => {
                let author = author.map(|author| workspace.corpus().author_id(author)).transpose()?;
                self.identify(workspace, reviewer, author)?;
            }
            ReviewEdit::Merge { kept, merged } => self.merge_reviewers(kept, merged)?,
            ReviewEdit::AcknowledgeUnmatched => self.acknowledge_unmatched(),
            ReviewEdit::Describe { reviewer, details } => self.reviewer_mut(reviewer)?.details = details,
            ReviewEdit::LeaveOut { reviewer, paper, is_left_out } => {
                let left_out = &mut self.reviewer_mut(reviewer)?.left_out;
                _ = if is_left_out { left_out.insert(paper) } else { left_out.remove(&paper) };
            }
            ReviewEdit::RemoveGivenPapers { reviewer, only } => {
                let stays = |paper: &Record| only.as_ref().is_some_and(|ids| !ids.contains(&paper.id));
                self.reviewer_mut(reviewer)?.retain_given(stays);
            }
            ReviewEdit::RemoveReviewers { reviewers } => self.remove(&[], &reviewers),
            ReviewEdit::RemoveSubmissions { submissions } => self.remove(&submissions, &[]),
            ReviewEdit::SetRules { rules } => {
                rules.check()?;
                self.rules = rules;
            }
            ReviewEdit::Mark { submission, reviewer, mark } => {
                self.mark(workspace, (submission, reviewer), mark)?
            }
            ReviewEdit::LockAll => {
                let barred = self.view(workspace).barred_pairs();
                let is_allowed = |pair: &(_, _)| {
                    self.submissions.contains_key(&pair.0)
                        && self.committee.contains_key(&pair.1)
                        && !barred.contains(pair)
                };
                let pairs: Vec<_> = self.view(workspace).outcome()?.pairs().filter(is_allowed).collect();
                self.marks.forced.extend(pairs);
            }
            ReviewEdit::Unmark { pairs, mark } => {
                pairs.into_iter().for_each(|pair| self.marks.remove(pair, mark));
            }
        }
        Ok(())
    }

    fn mark(
        &mut self,
        workspace: &Workspace,
        pair: (SubmissionId, ReviewerId),
        mark: PairMark,
    ) -> Result<()> {
        let (paper, name) = (&self.submission(pair.0)?.id, &self.reviewer(pair.1)?.name);
        match mark {
            PairMark::Forced => {
                ensure!(
                    !self.view(workspace).barred_pairs().contains(&pair),
                    Infeasible,
                    "{name} has a conflict with submission {paper}. Lift it in the list of conflicts first."
                );
            }
            PairMark::Forbidden => self.marks.remove(pair, PairMark::Forced),
            PairMark::Bid { value } => check_range("A bid", value, -1.0, 1.0)?,
            PairMark::Waived => {}
        }
        self.marks.add(pair, mark);
        Ok(())
    }
}
