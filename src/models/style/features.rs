//! What style is measured by: words, marks and pairs of them that many texts and several authors use.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Sample;
use super::tokens::{Kind, for_each_token};
use crate::job::Pace;
use crate::math::best;

const STAGE: &str = "Counting words and marks";
/// A feature is found in this share of the texts at least, which keeps out the words of a subject.
const LEAST_SPREAD: f32 = 0.3;
/// Short texts have few such words, so the most widespread are taken up to this number.
const FEWEST_SINGLES: usize = 300;
const MOST_SINGLES: usize = 2000;
const MOST_FEATURES: usize = 4000;
/// A word is a name if it has a capital within sentences this often.
const NAME_SHARE: f32 = 0.7;
/// Stands for every word that is no feature. It takes part in pairs, as in "the … of".
const OTHER: u16 = u16::MAX;
const SLICE_TOKENS: usize = 100_000;

/// A text as the numbers of its words and marks.
#[derive(Default)]
pub(super) struct Tokens {
    numbers: Vec<u16>,
    /// Where each word is among those.
    words: Vec<u32>,
}

impl Tokens {
    pub(super) fn word_count(&self) -> usize {
        self.words.len()
    }

    pub(super) fn has_features(&self) -> bool {
        self.words.iter().any(|&place| self.numbers[place as usize] != OTHER)
    }

    pub(super) fn whole(&self) -> Range<usize> {
        0..self.word_count()
    }

    fn of_words(&self, words: &Range<usize>) -> &[u16] {
        let place = |word: usize| self.words.get(word).map_or(self.numbers.len(), |&place| place as usize);
        &self.numbers[place(words.start)..place(words.end)]
    }
}

/// `count` runs of `length` words, spread evenly from the first word of a range to its last.
pub(super) fn windows(
    words: Range<usize>,
    length: usize,
    count: usize,
) -> impl Iterator<Item = Range<usize>> {
    let length = length.min(words.len());
    let room = (words.len() - length) as u64;
    (0..count as u64).map(move |number| {
        let offset = if count == 1 { room / 2 } else { room * number / (count as u64 - 1) };
        let start = words.start + offset as usize;
        start..start + length
    })
}

/// The columns are first the single words and marks, commonest first, and then the pairs.
pub(super) struct Features {
    pub(super) singles: Vec<String>,
    numbers: FxHashMap<String, u16>,
    pairs: FxHashMap<[u16; 2], u32>,
}

/// How widely something is used.
#[derive(Default, Clone)]
struct Use {
    count: u32,
    texts: u32,
    last_text: u32,
    first_author: Option<u32>,
    is_shared: bool,
    inner: u32,
    capitalised: u32,
}

impl Use {
    fn add(&mut self, text: usize, authors: &[u32]) {
        self.count += 1;
        if self.texts == 0 || self.last_text != text as u32 {
            (self.texts, self.last_text) = (self.texts + 1, text as u32);
            if let Some(&author) = authors.first() {
                self.is_shared |= *self.first_author.get_or_insert(author) != author;
            }
        }
    }

    /// A single capital, such as "I", is no name.
    fn is_name(&self, word: &str) -> bool {
        self.capitalised as f32 > NAME_SHARE * self.inner as f32 && word.chars().nth(1).is_some()
    }
}

impl Features {
    /// Also gives each sample's tokens.
    pub(super) async fn choose<Live>(samples: &[Sample], pace: &Pace<Live>) -> (Self, Vec<Tokens>) {
        let fewest_texts = (LEAST_SPREAD * samples.len() as f32).ceil() as u32;
        let singles = choose_singles(samples, fewest_texts, &pace.part(0.0..0.5)).await;
        let numbers = singles.iter().cloned().zip(0..).collect();
        let mut features = Self { singles, numbers, pairs: FxHashMap::default() };

        let (mut texts, mut work) = (Vec::new(), 0);
        let mut pairs: FxHashMap<[u16; 2], Use> = FxHashMap::default();
        for (number, sample) in samples.iter().enumerate() {
            let tokens = features.tokens(&sample.text);
            for pair in tokens.numbers.windows(2) {
                pairs.entry([pair[0], pair[1]]).or_default().add(number, &sample.authors);
            }
            work += tokens.numbers.len();
            texts.push(tokens);
            if work > SLICE_TOKENS {
                work = 0;
                pace.part(0.5..1.0).pause(STAGE, number, samples.len()).await;
            }
        }
        let widespread = pairs.iter().filter(|(_, used)| used.texts >= fewest_texts && used.is_shared);
        let first = features.singles.len();
        let commonest =
            best(widespread.map(|(&pair, used)| (pair, used.count as f32)), MOST_FEATURES - first);
        features.pairs = commonest.into_iter().map(|(pair, _)| pair).zip(first as u32..).collect();
        (features, texts)
    }

