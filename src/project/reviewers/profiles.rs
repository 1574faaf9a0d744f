//! The papers that speak for a reviewer.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::ReviewerId;
use super::committee::{Identity, Reviewer, ReviewerLine};
use super::conflicts::institutions_of;
use crate::corpus::identity::fold;
use crate::corpus::{AuthorId, PaperId, Record};
use crate::error::{Result, ensure};
use crate::project::Project;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) enum ProfilePaperId {
    Corpus(PaperId),
    Given(usize),
}

#[derive(Serialize, Tsify)]
pub(crate) struct ReviewerProfile {
    reviewer: ReviewerLine,
    /// Those that are checked for conflicts.
    institutions: Vec<String>,
    /// Newest first.
    papers: Vec<ProfilePaper>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ProfilePaper {
    id: ProfilePaperId,
    title: String,
    year: Option<i32>,
    is_left_out: bool,
}

impl Reviewer {
    pub(super) fn describe(&self, (id, record): (ProfilePaperId, &Record)) -> ProfilePaper {
        let title = if record.title.is_empty() { &record.id } else { &record.title }.clone();
        ProfilePaper { id, title, year: record.year, is_left_out: self.left_out.contains(&id) }
    }

    pub(super) fn retain_given(&mut self, stays: impl Fn(&Record) -> bool) {
        // Papers only move down, to places whose marks have been taken off already.
        for (place, paper) in std::mem::take(&mut self.given).into_iter().enumerate() {
            let is_left_out = self.left_out.remove(&ProfilePaperId::Given(place));
            if stays(&paper) {
                self.left_out.extend(is_left_out.then_some(ProfilePaperId::Given(self.given.len())));
                self.given.push(paper);
            }
        }
    }

    /// The keywords as one more paper, if there are any.
    pub(super) fn keywords(&self) -> Option<Record> {
        let keywords = self.details.keywords.trim();
        (!keywords.is_empty()).then(|| Record { title: keywords.to_owned(), ..Record::default() })
    }
}

impl Project {
    pub(super) fn author_of(&self, reviewer: &Reviewer) -> Option<AuthorId> {
        let by_name = || self.corpus.find_author(&reviewer.name.as_str().into());
        match reviewer.identity {
            Identity::ByName => by_name(),
            Identity::Author(author) => self.corpus.heir_of(author).or_else(by_name),
            Identity::Nobody => None,
        }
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

    /// Adds papers to one reviewer's profile, and not to the corpus. Gives the ids of the new ones.
    pub(crate) fn give_papers(&mut self, id: ReviewerId, mut papers: Vec<Record>) -> Result<Vec<String>> {
        let key = |paper: &Record| fold(if paper.title.is_empty() { &paper.text } else { &paper.title });
        let reviewer = self.reviewing.reviewer(id)?;
        ensure!(
            papers.iter().any(|paper| !key(paper).is_empty()),
            "None of the papers for {} has a title or a text.",
            reviewer.name
        );
        let mut known: BTreeSet<_> = self.papers_by(reviewer).map(|(_, paper)| key(paper)).collect();
        papers.retain(|paper| known.insert(key(paper)));
        let ids = papers.iter().map(|paper| paper.id.clone()).collect();
        self.reviewing.reviewer_mut(id)?.given.extend(papers);
        self.reviewing.note_text_edit();
        Ok(ids)
    }

    pub(crate) fn reviewer_profile(&self, id: ReviewerId) -> Result<ReviewerProfile> {
        let reviewer = self.reviewing.reviewer(id)?;
        let mut papers: Vec<_> = self.papers_by(reviewer).map(|paper| reviewer.describe(paper)).collect();
        papers.sort_by_key(|paper| Reverse(paper.year));
        let institutions =
            institutions_of(reviewer, self.papers_by(reviewer).map(|(_, paper)| paper).collect());
        Ok(ReviewerProfile {
            reviewer: self.reviewer_line(id, reviewer, reviewer.name.clone()),
            institutions: institutions.iter().map(|institution| institution.name.to_owned()).collect(),
            papers,
        })
    }
}
