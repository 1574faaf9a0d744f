//! The papers that hold a typed word or phrase, whether or not it is a term.

use super::Terms;
use super::spelling::{Kind, Spelling};
use crate::corpus::{Corpus, PaperId, tokens};

/// A word, or what hyphens and numbers cut it into: "CIFAR-10" and "CIFAR10" both have "cifar" and "10".
struct Piece {
    singular: String,
    /// Whether it may be half of what the query writes as one word. The "a" of "a symmetric" may not.
    can_join: bool,
}

fn pieces(word: &str, spelling: &Spelling) -> Vec<Piece> {
    let is_compound = word.contains('-');
    let parts = word.split('-').flat_map(|part| {
        let (letters, digits) = part.split_at(part.trim_end_matches(|c: char| c.is_ascii_digit()).len());
        // "L1" and "p53" are names of their own.
        if letters.len() > 2 { [letters, digits] } else { [part, ""] }
    });
    let piece = |part: &str| Piece {
        singular: spelling.singular(part).to_owned(),
        can_join: is_compound || spelling.word(part).kind == Kind::Content,
    };
    parts.filter(|part| !part.is_empty()).map(piece).collect()
}

impl Terms {
    /// The papers with the words in a row, whatever their capitals, hyphens and number. Ascending.
    pub(crate) fn papers_saying(&self, corpus: &Corpus, phrase: &str) -> Vec<PaperId> {
        let (lexicon, spelling) = (corpus.lexicon(), &self.dictionary.spelling);
        let (mut wanted, mut gaps) = (String::new(), Vec::new());
        let is_known =
            |word: &str| lexicon.words().iter().any(|known| known.split('-').any(|part| part == word));
        for Piece { singular, .. } in tokens::words(phrase).iter().flat_map(|word| pieces(word, spelling)) {
            // The corpus may have only the singular of what was typed.
            let stem = singular
                .strip_suffix('s')
                .filter(|stem| stem.len() > 3 && is_known(stem) && !is_known(&singular));
            wanted.push_str(stem.unwrap_or(&singular));
            gaps.push(wanted.len());
        }
        let by_word: Vec<_> = lexicon.words().iter().map(|word| pieces(word, spelling)).collect();
        let can_start: Vec<_> = by_word
            .iter()
            .map(|pieces| pieces.iter().any(|piece| wanted.starts_with(&piece.singular)))
            .collect();
        let is_match = |words: &[u32], skipped: usize| {
            let mut at = 0;
            for piece in words.iter().flat_map(|&word| &by_word[word as usize]).skip(skipped) {
                let is_whole = (at == 0 || gaps.contains(&at)) && gaps.contains(&(at + piece.singular.len()));
                if !wanted[at..].starts_with(&piece.singular) || !is_whole && !piece.can_join {
                    return false;
                }
                at += piece.singular.len();
                if at == wanted.len() {
                    return true;
                }
            }
            false
        };
        let has_run = |words: &[u32]| {
            let mut starts = (0..words.len()).filter(|&at| can_start[words[at] as usize]);
            starts.any(|at| {
                (0..by_word[words[at] as usize].len()).any(|skipped| is_match(&words[at..], skipped))
            })
        };
        let signed = signed_words(phrase);
        let holds = |&paper: &PaperId| {
            let (record, [title, body]) = (corpus.record(paper), lexicon.tokens(paper, true));
            // Of a text that was left out, only the words are known and not their order.
            let in_body =
                || if record.left_out.is_some() { body.chunks(1).any(has_run) } else { has_run(body) };
            let has_signs = || {
                let own = signed_words(&format!("{} {}", record.own_title(), record.text));
                signed.iter().all(|word| own.contains(word))
            };
            (has_run(title) || in_body()) && (signed.is_empty() || has_signs())
        };
        let mut papers: Vec<_> = corpus.papers().filter(holds).collect();
        papers.sort_unstable();
        papers
    }
}

/// The words that signs belong to, with them: "c++", "c#", "cd4+".
fn signed_words(text: &str) -> Vec<String> {
    let mut words = Vec::new();
    tokens::for_each_word(text, |word, span| {
        let rest = &text[span.end..];
        let signs = &rest[..rest.len() - rest.trim_start_matches(['+', '#']).len()];
        let last_part = word.rsplit('-').next().unwrap_or(word);
        words.extend((!signs.is_empty()).then(|| format!("{last_part}{signs}")));
    });
    words
}
