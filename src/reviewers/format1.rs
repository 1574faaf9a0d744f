//! The reviewing of a project file of format 1.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use super::affinity::{Affinity, WordCounts};
use super::marks::Marks;
use super::reviewer::{Identity, ProfilePaperId, Reviewer, ReviewerDetails};
use super::solving::{Outcome, Panel};
use super::{ReviewRules, ReviewerId, Reviewing, Stamp, SubmissionId};
use crate::corpus::{AuthorId, Corpus, Record};

#[derive(Deserialize)]
pub(crate) struct StoredReviewing {
    committee: BTreeMap<ReviewerId, StoredReviewer>,
    submissions: BTreeMap<SubmissionId, Record>,
    ids_given: u32,
    rules: ReviewRules,
    marks: Marks<(SubmissionId, ReviewerId)>,
    edits: u32,
    outcome: Option<StoredOutcome>,
}

#[derive(Deserialize)]
struct StoredReviewer {
    name: String,
    identity: StoredIdentity,
    details: ReviewerDetails,
    given: Vec<Record>,
    left_out: BTreeSet<ProfilePaperId>,
}

#[derive(Deserialize)]
enum StoredIdentity {
    ByName,
    Author(AuthorId),
    Nobody,
}

#[derive(Deserialize)]
struct StoredOutcome {
    /// The revision and the count of edits that it was made for.
    stamp: (u32, u32),
    panels: BTreeMap<SubmissionId, Panel>,
    expert_level: Affinity,
    glossary: WordCounts,
}

impl StoredReviewing {
    /// Also says whether the assignment was current.
    pub(crate) fn migrated(self, corpus: &Corpus, revision: u32) -> (Reviewing, bool) {
        let Self { committee, submissions, ids_given, rules, marks, edits, outcome } = self;
        let reviewer = |(id, StoredReviewer { name, identity, details, given, left_out })| {
            let identity = match identity {
                StoredIdentity::ByName => Identity::ByName,
                StoredIdentity::Author(author) => {
                    Identity::of(corpus, corpus.heir_of(author).unwrap_or(author))
                }
                StoredIdentity::Nobody => Identity::Nobody,
            };
            (id, Reviewer { name, identity, details, given, left_out, ..Reviewer::default() })
        };
        let is_current = outcome.as_ref().is_some_and(|outcome| outcome.stamp == (revision, edits));
        let outcome = outcome.map(|StoredOutcome { panels, expert_level, glossary, .. }| {
            Outcome {
                stamp: Stamp(0, 0),
                panels,
                forced: marks.forced.clone(),
                expert_level,
                word_counts: glossary,
            }
            .into()
        });
        let committee = committee.into_iter().map(reviewer).collect();
        (
            Reviewing { committee, submissions, ids_given, rules, marks, outcome, ..Reviewing::default() },
            is_current,
        )
    }
}
