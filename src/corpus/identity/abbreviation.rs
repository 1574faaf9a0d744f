//! Whether two sources may have written one name.

use super::spelling::fold;
use crate::corpus::Name;

/// Whether two names share a word, and what is left of one can be short for what is left of the other.
pub(crate) fn may_be_one_person(one: &Name, other: &Name) -> bool {
    if one.written == other.written {
        return true;
    }
    let (one, other) = (name_words(&one.written), name_words(&other.written));
    let first_unshared =
        |words: &[String], others: &[String]| words.iter().find(|word| !others.contains(word)).cloned();
    let rests = first_unshared(&one, &other).zip(first_unshared(&other, &one));
    one.iter().any(|word| word.len() > 1 && other.contains(word))
        && rests.is_none_or(|(a, b)| a.starts_with(&b) || b.starts_with(&a))
}

/// The folded words of a name. `JP` after a surname is two initials.
fn name_words(written: &str) -> Vec<String> {
    let mut words = Vec::new();
    for word in written
        .split(|c: char| c.is_whitespace() || ",.-‐_".contains(c))
        .filter(|word| !word.is_empty())
        .take(12)
    {
        if !words.is_empty() && word.len() <= 3 && word.bytes().all(|byte| byte.is_ascii_uppercase()) {
            words.extend(word.chars().map(|initial| initial.to_ascii_lowercase().to_string()));
        } else {
            words.push(fold(word));
        }
    }
    words
}
