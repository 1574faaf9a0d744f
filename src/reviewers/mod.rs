//! Reviewers, submissions and their assignment.

mod affinity;
mod assign;
mod author_list;
mod bids;
mod colleagues;
mod committee;
mod conflicts;
mod constraint_file;
mod directory;
mod edits;
mod export;
mod exported;
pub(crate) mod format1;
mod institutions;
mod marks;
mod names;
mod panel;
mod patch;
mod profiles;
mod report;
mod reviewer;
mod roster;
#[cfg(test)]
mod safety_tests;
mod score_table;
mod solving;
mod submissions;
mod table;
#[cfg(test)]
mod tests;
mod texts;
mod unmatched;
mod workplaces;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use self::affinity::Affinities;
pub(crate) use self::committee::{ReviewerLine, ReviewerProfile};
pub use self::constraint_file::ConstraintKind;
pub(crate) use self::constraint_file::is_ambiguous;
pub(crate) use self::edits::ReviewEdit;
pub(crate) use self::export::AssignmentFormat;
pub(crate) use self::exported::holds_ids;
pub use self::panel::ProposedReviewer;
pub(crate) use self::panel::{
    Manuscript, PanelReport, PanelWishes, Shortlist, ShortlistTask, propose_reviewers,
};
pub(crate) use self::patch::Patch;
pub(crate) use self::report::{AssignmentReport, ConstraintReport, PairEvidence, ReviewOverview};
pub use self::score_table::{AssignmentSettings, ScoreTable};
pub(crate) use self::submissions::SubmissionLine;
use self::texts::text_of;
use crate::corpus::{Corpus, Record};
use crate::error::{Error, Result, check_range, error};
use crate::models::sentence::Embeddings;
use crate::stored::stored;
use crate::workspace::Workspace;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Tsify)]
pub(crate) struct ReviewerId(pub(crate) u32);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Tsify)]
pub(crate) struct SubmissionId(pub(crate) u32);

/// All that a programme chair has entered, and the last assignment. None of it is part of the corpus.
///
/// The solver's rows and columns are the submissions and the committee in the order of their ids.
#[derive(Default, Clone)]
pub(crate) struct Reviewing {
    ids_given: u32,
    outcome: Option<Arc<solving::Outcome>>,
    affinities: Option<(Stamp, Arc<Affinities>)>,
    embeddings: Arc<Embeddings>,
    // The rest follows from the log.
    committee: BTreeMap<ReviewerId, reviewer::Reviewer>,
    submissions: BTreeMap<SubmissionId, Record>,
    /// By their ids, without titles and texts.
    withdrawn: BTreeMap<String, Record>,
    /// Each with whether the chair has acknowledged it.
    unmatched: BTreeMap<unmatched::UnmatchedLine, bool>,
    rules: ReviewRules,
    marks: marks::Marks<(SubmissionId, ReviewerId)>,
    /// Checksums of what affinities depend on, and of all else that an assignment does but the forced pairs.
    checksums: (u32, u32),
}
stored!(Reviewing {
    "ids_given": ids_given, "outcome": outcome, "embeddings": embeddings, ..affinities, ..committee, ..submissions, ..rules, ..marks,
    ..checksums, ..withdrawn, ..unmatched
});

/// The state that a result was worked out for: the corpus's revision, and a checksum of what was entered.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stamp(u32, u32);

#[derive(Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ReviewRules {
    per_paper: usize,
    min_load: usize,
    /// `None` is one more than an even share.
    max_load: Option<usize>,
    /// For how many years a shared paper is a conflict. Zero turns that off.
    coauthor_years: u16,
    /// Whether a shared affiliation is a conflict.
    affiliations: bool,
    /// What the keenest bid adds to an affinity.
    bid_weight: f64,
    fair: bool,
    /// Whether close co-authors are kept from reviewing the same submission.
    #[serde(default)]
    coauthors_apart: bool,
    /// Whether the sentence model has a say in affinities.
    #[serde(default)]
    by_meaning: bool,
}

impl Default for ReviewRules {
    fn default() -> Self {
        Self {
            per_paper: 3,
            min_load: 0,
            max_load: None,
            coauthor_years: 3,
            affiliations: true,
            bid_weight: AssignmentSettings::BID_WEIGHT,
            fair: false,
            coauthors_apart: false,
            by_meaning: false,
        }
    }
}

impl ReviewRules {
    fn check(&self) -> Result<()> {
        check_range("The reviewers per submission", self.per_paper, 1, 100)?;
        check_range("The weight of bids", self.bid_weight, 0.0, 10.0)
    }
}

/// Everything that questions about the reviewing are answered from.
pub(crate) struct Conference<'a> {
    workspace: &'a Workspace,
    corpus: &'a Corpus,
    reviewing: &'a Reviewing,
}

impl Reviewing {
    pub(crate) fn view<'a>(&'a self, workspace: &'a Workspace) -> Conference<'a> {
        Conference { workspace, corpus: workspace.corpus(), reviewing: self }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.committee.is_empty() && self.submissions.is_empty()
    }

    pub(crate) fn embeddings(&self) -> &Embeddings {
        &self.embeddings
    }

    pub(crate) fn keep_embeddings(&mut self, embeddings: Embeddings) {
        Arc::make_mut(&mut self.embeddings).extend(embeddings);
    }

    fn new_id(&mut self) -> u32 {
        self.ids_given += 1;
        self.ids_given
    }

    fn reviewer(&self, id: ReviewerId) -> Result<&reviewer::Reviewer> {
        self.committee.get(&id).ok_or_else(not_on_committee)
    }

    fn reviewer_mut(&mut self, id: ReviewerId) -> Result<&mut reviewer::Reviewer> {
        self.committee.get_mut(&id).ok_or_else(not_on_committee)
    }

    fn submission(&self, id: SubmissionId) -> Result<&Record> {
        self.submissions.get(&id).ok_or_else(|| error!(NotFound, "This submission has been removed."))
    }

    /// The ids of the solver's rows and columns.
    fn axes(&self) -> (Vec<SubmissionId>, Vec<ReviewerId>) {
        (self.submissions.keys().copied().collect(), self.committee.keys().copied().collect())
    }
}

fn not_on_committee() -> Error {
    error!(NotFound, "This reviewer is no longer on the committee.")
}
