//! Who reviews, and how much.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use tsify::Tsify;

use super::assign::Load;
use super::profiles::ProfilePaper;
use super::reviewer::{Identity, Reviewer, ReviewerDetails};
use super::workplaces::Workplaces;
use super::{Conference, ReviewerId, Reviewing, roster};
use crate::corpus::identity::name_key;
use crate::corpus::{AuthorId, AuthorLine};
use crate::error::Result;
use crate::prose::counted;
use crate::workspace::Workspace;

#[derive(Serialize, Tsify)]
pub(crate) struct ReviewerLine {
    id: ReviewerId,
    name: String,
    author: Option<AuthorLine>,
    /// The others who bear the name, as long as nobody has said which of them is meant.
    namesakes: Vec<AuthorLine>,
    details: ReviewerDetails,
    /// How many count towards the profile.
    papers: usize,
}

#[derive(Serialize, Tsify)]
pub(crate) struct ReviewerProfile {
    reviewer: ReviewerLine,
    /// Those that are checked for conflicts.
    institutions: Vec<String>,
    /// Newest first.
    papers: Vec<ProfilePaper>,
}

impl Reviewing {
    /// Puts those of the authors on the committee who are not there yet.
    pub(super) fn add_authors(&mut self, workspace: &Workspace, authors: Vec<AuthorId>) {
        let present: BTreeSet<_> =
            self.committee.values().filter_map(|one| self.view(workspace).author_of(one)).collect();
        for &author in BTreeSet::from_iter(authors).difference(&present) {
            let name = workspace.corpus().author_name(author).to_owned();
            self.enrol(Reviewer {
                name,
                identity: Identity::of(workspace.corpus(), author),
                ..Reviewer::default()
            });
        }
    }

    /// Adds the people of a file, or of a pasted list if there is no file name. Says so if some were listed already.
    pub(crate) fn add_reviewers(
        &mut self,
        workspace: &Workspace,
        file_name: Option<&str>,
        contents: &[u8],
    ) -> Result<Option<String>> {
        let listed = roster::read(file_name, contents, &|name| {
            workspace.corpus().find_author(&name.into()).is_some()
        })?;
        let listed_count = listed.len();
        let count_before = self.committee.len();
        let mut by_name: BTreeMap<String, Vec<ReviewerId>> = BTreeMap::new();
        for (&id, reviewer) in &self.committee {
            by_name.entry(name_key(&reviewer.name)).or_default().push(id);
        }
        let addresses = self
            .committee
            .iter()
            .flat_map(|(&id, one)| one.emails().map(move |email| (email.to_lowercase(), id)));
        let mut by_email: BTreeMap<_, _> = addresses.collect();
        for (name, details) in listed {
            let (namesakes, email) =
                (by_name.entry(name_key(&name)).or_default(), details.email.to_lowercase());
            let by_address = by_email.get(&email).filter(|_| !email.is_empty());
            let may_be_same = |id: &&ReviewerId| {
                let own = &self.committee[id].details;
                email.is_empty()
                    || own.email.is_empty()
                    || !own.member_id.is_empty() && own.member_id == details.member_id
            };
            let known = by_address.or_else(|| namesakes.iter().find(may_be_same)).copied();
            let id =
                known.unwrap_or_else(|| self.enrol(Reviewer { name: name.clone(), ..Reviewer::default() }));
            self.reviewer_mut(id)?.update(&name, details);
            namesakes.push(id);
            by_email.insert(email, id);
        }
        let added = self.committee.len() - count_before;
        let known = listed_count - added;
        Ok((known > 0)
            .then(|| format!("Added {}, and updated {known} already listed.", counted(added, "reviewer"))))
    }

    /// Says which author a reviewer is. Someone who is that author already is the same person.
    pub(super) fn identify(
        &mut self,
        workspace: &Workspace,
        id: ReviewerId,
        author: Option<AuthorId>,
    ) -> Result<()> {
        let conference = self.view(workspace);
        let is_same =
            |&(&other, one): &(_, _)| other != id && author.is_some() && conference.author_of(one) == author;
        let earlier = self.committee.iter().find(is_same).map(|(&other, _)| other);
        self.reviewer_mut(id)?.identity =
            author.map_or(Identity::Nobody, |author| Identity::of(workspace.corpus(), author));
        earlier.map_or(Ok(()), |earlier| self.merge_reviewers(earlier, id))
    }

    pub(super) fn enrol(&mut self, reviewer: Reviewer) -> ReviewerId {
        let id = ReviewerId(self.new_id());
        self.committee.insert(id, reviewer);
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

impl Conference<'_> {
    pub(super) fn reviewer_line(&self, id: ReviewerId, reviewer: &Reviewer, name: String) -> ReviewerLine {
        let author = self.author_of(reviewer).map(|author| self.corpus.author_line(author));
        let unsettled = self.author_of(reviewer).filter(|_| reviewer.identity == Identity::ByName);
        let namesakes = unsettled.into_iter().flat_map(|author| self.corpus.namesakes(author));
        ReviewerLine {
            id,
            name,
            author,
            namesakes: namesakes.map(|other| self.corpus.author_line(other)).collect(),
            details: reviewer.details.clone(),
            papers: self.profile_of(reviewer).count(),
        }
    }

    pub(crate) fn committee(&self) -> impl Iterator<Item = ReviewerLine> {
        let reviewers = self.reviewing.committee.iter().zip(self.reviewing.labels());
        reviewers.map(|((&id, reviewer), label)| self.reviewer_line(id, reviewer, label))
    }
}

impl Conference<'_> {
    pub(crate) fn reviewer_profile(&self, id: ReviewerId) -> Result<ReviewerProfile> {
        let reviewer = self.reviewing.reviewer(id)?;
        let mut papers: Vec<_> = self.papers_by(reviewer).map(|paper| reviewer.describe(paper)).collect();
        papers.sort_by_key(|paper| Reverse(paper.year));
        let records = self.papers_by(reviewer).map(|(_, paper)| paper).collect();
        let institutions = Workplaces::default().of(&reviewer.details.affiliation, records);
        Ok(ReviewerProfile {
            reviewer: self.reviewer_line(id, reviewer, reviewer.name.clone()),
            institutions: institutions.iter().map(|institution| institution.name.to_owned()).collect(),
            papers,
        })
    }
}
