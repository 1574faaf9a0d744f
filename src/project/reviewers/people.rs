//! Whether two names could be one person's. Looser than the corpus's rule, since a missed conflict is worse
//! than a needless one.

use crate::corpus::identity::fold;

#[derive(Default)]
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
