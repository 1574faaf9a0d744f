//! The state of the reviewing as the page shows it.

use std::collections::BTreeMap;

use serde::Serialize;
use tsify::Tsify;

use super::affinity::Affinity;
use super::assign::check_counts;
use super::profiles::ProfilePaper;
use super::reviewer::ProfilePaperId;
use super::solving::Outcome;
use super::texts::subjects_of;
use super::{Conference, ReviewRules, ReviewerId, SubmissionId, text_of};
use crate::error::{Result, error};

const SHARED_WORDS: usize = 6;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ReviewOverview {
    reviewers: usize,
    /// Reviewers with neither a paper nor keywords.
    without_profile: usize,
    submissions: usize,
    rules: ReviewRules,
    /// The maximum load of those who have none of their own.
    common_max_load: usize,
    /// The most reviews that the loads allow.
    capacity: usize,
    is_assigned: bool,
    /// Whether nothing has changed since the assignment was made.
    is_current: bool,
    /// Declared conflicts that match nothing. Until they are acknowledged, nothing is exported.
    unmatched: Vec<String>,
    /// Entries of the committee that may be one person.
    doubles: Vec<(ReviewerId, ReviewerId)>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ConstraintReport {
    conflicts: Vec<ConflictLine>,
    forced: Vec<(SubmissionId, ReviewerId)>,
    bids: Vec<(SubmissionId, ReviewerId, f64)>,
    /// The first year whose papers make co-authors.
    coauthors_since: Option<i32>,
    /// Why there can be no assignment.
    obstacle: Option<String>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ConflictLine {
    submission: SubmissionId,
    reviewer: ReviewerId,
    /// What the data shows. Without it, the conflict was entered by hand or from a file.
    reason: Option<String>,
    is_waived: bool,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct AssignmentReport {
    panels: Vec<PanelLine>,
    loads: Vec<LoadLine>,
    /// Below this affinity, a reviewer is no expert.
    expert_level: f64,
}

#[derive(Serialize, Tsify)]
pub(crate) struct PanelLine {
    submission: SubmissionId,
    reviewers: Vec<Pairing>,
    alternates: Vec<Pairing>,
    /// The highest affinity of anyone without a conflict.
    best: f64,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Pairing {
    submission: SubmissionId,
    reviewer: ReviewerId,
    affinity: f64,
    bid: Option<f64>,
    is_forced: bool,
    is_forbidden: bool,
}

#[derive(Serialize, Tsify)]
pub(crate) struct LoadLine {
    reviewer: ReviewerId,
    load: usize,
    max: usize,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct PairEvidence {
    /// Whether a shared page left out what the words would come from.
    is_left_out: bool,
    words: Vec<String>,
    /// The reviewer's nearest papers.
    papers: Vec<ProfilePaper>,
}

impl Conference<'_> {
    pub(super) fn outcome(&self) -> Result<&Outcome> {
        let is_left = |outcome: &&Outcome| {
            outcome.pairs().any(|(submission, reviewer)| {
                self.reviewing.submissions.contains_key(&submission)
                    && self.reviewing.committee.contains_key(&reviewer)
            })
        };
        self.reviewing
            .outcome
            .as_deref()
            .filter(is_left)
            .ok_or_else(|| error!(NotFound, "No reviewers have been assigned yet."))
    }

    pub(crate) fn review_overview(&self) -> ReviewOverview {
        let reviewing = self.reviewing;
        let unknown = reviewing.committee.values().filter(|one| self.profile_of(one).next().is_none());
        ReviewOverview {
            reviewers: reviewing.committee.len(),
            without_profile: unknown.filter(|reviewer| reviewer.keywords().is_none()).count(),
            submissions: reviewing.submissions.len(),
            rules: reviewing.rules.clone(),
            common_max_load: reviewing.common_max_load(),
            capacity: reviewing.loads().iter().map(|load| load.max.min(reviewing.submissions.len())).sum(),
            is_assigned: self.outcome().is_ok(),
            is_current: self.is_current(),
            unmatched: reviewing.unmatched_lines(),
            doubles: self.doubles().into_iter().collect(),
        }
    }

    pub(crate) fn constraint_report(&self) -> ConstraintReport {
        let marks = &self.reviewing.marks;
        let found =
            self.found_conflicts().into_iter().map(|(pair, conflict)| (pair, Some(conflict.to_string())));
        let reasons: BTreeMap<_, _> = found.chain(marks.forbidden.iter().map(|&pair| (pair, None))).collect();
        let line = |(pair @ (submission, reviewer), reason): (_, Option<String>)| ConflictLine {
            submission,
            reviewer,
            is_waived: reason.is_some() && marks.waived.contains(&pair),
            reason,
        };
        let conflicts: Vec<_> = reasons.into_iter().map(line).collect();
        let barred =
            conflicts.iter().filter(|line| !line.is_waived).map(|line| (line.submission, line.reviewer));
        let obstacle = check_counts(&self.constraints_with(barred).0).err();
        ConstraintReport {
            conflicts,
            forced: marks.forced.iter().copied().collect(),
            bids: marks
                .bids
                .iter()
                .map(|(&(submission, reviewer), &bid)| (submission, reviewer, bid))
                .collect(),
            coauthors_since: self.coauthors_since(),
            obstacle: obstacle.map(|error| error.to_string()),
        }
    }

    /// The last assignment, without reviewers and submissions that have been removed since.
    pub(crate) fn assignment_report(&self) -> Result<AssignmentReport> {
        let (reviewing, outcome) = (self.reviewing, self.outcome()?);
        let pairings = |submission, contains: &[(ReviewerId, Affinity)]| {
            let pairing = |&(reviewer, affinity): &(_, Affinity)| Pairing {
                submission,
                reviewer,
                affinity: affinity.value(),
                bid: reviewing.marks.bids.get(&(submission, reviewer)).copied(),
                is_forced: reviewing.marks.forced.contains(&(submission, reviewer)),
                is_forbidden: reviewing.marks.forbidden.contains(&(submission, reviewer)),
            };
            contains
                .iter()
                .filter(|member| reviewing.committee.contains_key(&member.0))
                .map(pairing)
                .collect()
        };
        let panels = outcome.panels.iter().filter(|(id, _)| reviewing.submissions.contains_key(id)).map(
            |(&submission, panel)| PanelLine {
                submission,
                reviewers: pairings(submission, &panel.reviewers),
                alternates: pairings(submission, &panel.alternates),
                best: panel.best.value(),
            },
        );
        let mut counts: BTreeMap<ReviewerId, usize> = BTreeMap::new();
        for (_, reviewer) in outcome.pairs().filter(|(id, _)| reviewing.submissions.contains_key(id)) {
            *counts.entry(reviewer).or_default() += 1;
        }
        let loads = reviewing.committee.keys().zip(reviewing.loads()).map(|(&reviewer, limits)| LoadLine {
            reviewer,
            load: counts.get(&reviewer).copied().unwrap_or(0),
            max: limits.max,
        });
        let expert_level = outcome.expert_level.value();
        Ok(AssignmentReport { panels: panels.collect(), loads: loads.collect(), expert_level })
    }

    pub(crate) fn pair_evidence(
        &self,
        submission: SubmissionId,
        reviewer: ReviewerId,
    ) -> Result<PairEvidence> {
        let (submission, reviewer) =
            (self.reviewing.submission(submission)?, self.reviewing.reviewer(reviewer)?);
        let profile: Vec<_> = self.profile_of(reviewer).collect();
        let texts: Vec<_> =
            profile.iter().map(|(_, paper)| text_of(paper)).chain(reviewer.keywords()).collect();
        let word_counts = &self.outcome()?.word_counts;
        let (words, nearest) = word_counts.explain(&text_of(submission), &texts, SHARED_WORDS);
        let papers = nearest.iter().filter_map(|&place| profile.get(place));
        // Given papers and keywords may be of a field whose terms the corpus lacks. Their words are shown.
        let in_corpus = |&place: &usize| match profile.get(place)?.0 {
            ProfilePaperId::Corpus(paper) => Some(paper),
            ProfilePaperId::Given(_) => None,
        };
        let shared = nearest.iter().map(in_corpus).collect::<Option<Vec<_>>>().map(|papers| {
            let terms = self.workspace.terms();
            terms.in_common(&subjects_of(terms, submission), &papers, SHARED_WORDS)
        });
        let terms: Vec<_> = shared.into_iter().flatten().map(|found| found.term).collect();
        Ok(PairEvidence {
            is_left_out: word_counts.is_forgotten(),
            words: if terms.is_empty() { words } else { terms },
            papers: papers.map(|&paper| reviewer.describe(paper)).collect(),
        })
    }
}
