use std::cmp::Reverse;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::stop_words::{StopWords, check_language};
use super::{Lexicon, PaperId};
use crate::error::{Result, check_range};
use crate::stored::stored;

/// Below this many papers, asking for a word to be in two would leave too few words.
const TINY_CORPUS: usize = 20;

/// Which words the models see.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct WordSettings {
    /// Whether a paper's title counts among its words.
    pub use_titles: bool,
    /// The ISO 639-1 codes of the languages whose stop lists apply.
    pub stop_lists: Vec<String>,
    /// Further words to leave out.
    pub stop_words: Vec<String>,
    /// Words to keep although a list or the rule on short words would leave them out.
    pub kept_words: Vec<String>,
    /// Whether to leave out numbers and single letters.
    pub drop_short: bool,
    /// The fewest papers that must hold a word. `None` is 2, or 1 in a tiny corpus.
    pub min_papers: Option<u32>,
}

impl Default for WordSettings {
    fn default() -> Self {
        Self {
            use_titles: true,
            stop_lists: vec!["en".to_owned()],
            stop_words: Vec::new(),
            kept_words: Vec::new(),
            drop_short: true,
            min_papers: None,
        }
    }
}

impl WordSettings {
    /// Leaves out no word for what it is.
    pub fn keep_stop_words(&mut self) {
        self.stop_lists.clear();
        self.stop_words.clear();
        self.drop_short = false;
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.stop_lists.iter().try_for_each(|code| check_language(code))?;
        check_range("The fewest papers for a word", self.min_papers.unwrap_or(1), 1, 1_000_000)
    }

    pub(crate) fn min_papers_among(&self, papers: usize) -> u32 {
        self.min_papers.unwrap_or(if papers < TINY_CORPUS { 1 } else { 2 })
    }
}

/// The words that a model knows. The commonest come first, so that their rows share the cache.
#[derive(Clone)]
pub(crate) struct Vocabulary {
    settings: WordSettings,
    words: Vec<String>,
    paper_counts: Vec<u32>,
    numbers: OnceLock<FxHashMap<String, u32>>,
    stop_words: OnceLock<StopWords>,
}
stored!(Vocabulary {
    "settings": settings, "words": words, "paper_counts": paper_counts, ..numbers, ..stop_words
});

impl Vocabulary {
    pub(crate) fn new(lexicon: &Lexicon, papers: &[PaperId], settings: &WordSettings) -> Self {
        let stop_words = StopWords::new(settings);
        let min_papers = settings.min_papers_among(papers.len());
        let counted = lexicon.words().iter().zip(lexicon.paper_counts(papers, settings.use_titles));
        let mut kept: Vec<_> =
            counted.filter(|&(word, count)| count >= min_papers && !stop_words.contains(word)).collect();
        kept.sort_unstable_by_key(|&(word, count)| (Reverse(count), word));
        let (words, paper_counts) = kept.into_iter().map(|(word, count)| (word.clone(), count)).unzip();
        Self {
            settings: settings.clone(),
            words,
            paper_counts,
            numbers: OnceLock::new(),
            stop_words: stop_words.into(),
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.words.len()
    }

    pub(crate) fn settings(&self) -> &WordSettings {
        &self.settings
    }

    pub(crate) fn word(&self, number: u32) -> &str {
        &self.words[number as usize]
    }

    /// The number of a word in its normal form.
    pub(crate) fn number(&self, word: &str) -> Option<u32> {
        self.numbers.get_or_init(|| self.words.iter().cloned().zip(0..).collect()).get(word).copied()
    }

    /// For each word, how many training papers hold it.
    pub(crate) fn paper_counts(&self) -> &[u32] {
        &self.paper_counts
    }

    pub(crate) fn is_stop_word(&self, word: &str) -> bool {
        self.stop_words.get_or_init(|| StopWords::new(&self.settings)).contains(word)
    }
}
