//! Everyone who ever had an [`AuthorId`], and the spellings and outside ids that lead to them.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::spelling::Spelling;
use crate::corpus::{AuthorId, Name};
use crate::stored::stored;

/// It only grows, which is what keeps ids stable.
#[derive(Default, Clone)]
pub(crate) struct Register {
    /// The name of each id.
    pub(super) names: Vec<String>,
    /// Each distinct name as first written, and who it stands for when it comes without an id.
    pub(super) spellings: Vec<(String, Option<AuthorId>)>,
    pub(super) outside_ids: BTreeMap<String, AuthorId>,
    /// Ids that a later file showed to be someone who already had one.
    pub(super) successors: BTreeMap<AuthorId, AuthorId>,
    index: OnceLock<Index>,
}
stored!(Register {
    "names": names, "spellings": spellings, "outside_ids": outside_ids, "successors": successors, ..index
});

/// For each string of letters, its readings and their places among the spellings.
#[derive(Default, Clone)]
struct Index(FxHashMap<String, Vec<(Spelling, usize)>>);

impl Index {
    fn find(&self, reading: &Spelling) -> Option<usize> {
        let known = self.0.get(&reading.letters)?;
        known.iter().find(|(other, _)| other.parts_like(reading)).map(|&(_, place)| place)
    }

    fn insert(&mut self, readings: impl IntoIterator<Item = Spelling>, place: usize) {
        for reading in readings {
            self.0.entry(reading.letters.clone()).or_default().push((reading, place));
        }
    }
}

impl Register {
    pub(super) fn add_person(&mut self, name: &str) -> AuthorId {
        self.names.push(name.to_owned());
        AuthorId(self.names.len() as u32 - 1)
    }

    /// A new person whom their name leads to, whoever it led to before.
    pub(super) fn add_bearer(&mut self, name: &str) -> AuthorId {
        let (person, place) = (self.add_person(name), self.enter_spelling(name));
        self.spellings[place].1 = Some(person);
        person
    }

    pub(super) fn find_spelling(&self, written: &str) -> Option<usize> {
        Spelling::readings(written).find_map(|reading| self.index().find(&reading))
    }

    /// The place of a name among the spellings, where it is added if it is new.
    pub(super) fn enter_spelling(&mut self, written: &str) -> usize {
        let readings: Vec<_> = Spelling::readings(written).collect();
        if let Some(place) = readings.iter().find_map(|reading| self.index().find(reading)) {
            return place;
        }
        let place = self.spellings.len();
        self.index.get_mut().expect("the search built it").insert(readings, place);
        self.spellings.push((written.to_owned(), None));
        place
    }

    pub(super) fn find_by_id(&self, name: &Name) -> Option<AuthorId> {
        name.ids.iter().find_map(|id| self.outside_ids.get(id)).map(|&person| self.current(person))
    }

    pub(super) fn find_by_spelling(&self, written: &str) -> Option<AuthorId> {
        self.spellings[self.find_spelling(written)?].1.map(|person| self.current(person))
    }

    pub(super) fn current(&self, mut person: AuthorId) -> AuthorId {
        while let Some(&next) = self.successors.get(&person) {
            person = next;
        }
        person
    }

    pub(super) fn ids_by_person(&self) -> FxHashMap<AuthorId, Vec<String>> {
        let mut ids: FxHashMap<_, Vec<_>> = FxHashMap::default();
        self.outside_ids
            .iter()
            .for_each(|(id, &person)| ids.entry(self.current(person)).or_default().push(id.clone()));
        ids
    }

    /// For each person, the schemes in which they have an id.
    pub(super) fn schemes(&self) -> Vec<Schemes> {
        let mut schemes = vec![Schemes::default(); self.names.len()];
        for (id, &person) in &self.outside_ids {
            schemes[self.current(person).0 as usize].add(Schemes::of(id));
        }
        schemes
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let mut index = Index::default();
            for (place, (written, _)) in self.spellings.iter().enumerate() {
                index.insert(Spelling::readings(written), place);
            }
            index
        })
    }
}

/// A set of id schemes. Two different ids of one scheme are two people; ids of different schemes say nothing.
#[derive(Debug, Default, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Schemes(u8);

impl Schemes {
    pub(super) fn of(id: &str) -> Self {
        const KNOWN: [&str; 3] = ["orcid:", "scopus:", "openalex:"];
        Self(1 << KNOWN.iter().position(|scheme| id.starts_with(scheme)).unwrap_or(KNOWN.len()))
    }

    pub(crate) fn add(&mut self, other: Self) {
        self.0 |= other.0;
    }

    pub(crate) fn overlap(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}
