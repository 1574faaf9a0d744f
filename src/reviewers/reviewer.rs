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
    /// The names, addresses and ids of entries that were merged into this one.
    pub(super) aliases: BTreeSet<String>,
}
stored!(Reviewer {
    "name": name, "identity": identity, "details": details, "given": given, "left_out": left_out, "aliases": aliases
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
    /// All that files may call them by.
    pub(super) fn keys(&self) -> impl Iterator<Item = &str> {
        let own = [&self.details.email, &self.details.member_id, &self.name];
        own.into_iter().chain(&self.aliases).map(String::as_str).filter(|key| !key.is_empty())
    }

    pub(super) fn emails(&self) -> impl Iterator<Item = &str> {
        self.keys().filter(|key| key.contains('@'))
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.keys().filter(|key| !key.contains('@') && key.contains(char::is_alphabetic))
    }

    /// Takes newer details. An address that they replace goes on counting for conflicts.
    pub(super) fn update(&mut self, name: &str, details: ReviewerDetails) {
        let known: Vec<_> = self.emails().chain([name]).map(str::to_owned).collect();
        self.details.update(details);
        self.remember(known);
    }

    /// Takes what another entry for the same person adds to this one.
    pub(super) fn absorb(&mut self, mut other: Self) {
        let known: Vec<_> = other.keys().map(str::to_owned).collect();
        let mut affiliations = vec![self.details.affiliation.clone(), other.details.affiliation.clone()];
        affiliations.retain(|affiliation| !affiliation.is_empty());
        affiliations.dedup();
        other.details.update(std::mem::take(&mut self.details));
        self.details = ReviewerDetails { affiliation: affiliations.join("; "), ..other.details };
        self.given.append(&mut other.given);
        if !matches!(self.identity, Identity::Author(_)) && other.identity != Identity::Nobody {
            self.identity = other.identity;
        }
        self.remember(known);
    }

    fn remember(&mut self, mut keys: Vec<String>) {
        keys.retain(|key| self.keys().all(|own| own != key));
        self.aliases.extend(keys);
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
