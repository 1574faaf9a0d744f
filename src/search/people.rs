//! The people whom a query may mean.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::{Words, is_unspaced};
use crate::corpus::identity::{PersonName, Resemblance};
use crate::corpus::{AuthorId, Corpus};

/// In each list, the closest first, and then those with most papers.
#[derive(Default)]
pub(super) struct Found {
    /// The query is their name or a part of it, in any of its forms.
    pub(super) named: Vec<AuthorId>,
    /// Their name begins as the query does, which may be half typed.
    pub(super) begun: Vec<AuthorId>,
    pub(super) similar: Vec<AuthorId>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Whole,
    Part,
    OtherForm,
    Begun,
    Similar,
}

pub(super) fn find(corpus: &Corpus, query: &str, words: &Words) -> Found {
    let wanted = PersonName::new(query);
    let ranked =
        |(name, author)| Some((fit(&wanted, words, name)?, Reverse(corpus.papers_of(author).len()), author));
    let mut hits: Vec<_> = corpus.known_names().filter_map(ranked).collect();
    hits.sort_unstable();
    let (mut found, mut seen) = (Found::default(), FxHashSet::default());
    for (fit, _, author) in hits.into_iter().filter(|&(.., author)| seen.insert(author)) {
        match fit {
            Fit::Whole | Fit::Part | Fit::OtherForm => found.named.push(author),
            Fit::Begun => found.begun.push(author),
            Fit::Similar => found.similar.push(author),
        }
    }
    found
}

fn fit(wanted: &PersonName, words: &Words, name: &str) -> Option<Fit> {
    let own = Words::new(name);
    let fit = fit_of_words(wanted, words, name, &own)?;
    // "George H. W. Bush" and "George W. Bush" are two men.
    let [one, other] = [words, &own].map(middle_initials);
    Some(if fit == Fit::Whole || one.starts_with(&other) || other.starts_with(&one) {
        fit
    } else {
        Fit::Similar
    })
}

fn middle_initials(Words(words): &Words) -> String {
    let middle = words.get(1..words.len().saturating_sub(1)).unwrap_or_default();
    middle.iter().filter(|word| word.len() == 1).map(String::as_str).collect()
}

fn fit_of_words(wanted: &PersonName, words: &Words, name: &str, own: &Words) -> Option<Fit> {
    // One word in common spares most names the rest.
    let is_related = |word: &String| own.0.iter().any(|other| begins(word, other) || is_near(word, other));
    if !words.0.iter().any(is_related) && words.0.concat() != own.0.concat() {
        return None;
    }
    if words.0.concat() == own.0.concat() {
        return Some(Fit::Whole);
    }
    if pair_up(words, own, |word, other| word == other) {
        return Some(Fit::Part);
    }
    let resemblance = wanted.resemblance(&PersonName::new(name));
    match resemblance {
        Some(Resemblance::Same) => Some(Fit::Whole),
        _ if pair_up(words, own, begins) && resemblance.is_none() => Some(Fit::Begun),
        // "Yann Li" has little reason to mean "Y. Li".
        Some(Resemblance::Initials)
            if !wanted.has_only_initial() && PersonName::new(name).has_only_initial() =>
        {
            Some(Fit::Similar)
        }
        Some(_) => Some(Fit::OtherForm),
        None => {
            let spelt_out = Words(words.0.iter().filter(|word| word.len() > 1).cloned().collect());
            let is_similar = pair_up(&spelt_out, own, |word, other| word == other || is_near(word, other));
            (is_similar && !spelt_out.0.is_empty()).then_some(Fit::Similar)
        }
    }
}

/// Whether each word has one of the name to itself. The longest choose first, having fewest to choose from.
fn pair_up(words: &Words, name: &Words, fits: fn(&str, &str) -> bool) -> bool {
    let (mut words, mut left) = (Vec::from_iter(&words.0), Vec::from_iter(&name.0));
    words.sort_by_key(|word| Reverse(word.len()));
    words
        .iter()
        .all(|word| left.iter().position(|other| fits(word, other)).map(|place| left.remove(place)).is_some())
}

fn begins(word: &str, other: &str) -> bool {
    other.starts_with(word) || is_unspaced(word) && other.contains(word)
}

/// One slip of the hand, or two in a long word.
fn is_near(word: &str, other: &str) -> bool {
    let slips = word.chars().count().min(8) / 4;
    let shares_an_end =
        word.bytes().next() == other.bytes().next() || word.bytes().last() == other.bytes().last();
    slips > 0
        && shares_an_end
        && word.len().abs_diff(other.len()) <= slips
        && strsim::osa_distance(word, other) <= slips
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Record;

    #[test]
    fn near_spellings_are_found_and_another_man_is_no_match() {
        let names = ["Joseph R. Biden", "George Bush", "George W. Bush", "Bernhard Schölkopf", "王小明"];
        let corpus: Corpus = names.into_iter().map(|name| Record::new(name, name, [name])).collect();
        let lists = |query: &str| {
            let Found { named, begun, similar } = find(&corpus, query, &Words::new(query));
            [named, begun, similar]
                .map(|list| Vec::from_iter(list.iter().map(|&one| corpus.author_name(one))).join("; "))
        };
        assert_eq!(lists("joe biden"), ["Joseph R. Biden", "", ""]);
        assert_eq!(lists("george h w bush"), ["George Bush", "", "George W. Bush"]);
        assert_eq!(lists("bush, george w.")[0], "George W. Bush; George Bush");
        assert_eq!(lists("bernhard schoelkopf")[0], "Bernhard Schölkopf");
        assert_eq!(lists("scholk"), ["", "Bernhard Schölkopf", ""]);
        assert_eq!(lists("joseph bidne"), ["", "", "Joseph R. Biden"]);
        assert_eq!(lists("小明")[1], "王小明");
    }
}
