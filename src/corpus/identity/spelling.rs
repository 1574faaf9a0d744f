//! When two ways of writing a name differ only in case, accents, punctuation or "Last, First" order.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

// What may lie between two letters. Case and punctuation often leave more than one reading open.
const ONE_WORD: u8 = 1;
const TWO_INITIALS: u8 = 2;
const TWO_WORDS: u8 = 4;
const ANYTHING: u8 = ONE_WORD | TWO_INITIALS | TWO_WORDS;

pub(super) const HYPHENS: [char; 3] = ['-', '\u{2010}', '\u{2011}'];

/// The words of a name, with the given names first.
pub(super) struct Words<'a> {
    words: Vec<&'a str>,
    /// "Jr.", "III" and the like.
    pub(super) suffix: Option<&'a str>,
    /// Whether the last word may be initials, as in "Smith JA", or a surname, as in "Tao LI".
    may_end_in_initials: bool,
}

/// One reading of a name: its letters, and where its words may part.
#[derive(Clone)]
pub(super) struct Spelling {
    pub(super) letters: String,
    /// What may lie before each letter.
    gaps: Vec<u8>,
}

impl<'a> Words<'a> {
    pub(super) fn new(written: &'a str) -> Self {
        let is_separator = |c: char| c.is_whitespace() || matches!(c, '.' | '_');
        let parts = written.rsplit([',', '，']).flat_map(|part| part.split(is_separator));
        let mut words: Vec<_> = parts.filter(|word| word.chars().any(char::is_alphanumeric)).collect();

        let has_lower_case = written.chars().any(char::is_lowercase);
        let first_written = written.split(is_separator).find(|word| !word.is_empty());
        let is_suffix = |word: &&str| match *word {
            "JR" | "SR" => !has_lower_case,
            _ => ["jr", "sr", "ii", "iii", "iv"].iter().any(|suffix| word.eq_ignore_ascii_case(suffix)),
        };
        let place = words.iter().position(|word| is_suffix(word) && Some(*word) != first_written);
        let suffix = place.filter(|_| words.len() > 2).map(|place| words.remove(place));

        let trailing = words.iter().rev().take_while(|word| is_initials(word)).count();
        words.rotate_right(trailing);
        let may_end_in_initials = has_lower_case
            && !written.contains(',')
            && matches!(words[..], [_, .., last] if trailing == 0 && is_short_capitals(last));
        Self { words, suffix, may_end_in_initials }
    }

    pub(super) fn parts(written: &str) -> Vec<String> {
        let usual = Words::new(written);
        let words = usual.with_initials_first().unwrap_or(usual).words;
        let Some((surname, given)) = words.split_last() else { return Vec::new() };
        let has_lower_case = written.chars().any(char::is_lowercase);
        let mut parts = Vec::new();
        for word in given.iter().flat_map(|word| word.split(HYPHENS)) {
            if has_lower_case && is_short_capitals(word) {
                parts.extend(word.split_inclusive(|_| true).map(fold));
            } else {
                parts.push(fold(word));
            }
        }
        parts.push(fold(surname));
        parts.retain(|part| !part.is_empty());
        parts
    }

    /// The same words, read as a surname followed by initials without dots.
    fn with_initials_first(&self) -> Option<Self> {
        self.may_end_in_initials.then(|| {
            let mut words = self.words.clone();
            let last = words.pop().unwrap_or_default();
            words.splice(..0, last.split_inclusive(|_| true));
            Self { words, suffix: self.suffix, may_end_in_initials: false }
        })
    }
}

impl Spelling {
    /// The readings of a name, the likelier first. A name without any letter is taken as it stands.
    pub(super) fn readings(written: &str) -> impl Iterator<Item = Self> + use<> {
        let words = Words::new(written);
        let mut usual = Self::new(&words);
        if usual.letters.is_empty() {
            usual.letters = written.trim().to_owned();
        }
        std::iter::once(usual).chain(words.with_initials_first().map(|words| Self::new(&words)))
    }

