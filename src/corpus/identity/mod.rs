//! Which names stand for the same person.
//!
//! There are three steps. As written, an outside id decides where there is one, and other names join only when
//! they differ in case, accents, punctuation or "Last, First" order. A stored [`Grouping`] then splits and joins
//! those by their papers. The user's [`Change`]s come last.

mod abbreviation;
mod edits;
mod grouping;
mod labels;
mod name_lists;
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
pub(crate) use self::grouping::{Case, Grouping, Groups, Signed, Work};
use self::labels::Labels;
pub(crate) use self::name_lists::surname_commonness;
pub(crate) use self::person_name::{PersonName, Resemblance};
pub(crate) use self::register::{Register, Schemes};
use self::replay::Edited;
pub(crate) use self::replay::{Change, Signature, Target};
pub(crate) use self::resolve::fullness;
pub(crate) use self::spelling::fold;
use self::spelling::{Spelling, Words};
pub(crate) use self::variants::{distant_variants, is_misread};
use super::{AuthorId, Corpus, Name, PaperId, Ragged, Record};

/// The people of a corpus, and each paper's byline in terms of them.
#[derive(Default, Clone)]
pub(super) struct Authorship {
    pub(super) register: Register,
    pub(super) grouping: Grouping,
    /// Who each name of each paper is by its spelling and ids. There is a row for every id.
    as_written: Ragged<Option<AuthorId>>,
    /// The same after the grouping, where that is in use, and before any edit.
    mentions: Ragged<Option<AuthorId>>,
    edited: Edited,
    labels: Labels,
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
        self.authorship.as_written = resolve::resolve(&mut self.authorship.register, &bylines);
    }

    /// Everyone who has a paper.
    pub(crate) fn authors(&self) -> impl Iterator<Item = AuthorId> {
        let papers = (0..).zip(self.authorship.edited.papers.rows());
        papers.filter(|(_, papers)| !papers.is_empty()).map(|(author, _)| AuthorId(author))
    }

    /// The label of anyone who ever had an id, also after a merge or a split. No two authors have the same.
    pub(crate) fn author_name(&self, author: AuthorId) -> &str {
        let Authorship { labels, register, .. } = &self.authorship;
        labels.numbered(author).unwrap_or(&register.names[author.0 as usize])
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
        let by_label = || self.labelled(&name.written).filter(has_no_other_id);
        self.heir_of(register.find_by_id(name).or_else(by_label)?)
    }

    /// Who has this label or, failing that, had this spelling.
    fn labelled(&self, label: &str) -> Option<AuthorId> {
        let Authorship { labels, register, .. } = &self.authorship;
        labels.find(register, label).or_else(|| register.find_by_spelling(label))
    }

    /// The others who bear an author's name.
    pub(crate) fn namesakes(&self, author: AuthorId) -> impl Iterator<Item = AuthorId> {
        let Authorship { labels, register, .. } = &self.authorship;
        labels
            .bearers(register, self.author_name(author))
            .iter()
            .copied()
            .filter(move |&other| other != author)
    }

    /// Who each name of a paper is. A name that is blank, or ignored, is nobody.
    pub(crate) fn signers(&self, paper: PaperId) -> &[Option<AuthorId>] {
        &self.authorship.edited.mentions[self.authorship.mentions.span(paper.0 as usize)]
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
        self.record(paper)
            .authors
            .iter()
            .zip(self.signers(paper))
            .filter_map(|(name, &person)| Some((name, person?)))
    }

    /// The records with the people written into their bylines, so that other programs tell them apart by name.
    /// A name that needs no correction stays as it was written.
    pub(crate) fn corrected_records(&self) -> impl Iterator<Item = Record> {
        let ids = self.authorship.register.ids_by_person();
        self.papers().map(move |paper| {
            let record = self.record(paper);
            let as_read = self.authorship.as_written[paper.0 as usize].iter().zip(&record.authors).rev();
            let as_read: FxHashMap<_, _> = as_read.collect();
            let name = |&author: &AuthorId| match as_read.get(&Some(author)) {
                Some(&name) if self.namesakes(author).next().is_none() => name.clone(),
                Some(&name) => Name { written: self.author_name(author).to_owned(), ids: name.ids.clone() },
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
        let everyone = (0..self.authorship.register.names.len() as u32).map(AuthorId);
        everyone.filter_map(|author| Some((self.author_name(author), self.heir_of(author)?)))
    }

    /// A register that knows each author by their name alone, and the name that leads to each in it.
    pub(super) fn bare_register(&self, still_named: &[AuthorId]) -> (Register, Vec<Name>) {
        let mut bearers: FxHashMap<String, usize> = FxHashMap::default();
        self.authors()
            .for_each(|author| *bearers.entry(name_key(self.author_name(author))).or_default() += 1);
        let (mut register, mut names) = (Register::default(), Vec::new());
        for author in (0..self.authorship.register.names.len() as u32).map(AuthorId) {
            let is_author = self.papers_of(author).len() > 0;
            let mut name = Name::from(if is_author || still_named.contains(&author) {
                self.author_name(author)
            } else {
                ""
            });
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

    /// The number of an author's papers, with the passages of one text counted once.
    pub(crate) fn text_count(&self, author: AuthorId) -> usize {
        self.authorship.edited.text_counts[author.0 as usize] as usize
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
