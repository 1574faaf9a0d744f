//! Whether two names could be one person's. Looser than the corpus's rule, since a missed conflict is worse
//! than a needless one.

use super::ReviewerId;
use super::institutions::Institution;
use crate::corpus::identity::{fold, name_key};
use crate::error::Result;
use crate::math::best;
use crate::project::Project;
use crate::project::profile::AuthorLine;

const SUGGESTIONS: usize = 3;
/// The least Jaro-Winkler similarity of a suggested name.
const ALIKE: f32 = 0.88;

#[derive(PartialEq)]
pub(super) struct Person {
    pub(super) surname: String,
    first_name: String,
}

impl Person {
    pub(super) fn new(written: &str) -> Self {
        let mut words: Vec<_> = written
            .rsplit(',')
            .flat_map(|part| part.split([' ', '.']))
            .map(fold)
            .filter(|word| !word.is_empty())
            .collect();
        let surname = words.pop().unwrap_or_default();
        Self { surname, first_name: words.into_iter().next().unwrap_or_default() }
    }

    /// "D. M. Blei" may be "David Blei", and "Daniel Blei" may not.
    pub(super) fn may_be(&self, other: &Self) -> bool {
        let abbreviates = |short: &str, long: &str| short.chars().count() == 1 && long.starts_with(short);
        let (own, others) = (&self.first_name, &other.first_name);
        !self.surname.is_empty()
            && self.surname == other.surname
            && (own == others || abbreviates(own, others) || abbreviates(others, own))
    }
}

impl Project {
    /// Authors whom a name may stand for: fuller or shorter forms of it first, then near misses.
    pub(crate) fn authors_like(&self, name: &str) -> Vec<AuthorLine> {
        let (person, letters) = (Person::new(name), name_key(name));
        let likeness = |author| {
            let other = self.corpus.author_name(author);
            let similarity = strsim::jaro_winkler(&letters, &name_key(other)) as f32;
            let is_variant = fold(other).contains(&person.surname) && person.may_be(&Person::new(other));
            (is_variant || similarity >= ALIKE).then_some((author, similarity + f32::from(is_variant)))
        };
        let alike = best(self.corpus.authors().filter_map(likeness), SUGGESTIONS);
        if alike.is_empty() {
            return self.search_authors(name, SUGGESTIONS);
        }
        alike.into_iter().map(|(author, _)| self.author_line(author)).collect()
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
