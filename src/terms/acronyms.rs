//! Acronyms, and the phrases that the texts define them by: "optimal transport (OT)".

use rustc_hash::FxHashMap;

use super::LONGEST_PHRASE;
use super::reading::{Reading, Token};
use super::spelling::{Key, Kind, Word};

/// An acronym that fewer of its papers define is a word in its own right, like "DNA".
const DEFINED_SHARE: f32 = 0.15;
/// The share of its definitions that must agree for an acronym to be understood without one.
const AGREEMENT: f32 = 0.7;

/// Each acronym that stands for a phrase, with its usual meaning if it has one.
#[derive(Default)]
pub(super) struct Acronyms(FxHashMap<Key, Option<Key>>);

impl Acronyms {
    pub(super) fn new(reading: &Reading, words: &[Word]) -> Self {
        let mut meanings: FxHashMap<Key, Vec<Key>> = FxHashMap::default();
        let mut papers: FxHashMap<Key, (usize, u32)> = FxHashMap::default();
        let is_acronym: Vec<_> = reading.forms.iter().map(|form| is_acronym(&form.written)).collect();
        for (row, tokens) in reading.texts.rows().enumerate() {
            for (acronym, phrase) in definitions(reading, words, tokens) {
                meanings.entry(acronym).or_default().push(phrase);
            }
            for token in tokens.iter().filter(|token| is_acronym[token.form()]) {
                let (last, count) = papers.entry(words[token.form()].key).or_insert((usize::MAX, 0));
                *count += u32::from(std::mem::replace(last, row) != row);
            }
        }
        meanings.retain(|acronym, phrases| phrases.len() as f32 >= DEFINED_SHARE * papers[acronym].1 as f32);
        let usual = |(acronym, mut phrases): (Key, Vec<Key>)| {
            phrases.sort_unstable();
            let is_usual = |same: &&[Key]| same.len() as f32 >= AGREEMENT * phrases.len() as f32;
            (acronym, phrases.chunk_by(Key::eq).find(is_usual).map(|same| same[0]))
        };
        Self(meanings.into_iter().map(usual).collect())
    }

    pub(super) fn meaning(&self, acronym: Key) -> Option<Key> {
        *self.0.get(&acronym)?
    }

    /// A text's words, with its acronyms standing for their phrases. Its own definitions come first.
    pub(super) fn expand(&self, reading: &Reading, words: &[Word], tokens: &[Token]) -> Vec<Word> {
        let own: Vec<_> = definitions(reading, words, tokens).collect();
        let expanded = |token: &Token| {
            let word = words[token.form()];
            let usual = self.0.get(&word.key).filter(|_| is_acronym(&reading.forms[token.form()].written));
            let defined = || own.iter().find(|(acronym, _)| *acronym == word.key).map(|&(_, phrase)| phrase);
            // "IT" and "OR" are acronyms only in a text that says so.
            let meaning = usual.and_then(|usual| defined().or(usual.filter(|_| word.kind == Kind::Content)));
            meaning.map_or(word, |key| Word { key, kind: Kind::Content, is_expanded: true })
        };
        tokens.iter().map(expanded).collect()
    }
}

fn is_acronym(written: &str) -> bool {
    written.len() <= 10 && written.chars().filter(|c| c.is_uppercase()).count() >= 2
}

/// The keys of each acronym that a text defines, and of its phrase.
fn definitions(reading: &Reading, words: &[Word], tokens: &[Token]) -> impl Iterator<Item = (Key, Key)> {
    (0..tokens.len()).filter(|&at| tokens[at].is(Token::IN_BRACKETS)).filter_map(move |at| {
        let acronym =
            Some(&reading.forms[tokens[at].form()].written).filter(|written| is_acronym(written))?;
        let letters = acronym.strip_suffix('s').unwrap_or(acronym).to_lowercase().replace('-', "");
        let word = |token: &Token| words[token.form()];
        let spells_it = |phrase: &&[Token]| {
            let parts: Vec<_> =
                phrase.iter().map(|token| (&*reading.forms[token.form()].normal, word(token).kind)).collect();
            [parts[0], parts[parts.len() - 1]].iter().all(|&(_, kind)| kind == Kind::Content)
                && !phrase[1..].iter().any(|token| token.is(Token::AFTER_BREAK))
                && parts[0].0.len() + parts.len() > letters.len() + 1
                && abbreviates(&letters, &parts)
        };
        let phrase = (1..=LONGEST_PHRASE.min(at)).map(|length| &tokens[at - length..at]).find(spells_it)?;
        Some((word(&tokens[at]).key, Key::of_words(&phrase.iter().map(word).collect::<Vec<_>>())))
    })
}

/// Whether the letters occur in order in the words, with the first letter of every content word among them.
fn abbreviates(letters: &str, words: &[(&str, Kind)]) -> bool {
    let Some((&(word, kind), later)) = words.split_first() else { return letters.is_empty() };
    if kind != Kind::Content && abbreviates(letters, later) {
        return true;
    }
    let (mut left, mut inside) = (letters.chars(), word.chars());
    let mut is_matched = left.next().is_some_and(|first| inside.next() == Some(first));
    while is_matched {
        if abbreviates(left.as_str(), later) {
            return true;
        }
        is_matched = left.next().is_some_and(|letter| inside.any(|own| own == letter));
    }
    false
}
