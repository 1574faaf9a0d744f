//! How often each author uses each word and mark: the evidence that a reader can weigh.

use serde::Serialize;
use tsify::Tsify;

use super::Sample;
use super::features::{Features, Tokens};
use crate::math::{add_scaled, best};

/// An author's rates are pulled towards everyone's by this many words, so that none is zero.
const PRIOR_WORDS: f32 = 2000.0;
/// A word belongs to one text, like a character called Oak, if that has this share of its author's uses.
const IN_ONE_TEXT: f32 = 0.9;
/// That counts where the author has written this many times the text's length.
const MUCH_MORE: f32 = 1.5;
const RATE_WORDS: f32 = 1000.0;

/// A word or mark that sets the leading candidates apart.
#[derive(Debug, Serialize, Tsify)]
pub(crate) struct TellingWord {
    pub(crate) word: String,
    /// In the text.
    pub(crate) count: u32,
    /// Per thousand words: in the text, and for each candidate.
    pub(crate) rate: f32,
    pub(crate) rates: Vec<f32>,
    /// The place of the candidate at whose rate the text's count is likeliest.
    pub(crate) favours: usize,
}

pub(super) struct Usage {
    /// For each author, the counts and the number of words.
    authors: Vec<(Vec<f32>, f32)>,
    /// For each author of several texts, the highest count in one of them.
    peaks: Vec<Vec<f32>>,
    usual_rates: Vec<f32>,
    /// How many times more than by chance a word varies among one author's texts. A subject's words vary most.
    dispersions: Vec<f32>,
}

impl Usage {
    pub(super) fn count(
        samples: &[Sample],
        texts: &[Tokens],
        features: &Features,
        author_count: usize,
    ) -> Self {
        let width = features.singles.len();
        let mut usage = Self {
            authors: vec![(vec![0.0; width], 0.0); author_count],
            peaks: vec![vec![0.0; width]; author_count],
            usual_rates: vec![0.0; width],
            dispersions: Vec::new(),
        };
        let total = texts.iter().map(Tokens::word_count).sum::<usize>().max(1) as f32;
        for (sample, text) in samples.iter().zip(texts) {
            let counts = features.single_counts(text, &text.whole());
            add_scaled(&mut usage.usual_rates, 1.0 / total, &counts);
            for &author in &sample.authors {
                let (sums, words) = &mut usage.authors[author as usize];
                add_scaled(sums, 1.0, &counts);
                *words += text.word_count() as f32;
            }
        }
        let mut squares = vec![0.0; width];
        for (sample, text) in samples.iter().zip(texts) {
            for (column, count) in features.single_counts(text, &text.whole()).into_iter().enumerate() {
                let expected = usage.rate(sample.authors[0], column) * text.word_count().max(1) as f32;
                squares[column] += (count - expected) * (count - expected) / expected;
                let author = sample.authors[0] as usize;
                if usage.authors[author].1 > MUCH_MORE * text.word_count() as f32 {
                    usage.peaks[author][column] = count.max(usage.peaks[author][column]);
                }
            }
        }
        let freedom = samples.len().saturating_sub(author_count).max(1) as f32;
        usage.dispersions = squares.into_iter().map(|squares| (squares / freedom).max(1.0)).collect();
        usage
    }

    fn rate(&self, author: u32, column: usize) -> f32 {
        let (counts, words) = &self.authors[author as usize];
        (counts[column] + PRIOR_WORDS * self.usual_rates[column]) / (words + PRIOR_WORDS)
    }

    /// The squared z-score of the difference between two authors' rates.
    fn contrast(&self, authors: [u32; 2], column: usize) -> f32 {
        let [first, second] = authors.map(|author| self.rate(author, column));
        let keener = authors[usize::from(second > first)] as usize;
        if self.peaks[keener][column] > IN_ONE_TEXT * self.authors[keener].0[column] {
            return 0.0;
        }
        let [m, n] = authors.map(|author| self.authors[author as usize].1 + PRIOR_WORDS);
        let variance = self.dispersions[column] * (first + second) / 2.0 * (1.0 / m + 1.0 / n);
        (first - second) * (first - second) / variance
    }

    /// The words that most surely part the first candidate from each of the others. The text's own counts play no
    /// part in the choice, which would otherwise pick its accidents.
    pub(super) fn telling_words(
        &self,
        features: &Features,
        text: &Tokens,
        candidates: &[u32],
        count: usize,
    ) -> Vec<TellingWord> {
        let [first, rivals @ ..] = candidates else { return Vec::new() };
        let (counts, length) = (features.single_counts(text, &text.whole()), text.word_count().max(1) as f32);
        // That of a Poisson count, less what is the same for all authors.
        let log_likelihood = |author: u32, column: usize| {
            let expected = self.rate(author, column) * length;
            counts[column] * libm::logf(expected) - expected
        };
        let mut chosen: Vec<(usize, f32)> = Vec::new();
        for (place, &rival) in (1..).zip(rivals) {
            let contrast = |column: usize| {
                let expected = self.rate(*first, column).max(self.rate(rival, column)) * length;
                (column, self.contrast([*first, rival], column) * expected.min(1.0))
            };
            let others = (0..counts.len()).filter(|&column| chosen.iter().all(|&(taken, _)| taken != column));
            // The nearer rival gets more of the room.
            let room = count - chosen.len();
            let wanted = if place == rivals.len() { room } else { 2 * room / 3 };
            chosen.extend(best(others.map(contrast).filter(|&(_, contrast)| contrast > 0.0), wanted));
        }
        let describe = |(column, _): (usize, f32)| {
            let observed = |&author: &u32| {
                let (counts, words) = &self.authors[author as usize];
                RATE_WORDS * counts[column] / words.max(1.0)
            };
            let likelihoods = candidates.iter().map(|&author| log_likelihood(author, column));
            TellingWord {
                word: features.singles[column].clone(),
                count: counts[column] as u32,
                rate: RATE_WORDS * counts[column] / length,
                rates: candidates.iter().map(observed).collect(),
                favours: best(likelihoods.enumerate(), 1)[0].0,
            }
        };
        best(chosen, count).into_iter().map(describe).collect()
    }
}
