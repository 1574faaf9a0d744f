//! Stories, whose names are those of characters. A novel repeats nothing as it does those, yet they name no subject.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Mention;
use super::phrases::Text;
use super::reading::{Form, Reading, Token};
use super::spelling::{Key, Kind, Word};
use crate::corpus::Ragged;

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
/// The grammar and the forms of address of English dialogue, which the stop list lacks. Sorted.
const SPOKEN: [&str; 29] = [
    "ain", "art", "canst", "cried", "didst", "dost", "doth", "hast", "hath", "madam", "miss", "nay",
    "replied", "said", "says", "shalt", "sir", "tha", "thee", "thine", "thou", "thy", "tis", "twas", "unto",
    "wert", "wilt", "yea", "yer",
];
const SCENE_WORDS: usize = 700;
/// A story stresses a term if it uses it this many times as often as the corpus, and once more for every so many words.
const STRESS: (f32, usize) = (2.5, 6000);

/// For each text, whether it is a story. Where most are, so are those without dialogue.
pub(super) fn stories<'a>(texts: impl Iterator<Item = &'a str>) -> Vec<bool> {
    let mut stories: Vec<_> = texts.map(has_dialogue).collect();
    if 2 * stories.iter().filter(|&&is_story| is_story).count() > stories.len() {
        stories.fill(true);
    }
    stories
}

fn has_dialogue(text: &str) -> bool {
    let outcries = memchr::memchr2_iter(b'?', b'!', text.as_bytes()).count();
    if outcries < FEWEST_SPEECHES {
        return false;
    }
    let sentences = || text.split(['.', '?', '!']);
    let is_quoted = |sentence: &&str| {
        let rest = sentence.trim_start_matches(CLOSING_MARKS);
        rest.starts_with(char::is_whitespace) && rest.trim_start().starts_with(OPENING_MARKS)
    };
    let speeches = sentences().filter(is_quoted).count() + text.lines().filter(is_cue).count();
    speeches >= FEWEST_SPEECHES && speeches.min(outcries) as f32 >= DIALOGUE * sentences().count() as f32
}

/// A line of a play that names its speaker: "HAMLET. To be".
fn is_cue(line: &&str) -> bool {
    let speaker = line.trim().split(['.', ':']).next().unwrap_or_default();
    (3..25).contains(&speaker.len()) && speaker.chars().all(|c| c.is_uppercase() || c == ' ')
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

/// Pieces of about two pages. A subject is repeated within one, and a favourite word of the author's is not.
pub(super) fn scenes<'a>(story: &Text<'a>) -> impl Iterator<Item = Text<'a>> {
    let pieces = story.tokens.chunks(SCENE_WORDS).zip(story.words.chunks(SCENE_WORDS));
    pieces.map(|(tokens, words)| Text { tokens, words: words.to_vec(), has_body: story.has_body })
}

/// Decides anew what each story stresses.
pub(super) fn weigh_mentions(mentions: &mut Ragged<Mention>, reading: &Reading, terms: usize) {
    let mut uses = vec![0u32; terms];
    mentions.items().iter().for_each(|mention| uses[mention.term.0 as usize] += u32::from(mention.uses));
    for row in (0..mentions.len()).filter(|&row| reading.stories[row]) {
        let length = reading.texts[row].len();
        let others = (reading.texts.items().len() - length).max(1);
        for mention in mentions.row_mut(row).iter_mut().filter(|_| length > 0) {
            let own = usize::from(mention.uses);
            let expected =
                (uses[mention.term.0 as usize] as usize - own) as f32 * length as f32 / others as f32;
            mention.is_stressed = own as f32 >= STRESS.0 * expected && own >= 2 + length / STRESS.1;
            mention.is_incidental = !mention.is_stressed;
        }
    }
}

/// Finds the words that are names more often than not.
#[derive(Default)]
pub(super) struct NameCount(FxHashMap<Key, i64>);

impl NameCount {
    /// `words` are a text's, after [`stop_names`] if it is a story.
    pub(super) fn add(&mut self, words: &[Word]) {
        for word in words {
            *self.0.entry(word.key).or_default() += if word.kind == Kind::Grammar { 1 } else { -1 };
        }
    }

    pub(super) fn names(self) -> FxHashSet<Key> {
        self.0.into_iter().filter(|&(_, excess)| excess > 0).map(|(key, _)| key).collect()
    }
}
