use super::{Interner, PaperId, Ragged, Record, tokens};
use crate::math::in_own_call;

/// Every word of every record, stop words and rare words included.
/// A vocabulary for any settings and any part of the corpus is a renumbering of it.
#[derive(Clone, Default)]
pub(crate) struct Lexicon {
    words: Vec<String>,
    /// Two rows for each paper: its title and its text.
    tokens: Ragged<u32>,
}

impl Lexicon {
    pub(crate) fn new<'a>(records: impl Iterator<Item = &'a Record> + Clone) -> Self {
        let mut lexicon =
            Self { words: Vec::new(), tokens: Ragged::with_capacity(tokens::likely_count(records.clone())) };
        let (mut interner, mut row) = (Interner::default(), Vec::new());
        for text in records.flat_map(|record| [record.own_title(), record.body()]) {
            in_own_call(|| {
                tokens::for_each_word(text, |word, span| {
                    let number = interner.number(word, text, span.start);
                    if number as usize == lexicon.words.len() {
                        lexicon.words.push(word.to_owned());
                    }
                    row.push(number);
                });
                lexicon.tokens.push(row.drain(..));
            });
        }
        lexicon
    }

    pub(crate) fn token_count(&self) -> usize {
        self.tokens.items().len()
    }

    pub(crate) fn words(&self) -> &[String] {
        &self.words
    }

    /// A paper's title and text as places in [`Self::words`]. The title is empty unless asked for.
    pub(crate) fn tokens(&self, paper: PaperId, with_title: bool) -> [&[u32]; 2] {
        let first = paper.0 as usize * 2;
        [if with_title { &self.tokens[first] } else { &[] }, &self.tokens[first + 1]]
    }

    /// For each word, how often the papers use it.
    pub(crate) fn use_counts(&self, papers: &[PaperId], with_titles: bool) -> Vec<u32> {
        let mut counts = vec![0; self.words.len()];
        for &paper in papers {
            self.tokens(paper, with_titles)
                .into_iter()
                .flatten()
                .for_each(|&word| counts[word as usize] += 1);
        }
        counts
    }

    /// For each word, how many of the papers hold it.
    pub(crate) fn paper_counts(&self, papers: &[PaperId], with_titles: bool) -> Vec<u32> {
        let mut counts = vec![0; self.words.len()];
        let mut last_seen = vec![u32::MAX; self.words.len()];
        for &paper in papers {
            in_own_call(|| {
                for &word in self.tokens(paper, with_titles).into_iter().flatten() {
                    let is_new = std::mem::replace(&mut last_seen[word as usize], paper.0) != paper.0;
                    counts[word as usize] += u32::from(is_new);
                }
            });
        }
        counts
    }
}
