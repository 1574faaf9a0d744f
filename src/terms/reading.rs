//! Texts as runs of words, which keep their capitals and know where punctuation parts them.

use std::ops::Range;

use crate::corpus::{Interner, Ragged, tokens};

/// One use of a written form, and how it stands to the token before it.
#[derive(Clone, Copy, Default)]
pub(super) struct Token(u32);

impl Token {
    /// No phrase reaches back over this token's start.
    pub(super) const AFTER_BREAK: u32 = 1 << 31;
    /// In a title or at the start of a sentence, where capitals say nothing about a word.
    pub(super) const CAPITALS_FORCED: u32 = 1 << 30;
    pub(super) const IN_TITLE: u32 = 1 << 29;
    pub(super) const IN_BRACKETS: u32 = 1 << 28;
    pub(super) const BEFORE_STOP: u32 = 1 << 27;
    /// No space comes before it, as in Japanese.
    pub(super) const UNSPACED: u32 = 1 << 26;
    /// A pair of Chinese characters that begins with the last one's second.
    const OVERLAPS: u32 = 1 << 25;

    pub(super) fn form(self) -> usize {
        (self.0 % Self::OVERLAPS) as usize
    }

    pub(super) fn is(self, flag: u32) -> bool {
        self.0 & flag != 0
    }
}

pub(super) struct Form {
    pub(super) written: String,
    /// In lower case, and without the ending of a possessive.
    pub(super) normal: String,
}

#[derive(Default)]
pub(super) struct Reading {
    pub(super) forms: Vec<Form>,
    /// A row for each text.
    pub(super) texts: Ragged<Token>,
    /// Which of them are stories. Empty if that has not been asked.
    pub(super) stories: Vec<bool>,
    interner: Interner,
}

impl Reading {
    pub(super) fn with_capacity(tokens: usize) -> Self {
        Self { texts: Ragged::with_capacity(tokens), ..Self::default() }
    }

    pub(super) fn of(title: &str, text: &str) -> Self {
        let mut reading = Self::default();
        reading.add(title, text);
        reading
    }

    pub(super) fn add(&mut self, title: &str, text: &str) {
        let mut row = Vec::new();
        self.read(title, Token::IN_TITLE | Token::CAPITALS_FORCED, &mut row);
        self.read(text, 0, &mut row);
        self.texts.push(row);
    }

    fn read(&mut self, text: &str, common_flags: u32, row: &mut Vec<Token>) {
        let mut addresses = addresses(text).peekable();
        let mut last_end = None;
        tokens::for_each_word(text, |word, span| {
            while addresses.next_if(|address| address.end <= span.start).is_some() {}
            let is_address = addresses.peek().is_some_and(|address| address.start <= span.start);
            let is_command = text[..span.start].ends_with('\\');
            let ends_citation = word == "al" && text[..span.start].trim_end().ends_with(" et");
            if is_address || is_command || ends_citation || last_end.is_some_and(|end| span.end <= end) {
                return;
            }
            let rest = &text[span.end..];
            let (signs, possessive) = (signs(rest), possessive(rest));
            let end = span.end + signs.len() + possessive.len();
            let mut flags = match last_end.replace(end) {
                None => Token::AFTER_BREAK | Token::CAPITALS_FORCED,
                Some(last) if last > span.start => Token::OVERLAPS | Token::UNSPACED,
                Some(last) => flags_of_gap(&text[last..span.start]),
            };
            if text[..span.start].ends_with(['(', '（']) && text[end..].starts_with([')', '）', ';', ',']) {
                flags |= Token::IN_BRACKETS;
            }
            if rest.starts_with('.') {
                flags |= Token::BEFORE_STOP;
            }
            let written = &text[span.start..end];
            let number = self.interner.number(written, text, span.start);
            if number < Token::OVERLAPS {
                if number as usize == self.forms.len() {
                    self.forms.push(Form { written: written.to_owned(), normal: format!("{word}{signs}") });
                }
                row.push(Token(number | flags | common_flags));
            }
        });
    }

    pub(super) fn written(&self, tokens: &[Token]) -> String {
        let mut text = String::new();
        for token in tokens {
            let is_first = text.is_empty();
            text.extend((!is_first && !token.is(Token::UNSPACED)).then_some(' '));
            let repeated = usize::from(!is_first && token.is(Token::OVERLAPS));
            text.extend(self.forms[token.form()].written.chars().skip(repeated).filter(|&c| c != '\u{ad}'));
        }
        text
    }
}

fn flags_of_gap(gap: &str) -> u32 {
    // TeX writes "k-means" as "$k$-means".
    let is_space = |c: char| c.is_whitespace() || c == '$';
    match gap {
        " " | "$-" | "–" => 0,
        "" => Token::UNSPACED,
        _ if gap.contains(['.', '!', '?', ':', '。']) || gap.matches('\n').count() > 1 => {
            Token::AFTER_BREAK | Token::CAPITALS_FORCED
        }
        _ if gap.chars().all(is_space) => 0,
        _ => Token::AFTER_BREAK,
    }
}

/// What makes "C++" and "C#" of a "C".
fn signs(rest: &str) -> &'static str {
    ending(rest, ["++", "#"])
}

fn possessive(rest: &str) -> &'static str {
    ending(rest, ["'s", "’s"])
}

fn ending(rest: &str, endings: [&'static str; 2]) -> &'static str {
    let ends_word = |ending: &&str| {
        rest.strip_prefix(ending).is_some_and(|after| !after.starts_with(char::is_alphanumeric))
    };
    endings.into_iter().find(ends_word).unwrap_or_default()
}

/// Where web and e-mail addresses lie, in order.
fn addresses(text: &str) -> impl Iterator<Item = Range<usize>> {
    let is_address = |chunk: &&str| {
        let has_domain = chunk.trim_end_matches('.').contains('.');
        let has_path = || chunk.split_once('/').is_some_and(|(host, _)| ends_in_domain(host));
        chunk.contains("://") || has_domain && (chunk.contains('@') || chunk.contains("www.") || has_path())
    };
    let chunks = text.split(|c: char| !c.is_ascii_graphic());
    chunks.filter(|chunk| chunk.bytes().any(|byte| matches!(byte, b'.' | b'/'))).filter(is_address).map(
        |chunk| {
            let start = chunk.as_ptr().addr() - text.as_ptr().addr();
            start..start + chunk.len()
        },
    )
}

fn ends_in_domain(host: &str) -> bool {
    host.rsplit_once('.')
        .is_some_and(|(_, last)| last.len() > 1 && last.bytes().all(|b| b.is_ascii_lowercase()))
}
