//! From what the user says about people to changes that refer to signatures alone.

use rustc_hash::FxHashMap;

use super::{Change, Signature, Target, without_number};
use crate::corpus::{AuthorId, Corpus, Correction, Name, PaperEdit, PaperId};
use crate::error::{Result, ensure};
use crate::prose::listed;

impl Corpus {
    /// An author's signatures, paper by paper.
    pub(crate) fn signatures(&self, author: AuthorId) -> impl Iterator<Item = Signature> {
        self.papers_of(author).flat_map(move |paper| {
            let names = (0..).zip(&self.record(paper).authors).zip(self.signers(paper));
            let own = names.filter(move |&(_, &person)| person == Some(author));
            own.map(move |((position, name), _)| Signature { paper, position, name: name.written.clone() })
        })
    }

    /// How an edit refers to an author.
    pub(crate) fn target(&self, author: AuthorId) -> Target {
        let named = || Target::Named(self.author_name(author).to_owned());
        self.signatures(author).next().map_or_else(named, Target::Signer)
    }

    /// Gives all papers of an author to the target.
    pub(crate) fn merge(&self, from: AuthorId, into: Target) -> Change {
        let signatures = self.signatures(from).collect();
        // Were the split undone that made this person, the rest of the name's papers must not follow.
        let mut as_read = self.papers_of(from).flat_map(|paper| &self.authorship.mentions[paper.0 as usize]);
        if as_read.any(|&person| person == Some(from)) {
            Change::Merge(signatures, into)
        } else {
            Change::Move(signatures, into)
        }
    }

    /// Merges each author into their target. Chains are followed, circles are broken, and the first word on an
    /// author counts.
    pub(crate) fn merge_all(&self, pairs: impl IntoIterator<Item = (AuthorId, Target)>) -> Vec<Change> {
        let person = |target: &Target| {
            if let Target::Signer(signature) = target { self.signer(signature) } else { None }
        };
        let (mut replaced, mut changes) = (FxHashMap::<_, Target>::default(), Vec::new());
        for (from, mut into) in pairs {
            while let Some(next) = person(&into).and_then(|author| replaced.get(&author)) {
                into = next.clone();
            }
            if person(&into) != Some(from) && !replaced.contains_key(&from) {
                changes.push(self.merge(from, into.clone()));
                replaced.insert(from, into);
            }
        }
        changes
    }

    /// Gives some papers to a new person, who is called as the old one with a number. Also says what it does.
    pub(crate) fn split(&self, author: AuthorId, papers: &[PaperId]) -> Result<(String, Change)> {
        let name = self.author_name(author);
        let are_own = papers.iter().all(|&paper| self.byline(paper).contains(&author));
        ensure!(are_own, OutOfDate, "Some of these papers are not by “{name}” any more.");
        let texts: Vec<_> = papers.iter().map(|&paper| self.whole(paper)).collect();
        let leaves_some = self.papers_of(author).any(|paper| !texts.contains(&self.whole(paper)));
        ensure!(
            leaves_some && !papers.is_empty(),
            InvalidArgument,
            "To split “{name}”, choose some of the papers, but not all."
        );
        let is_free = |name: &String| {
            let bearer = self.labelled(name);
            bearer.is_none_or(|person| self.papers_of(person).len() == 0 && self.heir_of(person).is_none())
        };
        let new = (2..)
            .map(|number| format!("{} ({number})", without_number(name)))
            .find(is_free)
            .expect("the numbers do not run out");
        let told = format!("Moved {} of the papers of “{name}” to “{new}”.", papers.len());
        let moved = self.signatures(author).filter(|signature| papers.contains(&signature.paper));
        Ok((told, Change::Move(moved.collect(), Target::Named(new))))
    }

    pub(crate) fn apart(&self, pair: [AuthorId; 2]) -> Option<Change> {
        let [one, other] = pair.map(|author| self.signatures(author).next());
        Some(Change::Apart([one?, other?]))
    }

    /// Whether the user has called these two people.
    pub(crate) fn are_apart(&self, one: AuthorId, other: AuthorId) -> bool {
        self.authorship.edited.apart.contains(&[one.min(other), one.max(other)])
    }

    /// Whether the user or their outside ids say that two authors are two people.
    pub(crate) fn are_surely_two(&self, one: AuthorId, other: AuthorId) -> bool {
        let schemes = &self.authorship.edited.schemes;
        self.are_apart(one, other) || schemes[one.0 as usize].overlap(schemes[other.0 as usize])
    }

    /// Whether the user has called all of an author's papers one person's.
    pub(crate) fn is_confirmed(&self, author: AuthorId) -> bool {
        self.authorship.edited.confirmed.contains(&author)
    }

    /// Gives a paper the byline of these names, as lists show them. Those who stay keep their spelling and ids.
    pub(crate) fn rewrite_byline<'a>(
        &self,
        paper: PaperId,
        names: impl IntoIterator<Item = &'a str>,
    ) -> PaperEdit {
        let mut signed: Vec<_> = self.signed_by(paper).collect();
        let name = |written: &str| match signed
            .iter()
            .position(|&(_, author)| self.author_name(author) == written)
        {
            Some(place) => signed.remove(place).0.clone(),
            None => {
                let ids = |author| self.authorship.register.ids_by_person().remove(&author);
                Name {
                    written: written.to_owned(),
                    ids: self.find_author(&written.into()).and_then(ids).unwrap_or_default(),
                }
            }
        };
        let names = names.into_iter().map(str::trim).filter(|name| !name.is_empty());
        PaperEdit::Correct(self.whole(paper), Correction::Byline(names.map(name).collect()))
    }

    /// Takes authors off a byline and puts names on it. Also says what it does.
    pub(crate) fn correct_byline(
        &self,
        paper: PaperId,
        wrong: &[AuthorId],
        missing: &[&str],
    ) -> (String, PaperEdit) {
        let known = |&name: &&str| self.find_author(&name.into()).map(|author| self.author_name(author));
        let missing: Vec<_> = missing.iter().map(|name| known(name).unwrap_or(name)).collect();
        let staying = self.byline(paper).iter().filter(|author| !wrong.contains(author));
        let edit = self.rewrite_byline(
            paper,
            staying.map(|&author| self.author_name(author)).chain(missing.iter().copied()),
        );
        let wrong: Vec<_> = wrong.iter().map(|&author| self.author_name(author)).collect();
        let told =
            [("removed", wrong), ("added", missing)].into_iter().filter(|(_, names)| !names.is_empty());
        let told: Vec<_> =
            told.map(|(verb, names)| format!("{verb} {}", listed(names.iter().copied()))).collect();
        (format!("On “{}”, {}.", self.record(paper).label(), told.join(", and ")), edit)
    }
}