    fn new(name: &Words<'_>) -> Self {
        let mut spelling = Self { letters: String::new(), gaps: Vec::new() };
        let mut after_initial = false;
        for word in name.words.iter().chain(&name.suffix) {
            let is_initial = is_initials(word);
            let follows_initial = std::mem::replace(&mut after_initial, is_initial);
            spelling
                .push(word, if is_initial && follows_initial { TWO_INITIALS | TWO_WORDS } else { TWO_WORDS });
        }
        spelling
    }

    fn push(&mut self, word: &str, gap_before: u8) {
        let mut gap = Some(gap_before);
        let mut previous = ' ';
        for_each_letter(word, |original, folded| {
            let Some(folded) = folded else {
                gap = gap.or(Some(ANYTHING));
                return;
            };
            // "Bo" is a word, whereas "BO" and "bo" may also be two initials.
            let is_capitalised = previous.is_uppercase() && original.is_lowercase();
            let within = if is_capitalised { ONE_WORD } else { ONE_WORD | TWO_INITIALS };
            let before = gap.take().unwrap_or(within);
            let is_open = is_written_without_spaces(folded) || self.letters.is_empty();
            self.gaps.push(if is_open { ANYTHING } else { before });
            self.letters.push(folded);
            previous = original;
        });
    }

    /// For spellings with the same letters: whether they can part into the same words.
    pub(super) fn parts_like(&self, other: &Self) -> bool {
        self.gaps.iter().zip(&other.gaps).all(|(own, others)| own & others != 0)
    }
}

/// The letters and digits of a text, without case or accents.
pub(crate) fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    for_each_letter(text, |_, letter| folded.extend(letter.map(without_stroke)));
    folded
}

/// Visits each character with its folded form, or with `None` if it is punctuation. Accents are passed over.
fn for_each_letter(text: &str, mut visit: impl FnMut(char, Option<char>)) {
    if text.is_ascii() {
        return text
            .chars()
            .for_each(|c| visit(c, c.is_ascii_alphanumeric().then(|| c.to_ascii_lowercase())));
    }
    let mut base = ' ';
    for character in text.nfkd() {
        if is_combining_mark(character) {
            // Past Latin and Greek, a mark makes another letter or is a vowel. Only ё is often written е.
            let is_accent = base < '\u{400}' || matches!((base, character), ('е' | 'Е', '\u{308}'));
            if !is_accent {
                visit(character, Some(character));
            }
            continue;
        }
        base = character;
        if !character.is_alphanumeric() || matches!(character, 'ʻ' | 'ʼ' | 'ʹ') {
            visit(character, None);
            continue;
        }
        for lower in character.to_lowercase() {
            match lower {
                'ß' => (0..2).for_each(|_| visit(character, Some('s'))),
                'ς' => visit(character, Some('σ')),
                _ => visit(character, Some(lower)),
            }
        }
    }
}

/// These are letters of their own, so they join no names, but people search without them.
fn without_stroke(letter: char) -> char {
    match letter {
        'ø' => 'o',
        'ł' => 'l',
        'đ' => 'd',
        'ı' => 'i',
        _ => letter,
    }
}

/// "J" or "J-P", in either case.
fn is_initials(word: &str) -> bool {
    word.split(HYPHENS).all(|piece| {
        let mut letters = piece.chars().filter(|&c| c.is_alphanumeric());
        let is_cased = letters.next().is_none_or(|c| c.is_uppercase() || c.is_lowercase());
        is_cased && letters.next().is_none()
    })
}

fn is_short_capitals(word: &str) -> bool {
    word.chars().all(char::is_uppercase) && word.chars().count() <= 3
}

/// Chinese, Japanese and Korean.
pub(super) fn is_written_without_spaces(letter: char) -> bool {
    matches!(letter, '\u{1100}'..='\u{11ff}' | '\u{3040}'..='\u{9fff}' | '\u{20000}'..='\u{323af}')
}
