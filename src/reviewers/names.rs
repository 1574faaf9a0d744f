//! Whether two names could be one person's: the corpus's rule, tried on more readings of each, since a missed
//! conflict is worse than a needless one.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::institutions::Institution;
use super::{Conference, ReviewerId};
use crate::corpus::AuthorLine;
use crate::corpus::identity::{PersonName, fold, name_key};
use crate::error::Result;
use crate::math::best;

const SUGGESTIONS: usize = 3;
/// The least Jaro-Winkler similarity of a suggested name.
const ALIKE: f32 = 0.88;

pub(super) struct Person {
    /// "Tao LI" is Tao Li, or else L. I. Tao.
    readings: Vec<PersonName>,
    /// With the surname taken from the other end.
    turned: Vec<PersonName>,
}

impl Person {
    pub(super) fn new(written: &str) -> Self {
        // OpenReview writes `~Ada_Apis1`, and a role or an affiliation may follow in brackets.
        let written = written.strip_prefix('~').map_or(written, |id| id.trim_end_matches(char::is_numeric));
        let outside = written.split(['(', '<']).enumerate().map(|(place, part)| match place {
            0 => part,
            _ => part.split_once([')', '>']).map_or("", |(_, after)| after),
        });
        let written = &outside.collect::<String>();
        let (lower, spaced) = (written.to_lowercase(), written.replace(',', " "));
        let words: Vec<_> = spaced.split_whitespace().collect();
        let turned = |at: usize| PersonName::new(&[&words[at..], &words[..at]].concat().join(" "));
        let mut turns = vec![usize::from(!written.contains(',')), words.len().saturating_sub(1)];
        turns.dedup();
        let mut readings = vec![PersonName::new(written), PersonName::new(&lower)];
        readings.dedup_by(|one, other| one.words().eq(other.words()));
        Self { readings, turned: turns.into_iter().filter(|_| words.len() > 1).map(turned).collect() }
    }

    /// "D. M. Blei" may be "David Blei", and "Daniel Blei" may not.
    pub(super) fn may_be(&self, other: &Self) -> bool {
        let meet = |ones: &[PersonName], others: &[PersonName]| {
            ones.iter().any(|one| {
                others.iter().any(|other| {
                    one.resemblance(other).is_some() || shortens(one, other) || shortens(other, one)
                })
            })
        };
        meet(&self.readings, &other.readings)
            || meet(&self.turned, &other.readings)
            || meet(&self.readings, &other.turned)
    }

    /// Of two who may be one, either has a key that may be a surname (`true`), and the other has it too. A given
    /// name alone would find too many. The sorted letters join "De Vries" and "DeVries" in any order.
    fn keys(&self, written: &str) -> BTreeMap<String, bool> {
        let mut keys = BTreeMap::from([(name_key(written), true)]);
        for reading in &self.readings {
            let words: Vec<_> = reading.words().collect();
            let has_two_surnames = words.len() > 2 && words[words.len() - 2].len() > 1;
            let sounds: Vec<_> = reading.keys().collect();
            for (from_end, key) in sounds.into_iter().rev().enumerate() {
                *keys.entry(key).or_default() |= from_end <= usize::from(has_two_surnames);
            }
            for dropped in 0..=usize::from(words.len() > 2) {
                let mut letters: Vec<_> = words[..words.len() - dropped].concat().chars().collect();
                letters.sort_unstable();
                keys.insert(letters.into_iter().collect(), true);
            }
        }
        keys
    }
}

/// The corpus keeps "Dan Wang" and "Daniel Wang" apart, as it must "Jian Wang" and "Jianfeng Wang".
fn shortens(short: &PersonName, long: &PersonName) -> bool {
    let rest = long.given().strip_prefix(short.given());
    short.surname() == long.surname() && short.given().len() > 2 && rest.is_some_and(|rest| rest.len() > 1)
}

/// Values filed under names, and found by any name that may be the same person's.
pub(super) struct NameIndex<T> {
    entries: Vec<(Person, Vec<T>)>,
    as_written: FxHashMap<String, usize>,
    /// For each key, those who have it as a given name, and as a surname.
    places: FxHashMap<String, [Vec<usize>; 2]>,
}

impl<T> Default for NameIndex<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), as_written: FxHashMap::default(), places: FxHashMap::default() }
    }
}

impl<T: Copy + Ord> NameIndex<T> {
    pub(super) fn insert(&mut self, name: &str, value: T) {
        if name.contains('@') {
            return;
        }
        let place = *self.as_written.entry(name.to_owned()).or_insert_with(|| {
            let person = Person::new(name);
            for (key, is_surname) in person.keys(name) {
                self.places.entry(key).or_default()[usize::from(is_surname)].push(self.entries.len());
            }
            self.entries.push((person, Vec::new()));
            self.entries.len() - 1
        });
        self.entries[place].1.push(value);
    }

