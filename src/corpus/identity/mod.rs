//! Which names stand for the same person.
//!
//! An outside id decides where there is one. Otherwise names join only when they differ in case, accents,
//! punctuation or "Last, First" order. Everything further is for the user to decide.

mod edits;
mod register;
mod resolve;
mod spelling;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use self::edits::Edited;
pub(crate) use self::edits::{Change, Edit};
use self::register::{Register, Schemes};
use self::spelling::Spelling;
pub(crate) use self::spelling::fold;
use super::{AuthorId, Corpus, Name, PaperId, Ragged, Record};

/// The people of a corpus, and each paper's byline in terms of them.
#[derive(Default, Clone, Serialize, Deserialize)]
pub(super) struct Authorship {
    register: Register,
    /// Who each name of each record is, before any edit.
    mentions: Ragged<Option<AuthorId>>,
    edits: Vec<Edit>,
    edits_made: u32,
    #[serde(skip)]
    edited: OnceLock<Edited>,
}

impl Authorship {
    pub(super) fn update(&mut self, records: &[Record]) {
        self.mentions = resolve::resolve(&mut self.register, records);
        self.edited.take();
    }

    fn edited(&self) -> &Edited {
        self.edited.get_or_init(|| Edited::new(self))
    }
}

impl Corpus {
    /// Everyone who has a paper.
    pub(crate) fn authors(&self) -> impl Iterator<Item = AuthorId> {
        let papers = (0..).zip(self.authorship.edited().papers.rows());
        papers.filter(|(_, papers)| !papers.is_empty()).map(|(author, _)| AuthorId(author))
    }

    /// The name of anyone who ever had an id, also after a merge or a split.
    pub(crate) fn author_name(&self, author: AuthorId) -> &str {
        &self.authorship.register.names[author.0 as usize]
    }

    /// Who a name from outside is, by the rules that hold within the corpus.
    pub(crate) fn find_author(&self, name: &Name) -> Option<AuthorId> {
        let register = &self.authorship.register;
        let has_no_other_id = |person: &AuthorId| {
            let schemes = self.authorship.edited().schemes[person.0 as usize];
            !name.ids.iter().any(|id| schemes.overlap(Schemes::of(id)))
        };
        let by_spelling = || register.find_by_spelling(&name.written).filter(has_no_other_id);
        self.heir_of(register.find_by_id(name).or_else(by_spelling)?)
    }

    /// The author as they are known now: themselves, or whoever they were merged into.
    pub(crate) fn heir_of(&self, author: AuthorId) -> Option<AuthorId> {
        self.authorship.edited().heirs[author.0 as usize].filter(|&heir| self.papers_of(heir).len() > 0)
    }

    /// A paper's authors in order, without repeats.
    pub(crate) fn byline(&self, paper: PaperId) -> &[AuthorId] {
        &self.authorship.edited().bylines[paper.0 as usize]
    }

    /// A paper's names as its source wrote them, each with the person it stands for.
    pub(crate) fn signed_by(&self, paper: PaperId) -> impl Iterator<Item = (&Name, AuthorId)> {
        let people = &self.authorship.edited().mentions[self.authorship.mentions.span(paper.0 as usize)];
        self.record(paper).authors.iter().zip(people).filter_map(|(name, &person)| Some((name, person?)))
    }

    /// An author's papers, ascending.
    pub(crate) fn papers_of(&self, author: AuthorId) -> impl ExactSizeIterator<Item = PaperId> {
        self.authorship.edited().papers[author.0 as usize].iter().map(|&paper| PaperId(paper))
    }
}

/// The letters of a name with the given names first: equal for all names that join, and for a few more.
pub(crate) fn name_key(written: &str) -> String {
    Spelling::readings(written).next().map(|spelling| spelling.letters).unwrap_or_default()
}
