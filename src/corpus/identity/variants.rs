//! Pairs of names that look as if they could be one person's. Nothing here merges them.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::{Deserialize, Serialize};

use super::name_parts;
use super::register::Schemes;
use super::spelling::{Words, fold};
use crate::corpus::{AuthorId, Corpus};

/// A name is compared with at most this many others of one kind, which keeps the search linear.
const MOST_COMPARED: usize = 200;
/// Shorter words are one letter away from too many others.
const SHORTEST_MISSPELT: usize = 4;
const LONGEST_NAME: usize = 60;
/// What scanners take for one letter.
const MISREADINGS: [(&str, &str); 9] = [
    ("rn", "m"),
    ("ru", "m"),
    ("in", "m"),
    ("ni", "m"),
    ("nn", "m"),
    ("ri", "n"),
    ("cl", "d"),
    ("li", "h"),
    ("vv", "w"),
];

/// How two names resemble each other, the closest kind first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) enum VariantKind {
    /// "Xiao Ming Li" and "Xiaoming Li".
    SameLetters,
    /// "Ada Moor" and "Ada B. Moor".
    MiddleName,
    /// "A. Moor" and "Ada Moor".
    Initials,
    /// "Chris Moor" and "Christine Moor".
    ShortForm,
    /// "Wei Li" and "Li Wei".
    Order,
    /// "Thmn" and "Thrun".
    Misspelling,
}

/// Two places in a [`Roster`].
pub(crate) struct Candidate {
    /// The less complete name first.
    pub(crate) pair: [u32; 2],
    pub(crate) kind: VariantKind,
    /// How many other names the first could stand for in the same way.
    pub(crate) rivals: u32,
    /// How many people bear the surname or, for a misspelling, the rarer of the two words that differ.
    pub(crate) bearers: u32,
}

/// Names, with the schemes in which their bearers have an id.
#[derive(Serialize, Deserialize)]
pub(crate) struct Roster(Vec<(String, Schemes)>);

impl Roster {
    pub(crate) fn new(corpus: &Corpus, authors: &[AuthorId]) -> Self {
        let schemes = &corpus.authorship.edited.schemes;
        Self(authors.iter().map(|&id| (corpus.author_name(id).to_owned(), schemes[id.0 as usize])).collect())
    }

    /// People with different ids of one scheme are never paired, nor are numbered names, such as those of a split.
    pub(crate) fn candidates(&self) -> Vec<Candidate> {
        let is_plain = |name: &str| name.len() <= LONGEST_NAME && !name.contains(char::is_numeric);
        let parts = |(name, _): &(String, _)| if is_plain(name) { name_parts(name) } else { Vec::new() };
        let names: Vec<_> = self.0.iter().map(parts).collect();
        let mut pairs = abbreviated(&names);
        pairs.extend(respelt(&names));
        pairs.retain(|&(pair, _)| self.may_be_one(pair));
        pairs.sort_unstable();
        pairs.dedup_by_key(|(pair, _)| *pair);

        let mut bearers: FxHashMap<&String, u32> = FxHashMap::default();
        names.iter().flatten().for_each(|part| *bearers.entry(part).or_default() += 1);
        let mut matches: FxHashMap<_, u32> = FxHashMap::default();
        pairs.iter().for_each(|&([short, _], kind)| *matches.entry((short, kind)).or_default() += 1);
        let candidate = |(pair, kind): ([u32; 2], VariantKind)| {
            let [one, other] = pair.map(|place| &names[place as usize]);
            let bearers = match differing(one, other).filter(|_| kind == VariantKind::Misspelling) {
                Some((word, other_word)) => bearers[word].min(bearers[other_word]),
                None => other.last().map_or(1, |surname| bearers[surname]),
            };
            Candidate { pair, kind, rivals: matches[&(pair[0], kind)] - 1, bearers }
        };
        pairs.into_iter().map(candidate).collect()
    }

    fn may_be_one(&self, pair: [u32; 2]) -> bool {
        let [(one, ones), (other, others)] = pair.map(|place| &self.0[place as usize]);
        let suffixes = Words::new(one).suffix.zip(Words::new(other).suffix);
        !ones.overlap(*others) && suffixes.is_none_or(|(one, other)| fold(one) == fold(other))
    }
}

