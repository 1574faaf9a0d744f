//! A text as words and punctuation marks. Quotation marks are left out, since they are the edition's.

use crate::corpus::tokens::for_each_word;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Mark,
    /// A word that follows another directly, so that a capital says something about it.
    Inner {
        is_capitalised: bool,
    },
    Opening,
}

pub(super) fn for_each_token(text: &str, mut visit: impl FnMut(&str, Kind)) {
    let mut end = 0;
    for_each_word(text, |word, span| {
        let gap = text.get(end..span.start).unwrap_or_default();
        for_each_mark(gap, end == 0, &mut visit);
        if word.starts_with(|first| matches!(first, '\u{3400}'..='\u{9fff}')) {
            // The small words of Chinese are single characters, and here they come in overlapping pairs.
            for character in text[end.max(span.start)..span.end].chars() {
                visit(character.encode_utf8(&mut [0; 4]), Kind::Opening);
            }
        } else if end > 0 && gap.trim().is_empty() {
            visit(word, Kind::Inner { is_capitalised: text[span.clone()].starts_with(char::is_uppercase) });
        } else {
            visit(word, Kind::Opening);
        }
        end = span.end;
    });
    for_each_mark(&text[end..], end == 0, &mut visit);
}

fn for_each_mark(gap: &str, mut may_open_speech: bool, visit: &mut impl FnMut(&str, Kind)) {
    let mut characters = gap.chars().peekable();
    while let Some(character) = characters.next() {
        let mut repeats = 0;
        while characters.next_if_eq(&character).is_some() {
            repeats += 1;
        }
        let mark = match character {
            '.' if repeats > 0 => "…",
            '…' => "…",
            '.' | '。' | '।' | '۔' | '։' | '።' => ".",
            ',' | '，' | '、' | '،' => ",",
            ';' | '；' | '؛' | '\u{37e}' => ";",
            ':' | '：' => ":",
            '!' | '！' => "!",
            '?' | '？' | '؟' => "?",
            '(' | '（' => "(",
            // Many languages open speech with a dash where other editions have quotation marks.
            '-' | '–' | '—' | '―' if !may_open_speech => "—",
            _ => continue,
        };
        may_open_speech = mark != "(";
        visit(mark, Kind::Mark);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tokens(text: &str) -> String {
        let mut tokens = Vec::new();
        for_each_token(text, |token, _| tokens.push(token.to_owned()));
        tokens.join(" ")
    }

    #[test]
    fn editions_of_one_sentence_give_the_same_tokens() {
        let editions = [
            "\"Well--I don't know...\" he said. \"Go!\"",
            "‘Well—I don’t know…’ he said. ‘_Go_!’",
            "— Well – I don't know… — he said.\n— Go!",
            "« Well - I don't know... » he said. « Go ! »",
        ];
        editions.iter().for_each(|text| assert_eq!(tokens(text), "well — i don t know … he said . go !"));
    }

    #[test]
    fn chinese_gives_each_character_once() {
        assert_eq!(tokens("「他来了，好。」"), "他 来 了 , 好 .");
    }
}
