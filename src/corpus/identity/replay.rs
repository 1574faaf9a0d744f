//! The bylines that follow from the names as read and the user's decisions about them.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::labels::Labels;
use super::may_be_one_person;
use super::name_key;
use super::register::Schemes;
use crate::corpus::{AuthorId, Corpus, Name, PaperId, Ragged};

/// A name on a paper. It is found again after the byline is corrected or its file is read anew.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Signature {
    pub(crate) paper: PaperId,
    pub(crate) position: u32,
    pub(crate) name: String,
}

/// A decision about who is who.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Change {
    /// All papers of these signers, also those added later, go to the target.
    Merge(Vec<Signature>, Target),
    /// These signatures alone go to the target.
    Move(Vec<Signature>, Target),
    /// These signers are two people.
    Apart([Signature; 2]),
    /// This signer's papers are all one person's.
    Confirm(Signature),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Target {
    Signer(Signature),
    /// Someone whom the user has named.
    Named(String),
    Nobody,
}

impl Change {
    fn signatures(&self) -> impl Iterator<Item = &Signature> {
        let (own, target) = match self {
            Self::Merge(own, target) | Self::Move(own, target) => (&own[..], Some(target)),
            Self::Apart(pair) => (&pair[..], None),
            Self::Confirm(one) => (std::slice::from_ref(one), None),
        };
        own.iter().chain(if let Some(Target::Signer(signer)) = target { Some(signer) } else { None })
    }
}

/// The bylines after all changes.
#[derive(Default, Clone)]
pub(super) struct Edited {
    pub(super) bylines: Ragged<AuthorId>,
    pub(super) papers: Ragged<u32>,
    /// How many texts those are, for each person.
    pub(super) text_counts: Vec<u32>,
    /// Who each name of each paper is, end to end.
    pub(super) mentions: Vec<Option<AuthorId>>,
    /// Where each id's papers went: to itself, into a merge, or nowhere.
    pub(super) heirs: Vec<Option<AuthorId>>,
    pub(super) schemes: Vec<Schemes>,
    /// The pairs that the user has called two people, the lower id first.
    pub(super) apart: BTreeSet<[AuthorId; 2]>,
    pub(super) confirmed: BTreeSet<AuthorId>,
    /// The people, as they were before any change, whom a change is about. A new grouping keeps them as they are.
    pub(super) decided: BTreeSet<AuthorId>,
}

impl Corpus {
    pub(in crate::corpus) fn apply_changes(&mut self, changes: &[&Change], is_grouped: bool) {
        for change in changes {
            if let Change::Merge(_, Target::Named(name)) | Change::Move(_, Target::Named(name)) = change
                && self.authorship.register.find_by_spelling(name).is_none()
            {
                self.authorship.register.add_bearer(name);
            }
        }
        let heirs = self.apply_grouping(is_grouped);
        let register = &self.authorship.register;
        let people = register.names.len();
        let mentions = self.authorship.mentions.items().to_vec();
        self.authorship.edited = Edited { mentions, heirs, schemes: register.schemes(), ..Edited::default() };
        let signatures = changes.iter().flat_map(|change| change.signatures());
        self.authorship.edited.decided = signatures.filter_map(|signature| self.at(signature)).collect();
        self.move_signatures(changes);

        let (mut last_paper, mut bylines) = (vec![usize::MAX; people], Ragged::default());
        for paper in 0..self.authorship.mentions.len() {
            let is_new =
                |person: &AuthorId| std::mem::replace(&mut last_paper[person.0 as usize], paper) != paper;
            let mentions = &self.authorship.edited.mentions[self.authorship.mentions.span(paper)];
            bylines.push(mentions.iter().flatten().copied().filter(is_new));
        }
        let rows: Ragged<u32> = bylines.rows().map(|byline| byline.iter().map(|person| person.0)).collect();
        let heirs = (0..people as u32).map(|person| self.last_heir(AuthorId(person))).collect();
        let apart = changes.iter().filter_map(|change| {
            let Change::Apart([one, other]) = change else { return None };
            let (one, other) = (self.signer(one)?, self.signer(other)?);
            Some([one.min(other), one.max(other)])
        });
        let confirmed = changes.iter().filter_map(|change| match change {
            Change::Confirm(signature) => self.at(signature),
            _ => None,
        });
        let (apart, confirmed, edited) = (apart.collect(), confirmed.collect(), &mut self.authorship.edited);
        (edited.papers, edited.bylines, edited.heirs) = (rows.transposed(people), bylines, heirs);
        (edited.apart, edited.confirmed) = (apart, confirmed);
        let count = |person| self.count_texts(self.papers_of(AuthorId(person))) as u32;
        self.authorship.edited.text_counts = (0..people as u32).map(count).collect();
        self.authorship.labels = Labels::new(&self.authorship.register, &self.authorship.edited.papers);
    }

