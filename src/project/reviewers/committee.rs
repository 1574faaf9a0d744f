//! Who reviews, and how much.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::profiles::ProfilePaperId;
use super::{ReviewerId, Reviewing, roster};
use crate::assign::Load;
use crate::corpus::identity::name_key;
use crate::corpus::{AuthorId, Record};
use crate::error::Result;
use crate::project::Project;
use crate::project::profile::AuthorLine;
use crate::prose::counted;

#[derive(Default, Clone, Serialize, Deserialize)]
pub(super) struct Reviewer {
    pub(super) name: String,
    pub(super) identity: Identity,
    pub(super) details: ReviewerDetails,
    /// Papers from outside the corpus.
    pub(super) given: Vec<Record>,
    pub(super) left_out: BTreeSet<ProfilePaperId>,
}

/// Which author of the corpus a reviewer is.
#[derive(Default, Clone, Copy, Serialize, Deserialize)]
pub(super) enum Identity {
    /// Whoever has the name, now or once more papers are added.
    #[default]
    ByName,
    Author(AuthorId),
    Nobody,
}

#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ReviewerDetails {
    pub(super) email: String,
    /// Their id in the conference system.
    pub(super) member_id: String,
    pub(super) affiliation: String,
    /// These count as one more paper.
    pub(super) keywords: String,
    pub(super) min_load: Option<usize>,
    pub(super) max_load: Option<usize>,
}

#[derive(Serialize, Tsify)]
pub(crate) struct ReviewerLine {
    id: ReviewerId,
    name: String,
    author: Option<AuthorLine>,
    details: ReviewerDetails,
    /// How many count towards the profile.
    papers: usize,
}

impl ReviewerDetails {
    fn update(&mut self, newer: Self) {
        let texts = [&mut self.email, &mut self.member_id, &mut self.affiliation, &mut self.keywords];
        for (own, text) in
            texts.into_iter().zip([newer.email, newer.member_id, newer.affiliation, newer.keywords])
        {
            if !text.is_empty() {
                *own = text;
            }
        }
        self.min_load = newer.min_load.or(self.min_load);
        self.max_load = newer.max_load.or(self.max_load);
    }
}

impl Reviewing {
    pub(super) fn enrol(&mut self, reviewer: Reviewer) -> ReviewerId {
        let id = ReviewerId(self.new_id());
        self.committee.insert(id, reviewer);
        self.note_text_edit();
        id
    }

    /// The reviewers' names. Namesakes all get a number, so that a file's bare name is taken for neither.
    pub(super) fn labels(&self) -> Vec<String> {
        let mut bearers: BTreeMap<&str, Vec<ReviewerId>> = BTreeMap::new();
        self.committee.iter().for_each(|(&id, one)| bearers.entry(&one.name).or_default().push(id));
        let label = |(id, Reviewer { name, .. }): (&ReviewerId, &Reviewer)| match &bearers[name.as_str()][..]
        {
            [_] => name.clone(),
            ids => format!("{name} ({})", ids.partition_point(|other| other <= id)),
        };
        self.committee.iter().map(label).collect()
    }

    /// The maximum load of those who have none of their own.
    pub(super) fn common_max_load(&self) -> usize {
        self.rules.max_load.unwrap_or_else(|| {
            let personal: Vec<_> = self.committee.values().filter_map(|one| one.details.max_load).collect();
            let taken: usize = personal.iter().map(|&max| max.min(self.submissions.len())).sum();
            let left = (self.submissions.len() * self.rules.per_paper).saturating_sub(taken);
            (left.div_ceil((self.committee.len() - personal.len()).max(1)) + 1).max(self.rules.min_load)
        })
    }

    pub(super) fn loads(&self) -> Vec<Load> {
        let common = Load { min: self.rules.min_load, max: self.common_max_load() };
        self.committee.values().map(|one| common.with(one.details.min_load, one.details.max_load)).collect()
    }
}

impl Project {
    /// Puts those of the authors on the committee who are not there yet.
    pub(super) fn add_authors(&mut self, authors: Vec<AuthorId>) {
        let present: BTreeSet<_> =
            self.reviewing.committee.values().filter_map(|one| self.author_of(one)).collect();
        for &author in BTreeSet::from_iter(authors).difference(&present) {
            let name = self.corpus.author_name(author).to_owned();
            self.reviewing.enrol(Reviewer {
                name,
                identity: Identity::Author(author),
                ..Reviewer::default()
            });
        }
    }

    /// Adds the people of a file, or of a pasted list if there is no file name. Says so if some were listed already.
    pub(crate) fn add_reviewers(
        &mut self,
        file_name: Option<&str>,
        contents: &[u8],
    ) -> Result<Option<String>> {
        let listed =
            roster::read(file_name, contents, &|name| self.corpus.find_author(&name.into()).is_some())?;
        let (reviewing, listed_count) = (&mut self.reviewing, listed.len());
        let count_before = reviewing.committee.len();
        let mut by_name: BTreeMap<String, Vec<ReviewerId>> = BTreeMap::new();
        for (&id, reviewer) in &reviewing.committee {
            by_name.entry(name_key(&reviewer.name)).or_default().push(id);
        }
        let addresses = reviewing.committee.iter().map(|(&id, one)| (one.details.email.to_lowercase(), id));
        let mut by_email: BTreeMap<_, _> = addresses.collect();
        for (name, details) in listed {
            let (namesakes, email) =
                (by_name.entry(name_key(&name)).or_default(), details.email.to_lowercase());
            let by_address = by_email.get(&email).filter(|_| !email.is_empty());
            let may_be_same =
                |id: &&ReviewerId| email.is_empty() || reviewing.committee[id].details.email.is_empty();
            let known = by_address.or_else(|| namesakes.iter().find(may_be_same)).copied();
            let id = known.unwrap_or_else(|| reviewing.enrol(Reviewer { name, ..Reviewer::default() }));
            reviewing.reviewer_mut(id)?.details.update(details);
            namesakes.push(id);
            by_email.insert(email, id);
        }
        reviewing.note_text_edit();
        let added = reviewing.committee.len() - count_before;
        let known = listed_count - added;
        Ok((known > 0)
            .then(|| format!("Added {}, and updated {known} already listed.", counted(added, "reviewer"))))
    }

    pub(super) fn reviewer_line(&self, id: ReviewerId, reviewer: &Reviewer, name: String) -> ReviewerLine {
        let author = self.author_of(reviewer).map(|author| self.author_line(author));
        ReviewerLine {
            id,
            name,
            author,
            details: reviewer.details.clone(),
            papers: self.profile_of(reviewer).count(),
        }
    }

    pub(crate) fn committee(&self) -> impl Iterator<Item = ReviewerLine> {
        let reviewers = self.reviewing.committee.iter().zip(self.reviewing.labels());
        reviewers.map(|((&id, reviewer), label)| self.reviewer_line(id, reviewer, label))
    }
}
