//! BERT's uncased tokenizer.

use rustc_hash::FxHashMap;
use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

const UNKNOWN: u32 = 100;
const START: u32 = 101;
const END: u32 = 102;
const LONGEST_WORD: usize = 100;

#[derive(Deserialize)]
pub(super) struct WordPiece {
    /// Pieces that continue a word start with `##`.
    vocab: FxHashMap<String, u32>,
}

impl WordPiece {
    pub(super) fn read(tokenizer_json: &[u8]) -> Option<Self> {
        #[derive(Deserialize)]
        struct File {
            model: WordPiece,
        }
        serde_json::from_slice(tokenizer_json).ok().map(|File { model }| model)
    }

    pub(super) fn tokens(&self, text: &str, most: usize) -> Vec<u32> {
        let mut spaced = String::new();
        for character in text.nfd().flat_map(char::to_lowercase).filter(|&c| !is_dropped(c)) {
            match stands_alone(character) {
                true => spaced.extend([' ', character, ' ']),
                false => spaced.push(character),
            }
        }
        let pieces =
            spaced.split_whitespace().flat_map(|word| self.pieces(word).unwrap_or_else(|| vec![UNKNOWN]));
        [START].into_iter().chain(pieces.take(most - 2)).chain([END]).collect()
    }

    /// Takes the longest known piece, again and again.
    fn pieces(&self, word: &str) -> Option<Vec<u32>> {
        let (mut pieces, mut rest) =
            (Vec::new(), Some(word).filter(|word| word.chars().count() <= LONGEST_WORD)?);
        while !rest.is_empty() {
            let mut piece = [if pieces.is_empty() { "" } else { "##" }, rest].concat();
            let marker = piece.len() - rest.len();
            while !self.vocab.contains_key(&piece) {
                piece.pop().filter(|_| piece.len() > marker)?;
            }
            pieces.push(self.vocab[&piece]);
            rest = &rest[piece.len() - marker..];
        }
        Some(pieces)
    }
}

/// Accents, and what is not seen.
fn is_dropped(character: char) -> bool {
    let is_format =
        matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{fffd}');
    is_format || is_combining_mark(character) || character.is_control() && !character.is_whitespace()
}

/// Punctuation, and Chinese characters.
fn stands_alone(character: char) -> bool {
    character.is_ascii_punctuation()
        || matches!(character, '¡' | '§' | '«' | '¶' | '·' | '»' | '¿' | '\u{2010}'..='\u{2027}' | '\u{2030}'..='\u{2043}')
        || matches!(character, '\u{3001}'..='\u{3003}' | '\u{3008}'..='\u{3011}' | '\u{3400}'..='\u{9fff}')
        || matches!(character, '！' | '（' | '）' | '，' | '：' | '；' | '？' | '\u{20000}'..='\u{2ceaf}')
}
