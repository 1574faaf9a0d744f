//! Finding known terms in a text.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::acronyms::Acronyms;
use super::phrases::Text;
use super::reading::{Reading, Token};
use super::spelling::{Key, Kind, Spelling, Word};
use super::stress::is_stressed;
use super::{Emphasis, Mention, TermId, fiction};

pub(super) struct Dictionary {
    pub(super) spelling: Spelling,
    pub(super) acronyms: Acronyms,
    pub(super) ids: FxHashMap<Key, TermId>,
    /// The user's terms, which may begin or end with a stop word.
    pub(super) kept: FxHashSet<Key>,
    pub(super) stopped: FxHashSet<TermId>,
    /// The words that mostly name characters.
    pub(super) characters: FxHashSet<Key>,
}

impl Dictionary {
    /// `words` are those of the reading's forms.
    pub(super) fn text<'a>(&self, reading: &'a Reading, words: &[Word], row: usize) -> Text<'a> {
        let tokens = &reading.texts[row];
        let has_body = tokens.last().is_some_and(|token| !token.is(Token::IN_TITLE));
        let mut words = self.acronyms.expand(reading, words, tokens);
        let is_story = reading.stories.get(row) == Some(&true);
        if is_story {
            fiction::stop_names(reading, tokens, &mut words, self.spelling.is_german);
        }
        let has_characters = is_story || fiction::stop_speakers(reading, tokens, &mut words);
        Text { tokens, words, has_body, has_characters }
    }

    pub(super) fn words_of(&self, name: &str) -> Vec<Word> {
        let reading = Reading::of("", name);
        self.text(&reading, &self.spelling.words(&reading), 0).words
    }

    pub(super) fn key_of(&self, name: &str) -> Key {
        Key::of_words(&self.words_of(name))
    }

    /// A text's terms, ascending. `visit` sees each use.
    pub(super) fn mentions(&self, text: &Text<'_>, mut visit: impl FnMut(Key, Range<usize>)) -> Vec<Mention> {
        let mut uses = Vec::new();
        text.for_each_run(|run, key| {
            let ends = text.ends(&run);
            // Keys ignore spaces, and "a symmetric" is not "asymmetric".
            if (!ends.contains(&Kind::Grammar) || self.kept.contains(&key))
                && let Some(&term) = self.ids.get(&key)
            {
                let is_spelled_out = !text.words[run.clone()].iter().any(|word| word.is_expanded);
                uses.push((term, text.tokens[run.start].is(Token::IN_TITLE), is_spelled_out));
                visit(key, run);
            }
            ends[0] != Kind::Grammar || !self.kept.is_empty()
        });
        uses.sort_unstable();
        let mention = |uses: &[(TermId, bool, bool)]| Mention {
            term: uses[0].0,
            uses: uses.len().min(u16::MAX.into()) as u16,
            emphasis: match is_stressed(uses.len() as u32, uses.iter().any(|used| used.1), text.tokens.len())
            {
                true => Emphasis::Stressed,
                false => Emphasis::Passing,
            },
            is_spelled_out: uses.iter().any(|used| used.2),
        };
        uses.chunk_by(|a, b| a.0 == b.0).map(mention).collect()
    }
}
