//! One member of the committee.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Corpus;
use crate::Record;
use crate::corpus::identity::Signature;
use crate::corpus::{AuthorId, PaperId};
use crate::stored::stored;

#[derive(Default, Clone, PartialEq)]
pub(crate) struct Reviewer {
    pub(super) name: String,
    pub(super) identity: Identity,
    pub(super) details: ReviewerDetails,
    /// Papers from outside the corpus.
    pub(super) given: Vec<Record>,
    pub(super) left_out: BTreeSet<ProfilePaperId>,
}
stored!(Reviewer {
    "name": name, "identity": identity, "details": details, "given": given, "left_out": left_out
});

/// Which author of the corpus a reviewer is.
#[derive(Default, Clone, PartialEq, Serialize, Deserialize)]
pub(super) enum Identity {
    /// Whoever has the name, now or once more papers are added.
    #[default]
    ByName,
    Author(Signature),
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

impl Identity {
    pub(super) fn of(corpus: &Corpus, author: AuthorId) -> Self {
        corpus.signatures(author).next().map_or(Self::ByName, Self::Author)
    }
}

impl ReviewerDetails {
    pub(super) fn update(&mut self, newer: Self) {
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

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) enum ProfilePaperId {
    Corpus(PaperId),
    Given(usize),
}

impl Reviewer {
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
