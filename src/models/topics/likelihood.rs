//! How likely a text is under a byline, or under each author alone.

use wide::f32x4;

use super::{Estimate, TopicModel};
use crate::corpus::{AuthorScorer, Dataset, Text};
use crate::job::Pace;
use crate::math::best;

/// Authors are scored this many at a time, in lanes.
const BLOCK: usize = 16;

/// The logarithm of a product of probabilities, with few calls of `log`.
#[derive(Clone, Copy)]
struct LogProduct {
    product: f64,
    logarithm: f64,
}

impl LogProduct {
    const ONE: Self = Self { product: 1.0, logarithm: 0.0 };

    fn multiply(&mut self, probability: f32) {
        self.product *= f64::from(probability);
        if self.product < 1e-250 {
            *self = Self { product: 1.0, logarithm: self.total() };
        }
    }

    fn total(self) -> f64 {
        self.logarithm + libm::log(self.product)
    }
}

/// A text's distinct words with their counts.
pub(super) fn bag(words: &[u32]) -> Vec<(u32, usize)> {
    let mut sorted = words.to_vec();
    sorted.sort_unstable();
    sorted.chunk_by(u32::eq).map(|run| (run[0], run.len())).collect()
}

/// The perplexity of `length` words, from their log-likelihood under each chain.
pub(super) fn pooled_perplexity(by_chain: &[f64], length: usize) -> f64 {
    libm::exp(-log_mean_exp(by_chain) / length as f64)
}

fn log_mean_exp(logarithms: &[f64]) -> f64 {
    let highest = logarithms.iter().copied().fold(f64::MIN, f64::max);
    let sum: f64 = logarithms.iter().map(|logarithm| libm::exp(logarithm - highest)).sum();
    highest + libm::log(sum / logarithms.len() as f64)
}

impl Estimate {
    /// The probability of any word under a mixture of topics.
    fn word_probability(&self, mut mixture: Vec<f32>) -> impl Fn(u32) -> f32 {
        mixture.iter_mut().zip(self.topic_scales()).for_each(|(share, scale)| *share *= scale);
        let smoothing = self.beta() * mixture.iter().sum::<f32>();
        move |word| self.word_topics(word).fold(smoothing, |sum, (topic, count)| sum + count * mixture[topic])
    }

    pub(super) fn log_likelihood(&self, bag: &[(u32, usize)], byline: &[u32]) -> f64 {
        let probability_of = self.word_probability(self.byline_theta(byline));
        let mut product = LogProduct::ONE;
        for &(word, count) in bag {
            std::iter::repeat_n(probability_of(word), count).for_each(|factor| product.multiply(factor));
        }
        product.total()
    }

    /// [`Self::log_likelihood`] for every author alone.
    fn log_likelihoods(&self, bag: &[(u32, usize)]) -> Vec<f64> {
        let scales: Vec<f32> = self.topic_scales().collect();
        let mut weights = vec![[1.0; BLOCK]; scales.len()];
        let mut all = Vec::with_capacity(self.author_count() + BLOCK);
        for first in (0..self.author_count()).step_by(BLOCK) {
            for (lane, author) in (first..self.author_count()).take(BLOCK).enumerate() {
                for ((weights, scale), share) in
                    weights.iter_mut().zip(&scales).zip(self.theta(author as u32))
                {
                    weights[lane] = share * scale;
                }
            }
            let smoothing =
                weights.iter().fold([f32x4::ZERO; _], |sum, row| add_scaled(sum, row, self.beta()));
            let mut products = [LogProduct::ONE; BLOCK];
            for &(word, repeats) in bag {
                let topics = self.word_topics(word);
                let lanes =
                    topics.fold(smoothing, |sum, (topic, count)| add_scaled(sum, &weights[topic], count));
                let probabilities = lanes.map(f32x4::to_array);
                for _ in 0..repeats {
                    products
                        .iter_mut()
                        .zip(probabilities.as_flattened())
                        .for_each(|(all, &p)| all.multiply(p));
                }
            }
            all.extend(products.map(LogProduct::total));
        }
        all.truncate(self.author_count());
        all
    }
}

#[inline(always)]
fn add_scaled(mut sum: [f32x4; BLOCK / 4], row: &[f32; BLOCK], factor: f32) -> [f32x4; BLOCK / 4] {
    for (sum, &lanes) in sum.iter_mut().zip(row.as_chunks::<4>().0) {
        *sum += f32x4::from_array(lanes) * f32x4::splat(factor);
    }
    sum
}

impl TopicModel {
    /// Over all chains, by the whole byline. `None` without a word or without an author.
    pub(crate) fn perplexity(&self, words: &[u32], byline: &[u32]) -> Option<f64> {
        (!words.is_empty() && !byline.is_empty()).then(|| {
            let bag = bag(words);
            let by_chain: Vec<_> = self.estimates().map(|chain| chain.log_likelihood(&bag, byline)).collect();
            pooled_perplexity(&by_chain, words.len())
        })
    }

    /// The perplexity of each paper, as a stage of a script. Those without one get infinity.
    pub(crate) async fn perplexities<Live>(&self, papers: &Dataset, pace: &Pace<Live>) -> Vec<f64> {
        let mut all = Vec::new();
        for (words, byline) in papers.words.rows().zip(papers.bylines.rows()) {
            all.push(self.perplexity(words, byline).unwrap_or(f64::INFINITY));
            pace.pause("Measuring perplexity", all.len(), papers.paper_count()).await;
        }
        all
    }

    /// The words that weigh most against a byline: those used often here, and far less by these
    /// authors than by the corpus as a whole.
    pub(crate) fn surprising_words(&self, words: &[u32], byline: &[u32], count: usize) -> Vec<(u32, f32)> {
        let mut surprises: Vec<_> =
            bag(words).into_iter().map(|(word, uses)| (word, uses as f32, 0.0)).collect();
        for chain in self.estimates() {
            let usual = chain.word_probability(chain.topic_shares());
            let theirs = chain.word_probability(chain.byline_theta(byline));
            surprises.iter_mut().for_each(|(word, _, sum)| *sum += libm::logf(usual(*word) / theirs(*word)));
        }
        let weighed =
            surprises.into_iter().map(|(word, uses, sum)| (word, uses * sum / self.chains.len() as f32));
        best(weighed.filter(|&(_, surprise)| surprise > 0.0), count)
    }
}

/// The score is minus the logarithm of the text's perplexity, had the author written it alone.
impl AuthorScorer for TopicModel {
    fn score_authors(&self, text: Text<'_>) -> Vec<f32> {
        let bag = bag(text.words);
        let by_chain: Vec<_> = self.estimates().map(|chain| chain.log_likelihoods(&bag)).collect();
        let mut of_author = Vec::new();
        let score = |author: usize| {
            of_author.clear();
            of_author.extend(by_chain.iter().map(|chain| chain[author]));
            (log_mean_exp(&of_author) / text.words.len().max(1) as f64) as f32
        };
        (0..self.leading().author_count()).map(score).collect()
    }
}
