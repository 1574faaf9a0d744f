//! The papers that speak for a reviewer.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use serde::Serialize;
use tsify::Tsify;

use super::institutions::{Institution, InstitutionIndex};
use super::reviewer::{Identity, ProfilePaperId, Reviewer};
use super::{Conference, ReviewerId, Reviewing};
use crate::corpus::identity::fold;
use crate::corpus::{AuthorId, PaperId, Record};
use crate::error::{Result, ensure};
use crate::workspace::Workspace;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ProfilePaper {
    id: ProfilePaperId,
    title: String,
    pub(super) year: Option<i32>,
    is_left_out: bool,
}

impl Reviewer {
    pub(super) fn describe(&self, (id, record): (ProfilePaperId, &Record)) -> ProfilePaper {
        let title = record.label().to_owned();
        ProfilePaper { id, title, year: record.year, is_left_out: self.left_out.contains(&id) }
    }
}

impl Conference<'_> {
    pub(super) fn author_of(&self, reviewer: &Reviewer) -> Option<AuthorId> {
        let by_name = || self.bearer(reviewer);
        match &reviewer.identity {
            Identity::ByName => by_name(),
            Identity::Author(signature) => {
                self.corpus.signer(signature).and_then(|author| self.corpus.heir_of(author)).or_else(by_name)
            }
            Identity::Nobody => None,
        }
    }

    /// Of those who bear a reviewer's name, the one with most papers at their institution, or else the first.
    fn bearer(&self, reviewer: &Reviewer) -> Option<AuthorId> {
        let first = self.corpus.find_author(&reviewer.name.as_str().into())?;
        if reviewer.details.affiliation.is_empty() || self.corpus.namesakes(first).next().is_none() {
            return Some(first);
        }
        let mut stated = InstitutionIndex::default();
        Institution::all(&reviewer.details.affiliation)
            .for_each(|institution| stated.insert(&institution, ()));
        let is_there = |&paper: &PaperId| {
            let mut listed = self.corpus.record(paper).values("affiliations").filter_map(Institution::new);
            listed.any(|institution| !stated.find(&institution).is_empty())
        };
        let bearers = std::iter::once(first).chain(self.corpus.namesakes(first));
        bearers.min_by_key(|&author| Reverse(self.corpus.papers_of(author).filter(is_there).count()))
    }

    /// All of a reviewer's papers, those left out of the profile too.
    pub(super) fn papers_by<'a>(
        &'a self,
        reviewer: &'a Reviewer,
    ) -> impl Iterator<Item = (ProfilePaperId, &'a Record)> {
        let in_corpus = self.author_of(reviewer).into_iter().flat_map(|author| self.corpus.papers_of(author));
        let given =
            reviewer.given.iter().enumerate().map(|(place, record)| (ProfilePaperId::Given(place), record));
        in_corpus.map(|paper| (ProfilePaperId::Corpus(paper), self.corpus.record(paper))).chain(given)
    }

    pub(super) fn profile_of<'a>(
        &'a self,
        reviewer: &'a Reviewer,
    ) -> impl Iterator<Item = (ProfilePaperId, &'a Record)> {
        self.papers_by(reviewer).filter(|(paper, _)| !reviewer.left_out.contains(paper))
    }
}

impl Reviewing {
    /// Adds papers to one reviewer's profile, and not to the corpus. Gives the ids of the new ones.
    pub(crate) fn give_papers(
        &mut self,
        workspace: &Workspace,
        id: ReviewerId,
        mut papers: Vec<Record>,
    ) -> Result<Vec<String>> {
        let key = |paper: &Record| fold(if paper.title.is_empty() { &paper.text } else { &paper.title });
        let reviewer = self.reviewer(id)?;
        ensure!(
            papers.iter().any(|paper| !key(paper).is_empty()),
            TooLittleData,
            "None of the papers for {} has a title or a text.",
            reviewer.name
        );
        let mut known: BTreeSet<_> =
            self.view(workspace).papers_by(reviewer).map(|(_, paper)| key(paper)).collect();
        papers.retain(|paper| known.insert(key(paper)));
        let ids = papers.iter().map(|paper| paper.id.clone()).collect();
        self.reviewer_mut(id)?.given.extend(papers);
        Ok(ids)
    }
}