/// Pairs with one surname, whose given names agree as far as both go.
fn abbreviated(names: &[Vec<String>]) -> Vec<([u32; 2], VariantKind)> {
    let split = (0..).zip(names).filter_map(|(place, parts)| Some((parts.split_last()?, place)));
    let mut sorted: Vec<_> = split.filter(|((_, given), _)| !given.is_empty()).collect();
    sorted.sort_unstable();
    let mut pairs = Vec::new();
    for (index, &((surname, given), place)) in sorted.iter().enumerate() {
        let later = sorted[index + 1..].iter().take(MOST_COMPARED);
        for &((_, fuller), other) in
            later.take_while(|((s, g), _)| *s == surname && g[0].starts_with(&given[0]))
        {
            pairs.extend(agreement(given, fuller).map(|kind| (by_fullness(names, place, other), kind)));
        }
    }
    pairs
}

fn agreement(one: &[String], other: &[String]) -> Option<VariantKind> {
    let of_words = |(one, other): (&String, &String)| {
        let [short, long] = if one.len() <= other.len() { [one, other] } else { [other, one] };
        match short.chars().count() {
            _ if short == long => Some(VariantKind::MiddleName),
            1 if long.starts_with(short) => Some(VariantKind::Initials),
            3.. if long.starts_with(short) => Some(VariantKind::ShortForm),
            _ => None,
        }
    };
    let loosest =
        one.iter().zip(other).map(of_words).try_fold(VariantKind::MiddleName, |a, b| Some(a.max(b?)));
    loosest.filter(|_| one != other)
}

/// Pairs with the same letters, the same words, or one slip between them.
/// Two such names share a key: their letters, with at most one left out or misread.
fn respelt(names: &[Vec<String>]) -> Vec<([u32; 2], VariantKind)> {
    let mut keys = Vec::new();
    for (place, parts) in (0..).zip(names).filter(|(_, parts)| !parts.is_empty()) {
        let letters = parts.concat();
        let mut sorted = parts.clone();
        sorted.sort_unstable();
        let without =
            |(at, letter): (usize, char)| [&letters[..at], &letters[at + letter.len_utf8()..]].concat();
        let forms = letters.char_indices().map(without).chain(misreadings(&letters));
        let forms = forms.chain([sorted.join(" "), letters.clone()]);
        keys.extend(forms.map(|form| (short_hash(&form), place)));
    }
    keys.sort_unstable();
    keys.dedup();
    let mut pairs = Vec::new();
    for (index, &(key, one)) in keys.iter().enumerate() {
        for &(_, other) in keys[index + 1..].iter().take(MOST_COMPARED).take_while(|next| next.0 == key) {
            let kind = respelling(&names[one as usize], &names[other as usize]);
            pairs.extend(kind.map(|kind| (by_fullness(names, one, other), kind)));
        }
    }
    pairs
}

/// A clash costs only a comparison.
fn short_hash(form: &str) -> u32 {
    FxBuildHasher.hash_one(form) as u32
}

fn respelling(one: &[String], other: &[String]) -> Option<VariantKind> {
    if one.concat() == other.concat() {
        return Some(VariantKind::SameLetters);
    }
    let holds = |all: &[String], some: &[String]| some.iter().all(|word| all.contains(word));
    if one.last() != other.last() && holds(one, other) && holds(other, one) {
        return Some(VariantKind::Order);
    }
    let (one, other) = differing(one, other)?;
    let is_misread = |from: &str, to: &str| misreadings(from).any(|form| form == to);
    let is_slip = strsim::osa_distance(one, other) == 1 || is_misread(one, other) || is_misread(other, one);
    let length = one.chars().count().max(other.chars().count());
    (is_slip && length >= SHORTEST_MISSPELT).then_some(VariantKind::Misspelling)
}

/// The words in which two names differ, if they do so in one place only.
fn differing<'a>(one: &'a [String], other: &'a [String]) -> Option<(&'a String, &'a String)> {
    let mut places = one.iter().zip(other).filter(|(one, other)| one != other);
    places.next().filter(|_| one.len() == other.len() && places.next().is_none())
}

fn misreadings(text: &str) -> impl Iterator<Item = String> {
    MISREADINGS.into_iter().flat_map(move |(letters, read_as)| {
        text.match_indices(letters).map(move |(at, _)| [&text[..at], read_as, &text[at + 2..]].concat())
    })
}

fn by_fullness(names: &[Vec<String>], one: u32, other: u32) -> [u32; 2] {
    let mut pair = [one, other];
    pair.sort_by_key(|&place| (names[place as usize].iter().map(String::len).sum::<usize>(), place));
    pair
}