    pub(super) fn find(&self, name: &str) -> Vec<T> {
        if self.entries.is_empty() || name.contains('@') {
            return Vec::new();
        }
        let person = Person::new(name);
        let lists =
            |(key, is_surname): (String, bool)| Some(&self.places.get(&key)?[usize::from(!is_surname)..]);
        let places: BTreeSet<_> =
            person.keys(name).into_iter().filter_map(lists).flatten().flatten().collect();
        let fitting =
            places.into_iter().map(|&place| &self.entries[place]).filter(|(other, _)| other.may_be(&person));
        let found: BTreeSet<_> = fitting.flat_map(|(_, values)| values).collect();
        found.into_iter().copied().collect()
    }
}

impl Conference<'_> {
    /// Authors whom a name may stand for: fuller or shorter forms of it first, then near misses.
    pub(crate) fn authors_like(&self, name: &str) -> Vec<AuthorLine> {
        let (person, letters) = (Person::new(name), fold(&name_key(name)));
        let similarity = |author| {
            let other = self.corpus.author_name(author);
            let others = fold(&name_key(other));
            let similarity = strsim::jaro_winkler(&letters, &others) as f32;
            let is_variant = person.readings.iter().any(|reading| others.contains(reading.surname()))
                && person.may_be(&Person::new(other));
            (is_variant || similarity >= ALIKE).then_some((author, similarity + f32::from(is_variant)))
        };
        let alike = best(self.corpus.authors().filter_map(similarity), SUGGESTIONS);
        if alike.is_empty() {
            return self.corpus.search_authors(name, SUGGESTIONS);
        }
        alike.into_iter().map(|(author, _)| self.corpus.author_line(author)).collect()
    }

    /// Of some people with their affiliations, the first whose name fits a reviewer's, unless a later one
    /// also works where the reviewer does.
    pub(crate) fn likeliest_candidate(
        &self,
        id: ReviewerId,
        names: &[String],
        affiliations: &[String],
    ) -> Result<Option<usize>> {
        let reviewer = self.reviewing.reviewer(id)?;
        let key = |affiliation| Institution::new(affiliation).map(|institution| institution.key);
        let own: Vec<_> = reviewer.details.affiliation.split(';').filter_map(key).collect();
        let person = Person::new(&reviewer.name);
        let fitting = names
            .iter()
            .zip(affiliations)
            .enumerate()
            .filter(|(_, (name, _))| person.may_be(&Person::new(name)));
        let likeliest = fitting
            .min_by_key(|(_, (_, affiliation))| key(affiliation).is_none_or(|key| !own.contains(&key)));
        Ok(likeliest.map(|(place, _)| place))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_person_is_recognised_as_each_database_writes_them() {
        let may_be = |one, other| Person::new(one).may_be(&Person::new(other));
        for written in ["Apis A.B.", "Apis AB", "Apis_A", "Ada B. Apis, Jr.", "APIS, ADA", "Ada Ápis"] {
            assert!(may_be(written, "Ada Apis"), "{written}");
        }
        for (one, other) in [
            ("Prof. Dr. Björn Ek", "Bjoern Ek"),
            ("Daniel Wang", "Dan Wang"),
            ("Firn Robert", "Bob Firn"),
            ("Robert (Bob) Firn (chair)", "R. Firn"),
            ("Apis Ada B.", "Ada Apis"),
            ("Ana Ruiz Soler", "Ruiz, A."),
            ("~Ada_Apis1", "Ada Apis"),
            ("DR. ADA APIS", "Ada Apis"),
            ("Jan de Vries", "Jan DeVries"),
        ] {
            let mut index = NameIndex::default();
            index.insert(one, 1);
            assert!(index.find(other) == [1] && may_be(other, one), "{one}");
        }
        assert!(may_be("Tao LI", "Tao Li") && may_be("Kai-Wen Firn", "Kaiwen Firn"));
        assert!(!may_be("Adam Apis", "Ada Apis") && !may_be("Apis", "Ada Apis") && !may_be("", ""));
    }

    #[test]
    fn the_index_finds_all_that_a_comparison_with_each_name_does() {
        let given = ["Ana", "A.", "Ana B.", "Dr. Ana", "Xiao Ming", "Xiaoming", "Bob", "Robert"];
        let surnames = ["Ruiz", "Ruiz Soler", "Ruiz-Soler", "de Vries", "DeVries", "Li", "Müller", "MUELLER"];
        let forms = |one, two| [format!("{one} {two}"), format!("{two} {one}"), format!("{two}, {one}")];
        let names: Vec<_> =
            given.iter().flat_map(|one| surnames.iter().flat_map(move |two| forms(one, two))).collect();
        let people: Vec<_> = names.iter().map(|name| Person::new(name)).collect();
        let mut index = NameIndex::default();
        names.iter().for_each(|name| index.insert(name, name));
        for (name, person) in names.iter().zip(&people) {
            let found = index.find(name);
            for (other, _) in names.iter().zip(&people).filter(|(_, other)| other.may_be(person)) {
                assert!(found.contains(&other), "{name} misses {other}");
            }
        }
    }
}