    fn move_signatures(&mut self, changes: &[&Change]) {
        let mut held =
            vec![BTreeSet::new(); if changes.is_empty() { 0 } else { self.authorship.register.names.len() }];
        for (place, person) in
            self.authorship.edited.mentions.iter().enumerate().filter(|_| !changes.is_empty())
        {
            person.inspect(|person| _ = held[person.0 as usize].insert(place));
        }
        for change in changes {
            let (places, target): (BTreeSet<_>, _) = match change {
                Change::Merge(signatures, target) => {
                    let mut people: BTreeSet<_> = signatures.iter().filter_map(|one| self.at(one)).collect();
                    people.extend(
                        signatures.first().filter(|_| people.is_empty()).and_then(|one| self.signer(one)),
                    );
                    (people.iter().flat_map(|person| &held[person.0 as usize]).copied().collect(), target)
                }
                Change::Move(signatures, target) => {
                    (signatures.iter().flat_map(|one| self.places(one)).collect(), target)
                }
                Change::Apart(_) | Change::Confirm(_) => continue,
            };
            let into = match target {
                Target::Signer(signature) => self.signer(signature),
                Target::Named(name) => self.authorship.register.find_by_spelling(name),
                Target::Nobody => None,
            };
            // The papers of the person meant may all have been removed.
            if into.is_none() && *target != Target::Nobody {
                continue;
            }
            let Edited { mentions, heirs, .. } = &mut self.authorship.edited;
            for place in places {
                let from = std::mem::replace(&mut mentions[place], into);
                if let Some(AuthorId(from)) = from
                    && held[from as usize].remove(&place)
                    && held[from as usize].is_empty()
                {
                    heirs[from as usize] = into;
                }
                if let Some(person) = into {
                    held[person.0 as usize].insert(place);
                    heirs[person.0 as usize] = into;
                }
            }
        }
    }

    fn last_heir(&self, mut person: AuthorId) -> Option<AuthorId> {
        loop {
            match self.authorship.edited.heirs[person.0 as usize] {
                Some(heir) if heir != person => person = heir,
                last => return last,
            }
        }
    }

    /// Who a signature stands for or, if its paper is gone, who bears its name.
    pub(crate) fn signer(&self, signature: &Signature) -> Option<AuthorId> {
        self.at(signature)
            .or_else(|| self.last_heir(self.authorship.register.find_by_spelling(&signature.name)?))
    }

    /// Who a signature stands for, if its paper still has it.
    pub(crate) fn at(&self, signature: &Signature) -> Option<AuthorId> {
        self.authorship.edited.mentions[self.places(signature).next()?]
    }

    /// Where a signature is among the mentions: once for each passage of its text.
    fn places(&self, Signature { paper, position, name }: &Signature) -> impl Iterator<Item = usize> {
        self.papers.now(&self.archive, *paper).into_iter().filter_map(move |paper| {
            let (names, position) = (&self.record(paper).authors, *position as usize);
            let in_place =
                |fits: &dyn Fn(&Name) -> bool| names.get(position).is_some_and(fits).then_some(position);
            let found = in_place(&|other| other.written == *name)
                .or_else(|| names.iter().position(|other| name_key(&other.written) == name_key(name)))
                .or_else(|| in_place(&|other| may_be_one_person(other, &name.as_str().into())));
            Some(self.authorship.mentions.span(paper.0 as usize).start + found?)
        })
    }
}
