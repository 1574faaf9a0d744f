//! Which written forms are one word.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHashSet};

use super::reading::{Reading, Token};
use crate::corpus::WordSettings;
use crate::corpus::stop_words::StopWords;

/// The endings of plurals and of their singulars. A pair applies only where the corpus has both words.
const PLURALS: [(&str, &[(&str, &str)]); 9] = [
    ("", &[("s", ""), ("ies", "y"), ("sses", "ss"), ("xes", "x"), ("ches", "ch"), ("shes", "sh")]),
    (
        "en",
        &[
            ("ices", "ix"),
            ("ices", "ex"),
            ("ses", "sis"),
            ("ases", "as"),
            ("uses", "us"),
            ("ora", "us"),
            ("ia", "ium"),
        ],
    ),
    ("es", &[("iones", "ión"), ("ces", "z"), ("es", "")]),
    ("pt", &[("ções", "ção"), ("ais", "al"), ("ns", "m"), ("es", "")]),
    ("fr", &[("aux", "al"), ("x", "")]),
    ("it", &[("i", "o"), ("i", "e"), ("he", "a"), ("e", "a")]),
    ("de", &[("en", ""), ("n", ""), ("e", "")]),
    ("nl", &[("en", "")]),
    ("tr", &[("ler", ""), ("lar", "")]),
];
const SHORTEST_SINGULAR: usize = 3;
/// An English word like "economic" that ends a phrase more rarely than this is an adjective, and has no plural.
const NOUN_ENDINGS: f32 = 0.25;

/// A hash of letters and digits alone, so "pre-training", "pre training" and "pretraining" have one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key {
    hash: u64,
    /// The base to the power of the length, which lets keys be joined.
    power: u64,
}

impl Hash for Key {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u32((self.hash >> 32) as u32 ^ self.hash as u32);
    }
}

impl Key {
    pub(super) const EMPTY: Self = Self { hash: 0, power: 1 };
    const BASE: u64 = 0x9e37_79b9_7f4a_7c15;

    fn of(word: &str) -> Self {
        let letter = |c| Self { hash: u64::from(c), power: Self::BASE };
        word.chars().filter(|&c| c != '-').map(letter).fold(Self::EMPTY, Self::then)
    }

    pub(super) fn of_words(words: &[Word]) -> Self {
        words.iter().map(|word| word.key).fold(Self::EMPTY, Self::then)
    }

    pub(super) fn then(self, next: Self) -> Self {
        let hash = self.hash.wrapping_mul(next.power).wrapping_add(next.hash);
        Self { hash, power: self.power.wrapping_mul(next.power) }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Content,
    /// A number or a single letter.
    Short,
    /// On a stop list.
    Grammar,
}

#[derive(Clone, Copy)]
pub(super) struct Word {
    pub(super) key: Key,
    pub(super) kind: Kind,
    /// Whether it is an acronym, and `key` is that of the phrase it stands for.
    pub(super) is_expanded: bool,
}

pub(super) struct Spelling {
    stop_words: StopWords,
    listed: StopWords,
    singulars: FxHashMap<String, String>,
    pub(super) is_german: bool,
}

impl Spelling {
    pub(super) fn new(reading: &Reading, settings: &WordSettings) -> Self {
        let applies = |code: &str| code.is_empty() || settings.stop_lists.iter().any(|list| list == code);
        let mut spelling = Self {
            stop_words: StopWords::new(settings),
            listed: StopWords::new(&WordSettings { drop_short: false, ..settings.clone() }),
            singulars: FxHashMap::default(),
            is_german: applies("de"),
        };
        let endings: Vec<_> =
            PLURALS.iter().filter(|(code, _)| applies(code)).flat_map(|(_, all)| *all).collect();
        let nouns = spelling.nouns(reading, settings.has_default_stop_lists());
        for word in
            reading.forms.iter().map(|form| last_part(&form.normal)).filter(|word| !word.ends_with("ss"))
        {
            let singular = |&&(plural, singular): &&(&str, &str)| {
                let singular = format!("{}{singular}", word.strip_suffix(plural)?);
                // An acronym of two letters has a plural too.
                let is_long = singular.chars().count() >= SHORTEST_SINGULAR - usize::from(plural == "s");
                (is_long && nouns.contains(singular.as_str())).then_some(singular)
            };
            spelling
                .singulars
                .extend(endings.iter().find_map(singular).map(|found| (word.to_owned(), found)));
        }
        spelling
    }

    fn nouns<'a>(&self, reading: &'a Reading, is_english: bool) -> FxHashSet<&'a str> {
        let words = self.words(reading);
        let mut by_form = vec![[0u32; 2]; words.len()];
        for pair in reading.texts.items().windows(2) {
            let ends = pair[1].is(Token::AFTER_BREAK) || words[pair[1].form()].kind == Kind::Grammar;
            by_form[pair[0].form()][usize::from(ends)] += 1;
        }
        let mut by_word: FxHashMap<&str, [u32; 2]> = FxHashMap::default();
        for ((form, word), [goes_on, ends]) in reading.forms.iter().zip(words).zip(by_form) {
            if word.kind == Kind::Content {
                let counts = by_word.entry(last_part(&form.normal)).or_default();
                *counts = [counts[0] + goes_on, counts[1] + ends];
            }
        }
        let is_noun = |word: &str, [goes_on, ends]: [u32; 2]| {
            let may_be_adjective =
                is_english && (word.ends_with("ic") || word == "new" || word.ends_with("al"));
            !may_be_adjective || (ends + 1) as f32 >= NOUN_ENDINGS * (goes_on + 1) as f32
        };
        by_word.into_iter().filter(|&(word, counts)| is_noun(word, counts)).map(|(word, _)| word).collect()
    }

    /// For each form of a reading.
    pub(super) fn words(&self, reading: &Reading) -> Vec<Word> {
        reading.forms.iter().map(|form| self.word(&form.normal)).collect()
    }

    pub(super) fn singular<'a>(&'a self, word: &'a str) -> &'a str {
        self.singulars.get(word).map_or(word, String::as_str)
    }

    pub(super) fn word(&self, normal: &str) -> Word {
        let kind = match () {
            () if self.listed.contains(normal) => Kind::Grammar,
            () if self.stop_words.contains(normal) => Kind::Short,
            () => Kind::Content,
        };
        let singular = |part| Key::of(self.singular(part));
        Word { key: normal.split('-').map(singular).fold(Key::EMPTY, Key::then), kind, is_expanded: false }
    }
}

fn last_part(word: &str) -> &str {
    word.rsplit('-').next().unwrap_or(word)
}
