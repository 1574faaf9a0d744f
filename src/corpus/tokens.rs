//! Cutting text into words.

use std::ops::Range;

use icu_segmenter::WordSegmenter;
use icu_segmenter::options::WordBreakInvariantOptions;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use wide::bytemuck::cast;
use wide::i8x16;

use super::Record;

const SOFT_HYPHEN: char = '\u{ad}';

/// What a character is to the tokeniser. A word never mixes two kinds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Script {
    /// A letter or digit of a script that puts spaces between words.
    Spaced,
    Han,
    Hiragana,
    Katakana,
    /// Thai, Lao, Burmese or Khmer, in which spaces part clauses.
    SoutheastAsian,
    /// An accent or a soft hyphen, which belongs to the character before it.
    Mark,
    Other,
}

impl Script {
    pub(super) fn of(character: char) -> Self {
        match character {
            'a'..='z' | 'A'..='Z' | '0'..='9' => Self::Spaced,
            '\0'..='\x7f' | '・' => Self::Other,
            '々' | '\u{3400}'..='\u{4dbf}' | '\u{4e00}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' => Self::Han,
            '\u{20000}'..='\u{323af}' => Self::Han,
            '\u{3041}'..='\u{3096}' => Self::Hiragana,
            '\u{30a1}'..='\u{30fe}' | '\u{ff66}'..='\u{ff9f}' => Self::Katakana,
            _ if character == SOFT_HYPHEN || is_combining_mark(character) => Self::Mark,
            '\u{e01}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}'
                if character.is_alphabetic() =>
            {
                Self::SoutheastAsian
            }
            _ if character.is_alphanumeric() => Self::Spaced,
            _ => Self::Other,
        }
    }
}

/// Calls `visit` with each word in its normal form, and the bytes of `text` that it came from.
///
/// A word is a run of letters and digits, with inner hyphens: "t-SNE" and "3D" stay whole. Chinese
/// characters, which no spaces group, give every pair of neighbours, so those spans overlap.
pub(crate) fn for_each_word(text: &str, mut visit: impl FnMut(&str, Range<usize>)) {
    let mut buffer = String::new();
    let mut at = 0;
    while at < text.len() {
        // Most words are in lower case and stand before a space.
        let end = at + small_letters(&text.as_bytes()[at..]);
        if end > at && matches!(text.as_bytes().get(end), Some(b' ' | b',' | b'.')) {
            visit(&text[at..end], at..end);
            at = end + 1;
            continue;
        }
        let mut emit = |span: Range<usize>| visit(normal_form(&text[span.clone()], &mut buffer), span);
        let Some(first) = text[at..].chars().next() else { break };
        let script = Script::of(first);
        if matches!(script, Script::Other | Script::Mark) {
            at += first.len_utf8();
            continue;
        }
        let end = at + run_length(&text[at..], script);
        if script == Script::Han {
            for_each_pair(text, at..end, &mut emit);
        } else if script == Script::SoutheastAsian {
            let segmenter = WordSegmenter::new_lstm(WordBreakInvariantOptions::default());
            let bounds: Vec<_> = segmenter.segment_str(&text[at..end]).collect();
            bounds.windows(2).for_each(|word| emit(at + word[0]..at + word[1]));
        } else {
            emit(at..end);
        }
        at = end;
    }
}

/// How many of the first sixteen bytes are small letters in a row. A loop would end unpredictably.
#[inline]
fn small_letters(bytes: &[u8]) -> usize {
    let Some(&ahead) = bytes.first_chunk::<16>() else { return 0 };
    let ahead: i8x16 = cast(ahead);
    let is_small = ahead.simd_gt(i8x16::splat(b'a' as i8 - 1)) & ahead.simd_lt(i8x16::splat(b'z' as i8 + 1));
    is_small.to_bitmask().trailing_ones() as usize
}

/// About how many words some records have, to reserve room for them. A list that grows leaves its old copies behind in wasm.
pub(crate) fn likely_count<'a>(records: impl Iterator<Item = &'a Record>) -> usize {
    let count = |text: &str| 1 + memchr::memchr_iter(b' ', text.as_bytes()).count();
    let chunks: usize = records.map(|record| count(&record.title) + count(record.body())).sum();
    chunks + chunks / 8
}

/// The words of a text in their normal form.
pub(crate) fn words(text: &str) -> Vec<String> {
    let mut words = Vec::new();
    for_each_word(text, |word, _| words.push(word.to_owned()));
    words
}

/// The length of the run of one script that a text starts with.
fn run_length(text: &str, script: Script) -> usize {
    let mut length = 0;
    loop {
        if script == Script::Spaced {
            length +=
                text.as_bytes()[length..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
        }
        let mut ahead = text[length..].chars();
        let Some(next) = ahead.next() else { return length };
        let goes_on = match Script::of(next) {
            Script::Mark => script != Script::Han,
            Script::Other => {
                is_hyphen(next) && script == Script::Spaced && ahead.next().map(Script::of) == Some(script)
            }
            other => other == script,
        };
        if !goes_on {
            return length;
        }
        length += next.len_utf8();
    }
}

/// The pairs of neighbours in a run of Chinese characters. One that stands alone is a word.
fn for_each_pair(text: &str, run: Range<usize>, emit: &mut dyn FnMut(Range<usize>)) {
    let spans: Vec<_> = text[run.clone()]
        .char_indices()
        .map(|(at, c)| run.start + at..run.start + at + c.len_utf8())
        .collect();
    if spans.len() == 1 {
        emit(run);
    }
    spans.windows(2).for_each(|pair| emit(pair[0].start..pair[1].end));
}

fn is_hyphen(character: char) -> bool {
    matches!(character, '-' | '\u{2010}' | '\u{2011}')
}

fn normal_form<'a>(raw: &'a str, buffer: &'a mut String) -> &'a str {
    if raw.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
        return raw;
    }
    if raw.is_ascii() {
        raw.clone_into(buffer);
        buffer.make_ascii_lowercase();
    } else {
        let composed =
            raw.chars().filter(|&c| c != SOFT_HYPHEN).nfkc().map(|c| if is_hyphen(c) { '-' } else { c });
        *buffer = composed.collect::<String>().to_lowercase();
    }
    buffer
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

    #[test]
    fn soft_hyphens_and_ligatures_leave_no_trace() {
        assert_eq!(words("clas\u{ad}siﬁer"), ["classifier"]);
    }

    #[test]
    fn chinese_gives_pairs_and_japanese_parts_at_each_change_of_script() {
        assert_eq!(words("用GPU训练模型。"), ["用", "gpu", "训练", "练模", "模型"]);
        assert_eq!(
            words("機械翻訳はﾃﾞｰﾀとモデルを使う"),
            ["機械", "械翻", "翻訳", "は", "データ", "と", "モデル", "を", "使", "う"]
        );
    }
}
