//! Cutting text into words.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Calls `visit` with each word in its normal form, and the bytes of `text` that it came from.
///
/// A word is a run of letters and digits, with inner hyphens: "t-SNE" and "3D" stay whole.
pub(crate) fn for_each_word(text: &str, mut visit: impl FnMut(&str, Range<usize>)) {
    let mut word = String::new();
    let mut emit = |span: Range<usize>| {
        normalise_into(&text[span.clone()], &mut word);
        visit(&word, span);
    };
    let mut open: Option<Range<usize>> = None;
    for (at, character) in text.char_indices() {
        if is_word_character(character) {
            open.get_or_insert(at..at).end = at + character.len_utf8();
        } else if let Some(span) = open.take_if(|span| !(is_hyphen(character) && span.end == at)) {
            emit(span);
        }
    }
    if let Some(span) = open {
        emit(span);
    }
}

/// The words of a text in their normal form.
pub(crate) fn words(text: &str) -> Vec<String> {
    let mut words = Vec::new();
    for_each_word(text, |word, _| words.push(word.to_owned()));
    words
}

fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || (!character.is_ascii() && is_combining_mark(character))
}

fn is_hyphen(character: char) -> bool {
    matches!(character, '-' | '\u{2010}' | '\u{2011}')
}

fn normalise_into(raw: &str, word: &mut String) {
    word.clear();
    if raw.is_ascii() {
        word.push_str(raw);
        word.make_ascii_lowercase();
    } else {
        let composed: String = raw.nfkc().map(|c| if is_hyphen(c) { '-' } else { c }).collect();
        word.push_str(&composed.to_lowercase());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hyphens_and_digits_stay_inside_words() {
        assert_eq!(
            words("t-SNE, 3D -- pre- and post\u{2010}hoc--so"),
            ["t-sne", "3d", "pre", "and", "post-hoc", "so"]
        );
    }

    #[test]
    fn composed_and_decomposed_letters_are_one_word() {
        assert_eq!(words("ΛΌΓΟΣ"), words("λο\u{301}γος"));
    }
}
