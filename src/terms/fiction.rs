//! Stories and plays. Their most repeated words are the names of characters, which are no subjects.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::phrases::Text;
use super::reading::{Form, Reading, Token};
use super::spelling::{Key, Kind, Word};
use super::{Emphasis, Mention};
use crate::corpus::{Ragged, Record};

/// In a story, this share of the sentences open a speech, and as many ask or exclaim. Reports that quote people do
/// only the first, and essays only the second.
const DIALOGUE: f32 = 0.04;
const FEWEST_SPEECHES: usize = 5;
const OPENING_MARKS: [char; 12] = ['"', '\'', '“', '‘', '„', '‚', '«', '»', '‹', '—', '–', '―'];
const CLOSING_MARKS: [char; 9] = ['"', '\'', '”', '’', '“', '‘', '»', '«', ')'];
/// German gives nouns a capital too, but few names stand within two words after one of these.
const ARTICLES: [&str; 16] = [
    "der", "die", "das", "den", "dem", "des", "ein", "eine", "einen", "einem", "einer", "eines", "im", "am",
    "zum", "zur",
];
const NOUN_AFTER_ARTICLE: f32 = 0.25;
/// The grammar, fillers and forms of address of English dialogue, which the stop list lacks. Sorted.
const SPOKEN: [&str; 33] = [
    "ain", "art", "canst", "cried", "dear", "didst", "dost", "doth", "hast", "hath", "know", "madam", "miss",
    "nay", "replied", "said", "says", "shalt", "sir", "tha", "thee", "thine", "think", "thou", "thy", "tis",
    "twas", "unto", "want", "wert", "wilt", "yea", "yer",
];
const SCENE_WORDS: usize = 750;
/// A story stresses a term if it uses it this many times as often as the corpus, and once more for every so many words.
const STRESS: (f32, usize) = (2.5, 6000);

/// For each record, whether it is a story or a passage of one. Where most texts are, so are those without dialogue.
pub(super) fn stories(records: &[&Record]) -> Vec<bool> {
    let text_of = |row: usize| records[row].document.as_deref().ok_or(row);
    let with_text = || (0..records.len()).filter(|&row| !records[row].text.is_empty());
    let mut texts: FxHashMap<_, Vec<&str>> = FxHashMap::default();
    with_text().for_each(|row| texts.entry(text_of(row)).or_default().push(&records[row].text));
    let count = texts.len();
    texts.retain(|_, passages| has_dialogue(passages));
    let mut stories = vec![false; records.len()];
    with_text().for_each(|row| stories[row] = 2 * texts.len() > count || texts.contains_key(&text_of(row)));
    stories
}

fn has_dialogue(passages: &[&str]) -> bool {
    let outcries: usize =
        passages.iter().map(|text| memchr::memchr2_iter(b'?', b'!', text.as_bytes()).count()).sum();
    if outcries < FEWEST_SPEECHES {
        return false;
    }
    let sentences = || passages.iter().flat_map(|text| text.split(['.', '?', '!']));
    let is_quoted = |sentence: &&str| {
        let rest = sentence.trim_start_matches(CLOSING_MARKS);
        rest.starts_with(char::is_whitespace) && rest.trim_start().starts_with(OPENING_MARKS)
    };
    let speeches = sentences().filter(is_quoted).count();
    speeches >= FEWEST_SPEECHES && speeches.min(outcries) as f32 >= DIALOGUE * sentences().count() as f32
}

/// Makes stop words of the speakers of a play or a transcript: "HAMLET. To be". Other names may be its subjects.
/// Says whether it is such a text.
pub(super) fn stop_speakers(reading: &Reading, tokens: &[Token], words: &mut [Word]) -> bool {
    let starts = || {
        (0..tokens.len())
            .filter(|&at| tokens[at].is(Token::CAPITALS_FORCED) && !tokens[at].is(Token::IN_TITLE))
    };
    let is_cue = |&at: &usize| {
        let written = &reading.forms[tokens[at].form()].written;
        tokens.get(at + 1).is_some_and(|next| next.is(Token::CAPITALS_FORCED))
            && written.len() > 2
            && written.chars().all(char::is_uppercase)
    };
    let cues: Vec<_> = starts().filter(is_cue).map(|at| words[at].key).collect();
    if cues.len() < FEWEST_SPEECHES {
        return false;
    }
    let speakers = FxHashSet::from_iter(cues.iter().copied());
    // Headings in capitals do not recur.
    let is_script =
        cues.len() >= 2 * speakers.len() && cues.len() as f32 >= DIALOGUE * starts().count() as f32;
    for (token, word) in tokens.iter().zip(words).filter(|_| is_script) {
        if speakers.contains(&word.key) && reading.forms[token.form()].written.starts_with(char::is_uppercase)
        {
            word.kind = Kind::Grammar;
        }
    }
    is_script
}

