//! Which names stand for the same person.
//!
//! An outside id decides where there is one. Otherwise names join only when they differ in case, accents,
//! punctuation or "Last, First" order. Everything further is for the user to decide.

mod edits;
mod register;
mod replay;
mod resolve;
mod spelling;
#[cfg(test)]
mod tests;
mod thesaurus;
mod variants;

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

pub(crate) use self::edits::{Change, Edit};
use self::register::{Register, Schemes};
use self::replay::Edited;
pub(crate) use self::spelling::fold;
use self::spelling::{Spelling, Words};
pub(crate) use self::variants::{Candidate, Roster, VariantKind};
use super::{AuthorId, Corpus, Name, PaperId, Ragged, Record};
use crate::stored::stored;

/// The people of a corpus, and each paper's byline in terms of them.
#[derive(Default, Clone)]
pub(super) struct Authorship {
    register: Register,
    /// Who each name of each record is, before any edit.
    mentions: Ragged<Option<AuthorId>>,
    edits: Vec<Edit>,
    edits_made: u32,
    edited: OnceLock<Edited>,
}
stored!(Authorship {
    "register": register, "mentions": mentions, "edits": edits, "edits_made": edits_made, ..edited
});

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

    /// The records with the user's edits written into their bylines. Other names stay as they were written.
    pub(crate) fn corrected_records(&self) -> impl Iterator<Item = Record> {
        let Authorship { register, mentions, .. } = &self.authorship;
        let mut ids: FxHashMap<AuthorId, Vec<String>> = FxHashMap::default();
        for (id, &person) in &register.outside_ids {
            ids.entry(register.current(person)).or_default().push(id.clone());
        }
        self.papers().map(move |paper| {
            let record = self.record(paper);
            let as_read = mentions[paper.0 as usize].iter().zip(&record.authors).rev();
            let as_read: FxHashMap<_, _> = as_read.collect();
            let name = |&author: &AuthorId| match as_read.get(&Some(author)) {
                Some(&name) => name.clone(),
                None => Name {
                    written: self.author_name(author).to_owned(),
                    ids: ids.get(&author).cloned().unwrap_or_default(),
                },
            };
            Record { authors: self.byline(paper).iter().map(name).collect(), ..record.clone() }
        })
    }

    /// An author's papers, ascending.
    pub(crate) fn papers_of(&self, author: AuthorId) -> impl ExactSizeIterator<Item = PaperId> {
        self.authorship.edited().papers[author.0 as usize].iter().map(|&paper| PaperId(paper))
    }
}

/// The folded words of a name, parted at hyphens and between initials. The surname's last word comes last.
pub(crate) fn name_parts(written: &str) -> Vec<String> {
    Words::parts(written)
}

/// The letters of a name with the given names first: equal for all names that join, and for a few more.
pub(crate) fn name_key(written: &str) -> String {
    Spelling::readings(written).next().map(|spelling| spelling.letters).unwrap_or_default()
}
