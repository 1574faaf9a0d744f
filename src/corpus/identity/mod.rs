//! Which names stand for the same person.
//!
//! An outside id decides where there is one. Otherwise names join only when they differ in case, accents,
//! punctuation or "Last, First" order. Everything further is for the user to decide.

mod abbreviation;
mod edits;
#[allow(dead_code, reason = "its users follow")]
mod name_lists;
#[allow(dead_code, reason = "its users follow")]
mod person_name;
mod register;
mod replay;
mod resolve;
mod spelling;
#[cfg(test)]
mod tests;
mod thesaurus;
mod variants;

use rustc_hash::FxHashMap;

pub(crate) use self::abbreviation::may_be_one_person;
#[allow(unused_imports, reason = "its users follow")]
pub(crate) use self::person_name::{PersonName, Resemblance};
pub(crate) use self::register::Register;
use self::register::Schemes;
use self::replay::Edited;
pub(crate) use self::replay::{Change, Signature, Target};
pub(crate) use self::spelling::fold;
use self::spelling::{Spelling, Words};
pub(crate) use self::variants::{Candidate, Roster, VariantKind};
use super::{AuthorId, Corpus, Name, PaperId, Ragged, Record};

/// The people of a corpus, and each paper's byline in terms of them.
#[derive(Default, Clone)]
pub(super) struct Authorship {
    pub(super) register: Register,
    /// Who each name of each paper is, before any edit. There is a row for every id.
    mentions: Ragged<Option<AuthorId>>,
    edited: Edited,
}

impl From<Register> for Authorship {
    fn from(register: Register) -> Self {
        Self { register, ..Self::default() }
    }
}

impl Corpus {
    pub(super) fn resolve_names(&mut self) {
        let records = self.papers.records.iter().zip(&self.papers.is_present);
        let bylines: Vec<_> =
            records.map(|(record, &is_present)| if is_present { &record.authors[..] } else { &[] }).collect();
        self.authorship.mentions = resolve::resolve(&mut self.authorship.register, &bylines);
    }

    /// Everyone who has a paper.
    pub(crate) fn authors(&self) -> impl Iterator<Item = AuthorId> {
        let papers = (0..).zip(self.authorship.edited.papers.rows());
        papers.filter(|(_, papers)| !papers.is_empty()).map(|(author, _)| AuthorId(author))
    }

    /// The name of anyone who ever had an id, also after a merge or a split.
    pub(crate) fn author_name(&self, author: AuthorId) -> &str {
        &self.authorship.register.names[author.0 as usize]
    }

    /// The name of the author, or of whoever they were merged into.
    pub(crate) fn name_now(&self, author: AuthorId) -> &str {
        self.author_name(self.heir_of(author).unwrap_or(author))
    }

    /// Who a name from outside is, by the rules that hold within the corpus.
    pub(crate) fn find_author(&self, name: &Name) -> Option<AuthorId> {
        let register = &self.authorship.register;
        let has_no_other_id = |person: &AuthorId| {
            let schemes = self.authorship.edited.schemes[person.0 as usize];
            !name.ids.iter().any(|id| schemes.overlap(Schemes::of(id)))
        };
        let by_spelling = || register.find_by_spelling(&name.written).filter(has_no_other_id);
        self.heir_of(register.find_by_id(name).or_else(by_spelling)?)
    }

    /// The author as they are known now: themselves, or whoever they were merged into.
    pub(crate) fn heir_of(&self, author: AuthorId) -> Option<AuthorId> {
        self.authorship
            .edited
            .heirs
            .get(author.0 as usize)
            .copied()?
            .filter(|&heir| self.papers_of(heir).len() > 0)
    }

    /// A paper's authors in order, without repeats.
    pub(crate) fn byline(&self, paper: PaperId) -> &[AuthorId] {
        &self.authorship.edited.bylines[paper.0 as usize]
    }

    /// A paper's names as its source wrote them, each with the person it stands for.
    pub(crate) fn signed_by(&self, paper: PaperId) -> impl Iterator<Item = (&Name, AuthorId)> {
        let people = &self.authorship.edited.mentions[self.authorship.mentions.span(paper.0 as usize)];
        self.record(paper).authors.iter().zip(people).filter_map(|(name, &person)| Some((name, person?)))
    }

    /// The records with the user's edits written into their bylines. Other names stay as they were written.
    pub(crate) fn corrected_records(&self) -> impl Iterator<Item = Record> {
        let ids = self.authorship.register.ids_by_person();
        self.papers().map(move |paper| {
            let record = self.record(paper);
            let as_read = self.authorship.mentions[paper.0 as usize].iter().zip(&record.authors).rev();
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

    /// Each author under their own name, and under those that were merged into it.
    pub(crate) fn known_names(&self) -> impl Iterator<Item = (&str, AuthorId)> {
        let names = self.authorship.register.names.iter().zip((0..).map(AuthorId));
        names.filter_map(|(name, author)| Some((name.as_str(), self.heir_of(author)?)))
    }

    /// A register that knows each author by their name alone, and the name that leads to each in it.
    pub(super) fn bare_register(&self, still_named: &[AuthorId]) -> (Register, Vec<Name>) {
        let mut bearers: FxHashMap<String, usize> = FxHashMap::default();
        self.authors()
            .for_each(|author| *bearers.entry(name_key(self.author_name(author))).or_default() += 1);
        let (mut register, mut names) = (Register::default(), Vec::new());
        for (author, name) in (0..).map(AuthorId).zip(&self.authorship.register.names) {
            let is_author = self.papers_of(author).len() > 0;
            let mut name =
                Name::from(if is_author || still_named.contains(&author) { name.as_str() } else { "" });
            if is_author && bearers[&name_key(&name.written)] == 1 {
                register.add_bearer(&name.written);
            } else {
                name.ids.extend(is_author.then(|| format!("byline:{}", author.0)));
                let person = register.add_person(&name.written);
                register.outside_ids.extend(name.ids.iter().map(|id| (id.clone(), person)));
            }
            names.push(name);
        }
        (register, names)
    }

    /// An author's papers, ascending.
    pub(crate) fn papers_of(&self, author: AuthorId) -> impl ExactSizeIterator<Item = PaperId> {
        self.authorship.edited.papers[author.0 as usize].iter().map(|&paper| PaperId(paper))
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

/// A label without the number that tells namesakes apart.
pub(crate) fn without_number(label: &str) -> &str {
    let parts = label.strip_suffix(')').and_then(|rest| rest.rsplit_once(" ("));
    parts.filter(|(_, number)| number.parse::<u32>().is_ok()).map_or(label, |(name, _)| name)
}