    pub(super) fn len(&self) -> usize {
        self.singles.len() + self.pairs.len()
    }

    /// The columns of the commonest words, without marks.
    pub(super) fn commonest_words(&self, count: usize) -> Vec<usize> {
        let is_word = |&column: &usize| self.singles[column].starts_with(char::is_alphanumeric);
        (0..self.singles.len()).filter(is_word).take(count).collect()
    }

    pub(super) fn tokens(&self, text: &str) -> Tokens {
        let mut tokens = Tokens::default();
        for_each_token(text, |token, kind| {
            if kind != Kind::Mark {
                tokens.words.push(tokens.numbers.len() as u32);
            }
            tokens.numbers.push(self.numbers.get(token).copied().unwrap_or(OTHER));
        });
        tokens
    }

    /// How often each single word or mark comes in some words of a text.
    pub(super) fn single_counts(&self, tokens: &Tokens, words: &Range<usize>) -> Vec<f32> {
        let mut counts = vec![0.0; self.singles.len()];
        let known = tokens.of_words(words).iter().filter(|&&number| number != OTHER);
        known.for_each(|&number| counts[number as usize] += 1.0);
        counts
    }

    /// The root of each feature's rate, so that a word repeated for its subject does not dominate.
    pub(super) fn rates(&self, tokens: &Tokens, words: &Range<usize>) -> Vec<f32> {
        let mut rates = self.single_counts(tokens, words);
        rates.resize(self.len(), 0.0);
        let pairs = tokens.of_words(words).windows(2).filter_map(|pair| self.pairs.get(&[pair[0], pair[1]]));
        pairs.for_each(|&column| rates[column as usize] += 1.0);
        let scale = 1.0 / words.len().max(1) as f32;
        rates.iter_mut().for_each(|count| *count = (*count * scale).sqrt());
        rates
    }
}

async fn choose_singles<Live>(samples: &[Sample], fewest_texts: u32, pace: &Pace<Live>) -> Vec<String> {
    let mut uses: FxHashMap<String, Use> = FxHashMap::default();
    let mut work = 0;
    for (number, sample) in samples.iter().enumerate() {
        for_each_token(&sample.text, |token, kind| {
            let used = match uses.get_mut(token) {
                Some(used) => used,
                None => uses.entry(token.to_owned()).or_default(),
            };
            used.add(number, &sample.authors);
            if let Kind::Inner { is_capitalised } = kind {
                used.inner += 1;
                used.capitalised += u32::from(is_capitalised);
            }
            work += 1;
        });
        if work > SLICE_TOKENS {
            work = 0;
            pace.pause(STAGE, number, samples.len()).await;
        }
    }
    // What only one author uses may be the hero of a series. Without two authors that cannot be told.
    let has_shared = uses.values().any(|used| used.is_shared);
    uses.retain(|word, used| {
        (used.is_shared || !has_shared) && !used.is_name(word) && !word.starts_with(char::is_numeric)
    });
    let mut chosen = best(uses.iter().map(|(word, used)| (word, used.texts as f32)), usize::MAX);
    chosen.truncate(chosen.partition_point(|&(_, texts)| texts >= fewest_texts as f32).max(FEWEST_SINGLES));
    let commonest = best(chosen.into_iter().map(|(word, _)| (word, uses[word].count as f32)), MOST_SINGLES);
    commonest.into_iter().map(|(word, _)| word.clone()).collect()
}

/// Each column's standard deviation.
pub(super) fn deviations(rows: &[impl AsRef<[f32]>]) -> Vec<f32> {
    let mut moments = vec![(0.0, 0.0); rows.first().map_or(0, |row| row.as_ref().len())];
    for row in rows {
        for (&value, (sum, squares)) in row.as_ref().iter().zip(&mut moments) {
            *sum += f64::from(value);
            *squares += f64::from(value) * f64::from(value);
        }
    }
    let count = rows.len() as f64;
    let variance = |(sum, squares): (f64, f64)| (squares / count - (sum / count) * (sum / count)).max(0.0);
    moments.into_iter().map(|moments| variance(moments).sqrt() as f32).collect()
}

/// Zero for a feature that all texts use alike.
pub(super) fn inverse(deviation: f32) -> f32 {
    if deviation > 1e-5 { deviation.recip() } else { 0.0 }
}
