//! Whether two names could be one person's. Looser than the corpus's rule, since a missed conflict is worse
//! than a needless one.

use super::institutions::Institution;
use super::{Conference, ReviewerId};
use crate::corpus::AuthorLine;
use crate::corpus::identity::{fold, name_key, name_parts};
use crate::error::Result;
use crate::math::best;

const SUGGESTIONS: usize = 3;
/// The least Jaro-Winkler similarity of a suggested name.
const ALIKE: f32 = 0.88;

/// The parses of a name: "Tao LI" is Tao Li, or else L. I. Tao.
#[derive(Clone, PartialEq)]
pub(super) struct Person(Vec<ParsedName>);

#[derive(Clone, PartialEq)]
struct ParsedName {
    given: Vec<String>,
    surname: String,
}

impl Person {
    pub(super) fn new(written: &str) -> Self {
        let parse = |written: &str| {
            let mut given = name_parts(written);
            given.pop().map(|surname| ParsedName { given, surname })
        };
        let mut parses: Vec<_> = parse(written).into_iter().chain(parse(&written.to_lowercase())).collect();
        parses.dedup();
        Self(parses)
    }

    pub(super) fn surnames(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|parse| parse.surname.as_str())
    }

    /// "D. M. Blei" may be "David Blei", and "Daniel Blei" may not.
    pub(super) fn may_be(&self, other: &Self) -> bool {
        self.0.iter().any(|own| other.0.iter().any(|others| own.fits(others)))
    }
}

impl ParsedName {
    fn fits(&self, other: &Self) -> bool {
        let abbreviates = |short: &str, long: &str| short.chars().count() == 1 && long.starts_with(short);
        let first_names = self.given.first().zip(other.given.first());
        self.surname == other.surname
            && (first_names.is_some_and(|(a, b)| a == b || abbreviates(a, b) || abbreviates(b, a))
                || self.given.concat() == other.given.concat())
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
            let is_variant = person.surnames().any(|surname| others.contains(surname))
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
        assert!(may_be("Tao LI", "Tao Li") && may_be("Kai-Wen Firn", "Kaiwen Firn"));
        assert!(!may_be("Adam Apis", "Ada Apis") && !may_be("Apis", "Ada Apis") && !may_be("", ""));
    }
}