/// Makes stop words of a story's names. All capitals count, since few sentences open with a word that would be missed.
pub(super) fn stop_names(reading: &Reading, tokens: &[Token], words: &mut [Word], is_german: bool) {
    let form = |token: &Token| &reading.forms[token.form()];
    let mut nouns: FxHashMap<Key, f32> = FxHashMap::default();
    for (at, word) in words.iter().enumerate().filter(|_| is_german) {
        let before = &tokens[at.saturating_sub(2)..at];
        let has_article = before.iter().any(|token| ARTICLES.contains(&&*form(token).normal));
        *nouns.entry(word.key).or_default() += f32::from(has_article) - NOUN_AFTER_ARTICLE;
    }
    for (token, word) in tokens.iter().zip(words) {
        let is_noun = nouns.get(&word.key).is_some_and(|&excess| excess >= 0.0);
        let Form { written, normal } = form(token);
        // Two letters are what is left of "'em" and "wi'".
        let is_spoken = normal.len() <= 2 || SPOKEN.binary_search(&&**normal).is_ok();
        if is_spoken || written.starts_with(char::is_uppercase) && !is_noun {
            word.kind = Kind::Grammar;
        }
    }
}

/// The rows with a text, where short passages of stories are taken together until they make a scene.
pub(super) fn stretches(reading: &Reading) -> Vec<Range<usize>> {
    let mut stretches: Vec<Range<usize>> = Vec::new();
    for row in (0..reading.texts.len()).filter(|&row| !reading.texts[row].is_empty()) {
        let goes_on = |last: &&mut Range<usize>| {
            let length = reading.texts.span(row).end - reading.texts.span(last.start).start;
            last.end == row && reading.stories[last.start] && reading.stories[row] && length <= SCENE_WORDS
        };
        match stretches.last_mut().filter(goes_on) {
            Some(last) => last.end += 1,
            None => stretches.push(row..row + 1),
        }
    }
    stretches
}

/// Pieces of about two pages. A subject is repeated within one, and a favourite word of the author's is not.
pub(super) fn scenes<'a>(
    reading: &'a Reading,
    rows: Range<usize>,
    words: &[Word],
) -> impl Iterator<Item = Text<'a>> {
    let tokens = &reading.texts.items()[reading.texts.span(rows.start).start..][..words.len()];
    let length = words.len().div_ceil(words.len().div_ceil(SCENE_WORDS));
    let pieces = tokens.chunks(length).zip(words.chunks(length));
    pieces.map(|(tokens, words)| Text { tokens, words: words.to_vec(), has_body: true, has_characters: true })
}

/// Decides anew what each story stresses.
pub(super) fn weigh_mentions(mentions: &mut Ragged<Mention>, reading: &Reading, terms: usize) {
    let mut uses = vec![0u32; terms];
    mentions.items().iter().for_each(|mention| uses[mention.term.0 as usize] += u32::from(mention.uses));
    for row in (0..mentions.len()).filter(|&row| reading.stories[row]) {
        let length = reading.texts[row].len();
        let others = (reading.texts.items().len() - length).max(1);
        for mention in mentions.row_mut(row) {
            let own = usize::from(mention.uses);
            let expected =
                (uses[mention.term.0 as usize] as usize - own) as f32 * length as f32 / others as f32;
            let is_stressed = own as f32 >= STRESS.0 * expected && own >= 2 + length / STRESS.1;
            mention.emphasis = if is_stressed { Emphasis::Stressed } else { Emphasis::Incidental };
        }
    }
}

/// Finds the words that are names more often than not.
#[derive(Default)]
pub(super) struct NameCount(FxHashMap<Key, i64>);

impl NameCount {
    /// `words` are a text's, after its names were made stop words.
    pub(super) fn add(&mut self, words: &[Word]) {
        for word in words {
            *self.0.entry(word.key).or_default() += if word.kind == Kind::Grammar { 1 } else { -1 };
        }
    }

    pub(super) fn names(self) -> FxHashSet<Key> {
        self.0.into_iter().filter(|&(_, excess)| excess > 0).map(|(key, _)| key).collect()
    }
}
