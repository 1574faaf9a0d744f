//! Names that may be one person's although they differ in the surname or the first initial, or by a slip.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::name_lists::{NICKNAMES, surname_commonness};
use super::{PersonName, Resemblance};

/// A name is compared with at most this many others of one key, which keeps the search linear.
const MOST_COMPARED: usize = 50;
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

/// Pairs of places among the names, apart from those that a shared [`PersonName::block`] brings together.
pub(crate) fn distant_variants(names: &[&PersonName]) -> Vec<([u32; 2], Resemblance)> {
    let mut keyed = Vec::new();
    for (place, name) in (0..).zip(names) {
        // A clash costs only a comparison.
        keyed.extend(keys(name).iter().map(|key| (FxBuildHasher.hash_one(key) as u32, place)));
    }
    keyed.sort_unstable();
    keyed.dedup();
    let mut pairs = Vec::new();
    for (index, &(key, one)) in keyed.iter().enumerate() {
        let others = keyed[index + 1..].iter().take(MOST_COMPARED).take_while(|next| next.0 == key);
        pairs.extend(others.map(|&(_, other)| [one, other]));
    }
    pairs.sort_unstable();
    pairs.dedup();
    let judged = |pair: [u32; 2]| {
        let [one, other] = pair.map(|place| names[place as usize]);
        match one.resemblance(other) {
            Some(kind) => (one.block() != other.block()).then_some((pair, kind)),
            None => is_slip(one, other).then_some((pair, Resemblance::Misspelling)),
        }
    };
    pairs.into_iter().filter_map(judged).collect()
}

/// A name's letters: whole, with the words sorted, without the last word, and with one left out or misread.
fn keys(name: &PersonName) -> Vec<String> {
    let mut words: Vec<_> = name.words().collect();
    let letters = words.concat();
    if letters.len() > LONGEST_NAME {
        return Vec::new();
    }
    let mut keys = Vec::new();
    if let [rest @ .., _, _, _] = &words[..] {
        keys.push(words[..rest.len() + 2].concat());
    }
    let group = NICKNAMES.iter().position(|group| group.split(' ').any(|given| given == name.given()));
    keys.extend(group.map(|group| format!("{group} {}", name.surname())));
    // With a common surname, most names are one letter from someone else's.
    if surname_commonness(name.surname()) < 2 {
        let without =
            |(at, letter): (usize, char)| [&letters[..at], &letters[at + letter.len_utf8()..]].concat();
        keys.extend(letters.char_indices().map(without).chain(misreadings(&letters)));
    }
    words.sort_unstable();
    keys.extend([words.join(" "), letters]);
    keys
}

/// Whether the names differ in one word, and there by one slip of typing or scanning.
fn is_slip(one: &PersonName, other: &PersonName) -> bool {
    let is_typo = |(one, other)| strsim::osa_distance(one, other) == 1;
    only_difference(one, other).is_some_and(is_typo) || is_misread(one, other)
}

/// Whether a scanner could have read one name as the other.
pub(crate) fn is_misread(one: &PersonName, other: &PersonName) -> bool {
    let becomes = |from: &str, to: &str| misreadings(from).any(|form| form == to);
    only_difference(one, other).is_some_and(|(one, other)| becomes(one, other) || becomes(other, one))
}

/// The one word in which the names differ, if it is long enough for a slip to be known.
fn only_difference<'a>(one: &'a PersonName, other: &'a PersonName) -> Option<(&'a str, &'a str)> {
    let mut differing = one.words().zip(other.words()).filter(|(one, other)| one != other);
    let is_alike = one.words().len() == other.words().len();
    let (one, other) = differing.next().filter(|_| is_alike && differing.next().is_none())?;
    (one.chars().count().max(other.chars().count()) >= SHORTEST_MISSPELT).then_some((one, other))
}

fn misreadings(text: &str) -> impl Iterator<Item = String> {
    MISREADINGS.into_iter().flat_map(move |(letters, read_as)| {
        text.match_indices(letters).map(move |(at, _)| [&text[..at], read_as, &text[at + 2..]].concat())
    })
}
