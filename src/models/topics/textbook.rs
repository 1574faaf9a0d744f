//! The sampler as a textbook gives it: one token at a time, author and topic together, every number
//! in view. It has the same posterior as the fast one, and suits a handful of words.

use ndarray::Array2;
use rand::RngExt;

use crate::corpus::Dataset;
use crate::math::{Rng, seeded};

/// One use of a word, and who and what it is now put down to.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Token {
    pub(crate) paper: usize,
    pub(crate) word: usize,
    pub(crate) author: usize,
    pub(crate) topic: usize,
}

/// A pair that a token could be given. The counts behind it leave that token out.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Choice {
    pub(crate) author: usize,
    pub(crate) topic: usize,
    /// (n_wt + β) / (n_t + V·β).
    pub(crate) word_factor: f32,
    /// (n_at + α) / (n_a + T·α).
    pub(crate) author_factor: f32,
    pub(crate) probability: f32,
}

pub(crate) struct TextbookSampler {
    dataset: Dataset,
    topics: usize,
    alpha: f32,
    beta: f32,
    tokens: Vec<Token>,
    rng: Rng,
}

impl TextbookSampler {
    /// Starts from random assignments. Every paper needs an author.
    pub(crate) fn new(dataset: Dataset, topics: usize, alpha: f32, beta: f32, seed: u32) -> Self {
        let mut rng = seeded(seed, 0);
        let mut tokens = Vec::new();
        for (paper, (words, byline)) in dataset.words.rows().zip(dataset.bylines.rows()).enumerate() {
            tokens.extend(words.iter().map(|&word| Token {
                paper,
                word: word as usize,
                author: byline[rng.random_range(0..byline.len())] as usize,
                topic: rng.random_range(0..topics),
            }));
        }
        Self { dataset, topics, alpha, beta, tokens, rng }
    }

    /// In reading order.
    pub(crate) fn tokens(&self) -> &[Token] {
        &self.tokens
    }

    /// n_wt (words by topics) and n_at (authors by topics), leaving out one token if it is given.
    pub(crate) fn counts(&self, without: Option<usize>) -> (Array2<u32>, Array2<u32>) {
        let mut word_topics = Array2::zeros((self.dataset.word_count, self.topics));
        let mut author_topics = Array2::zeros((self.dataset.author_count, self.topics));
        for (_, token) in self.tokens.iter().enumerate().filter(|&(place, _)| Some(place) != without) {
            word_topics[(token.word, token.topic)] += 1;
            author_topics[(token.author, token.topic)] += 1;
        }
        (word_topics, author_topics)
    }

    /// Every pair that a token could be given: by author, then by topic.
    pub(crate) fn choices(&self, place: usize) -> Vec<Choice> {
        let token = self.tokens[place];
        let (word_topics, author_topics) = self.counts(Some(place));
        let smoothed = |counts: ndarray::ArrayView1<u32>, at: usize, prior: f32| {
            (counts[at] as f32 + prior) / (counts.sum() as f32 + counts.len() as f32 * prior)
        };
        let mut choices = Vec::new();
        for author in self.dataset.bylines[token.paper].iter().map(|&author| author as usize) {
            for topic in 0..self.topics {
                let word_factor = smoothed(word_topics.column(topic), token.word, self.beta);
                let author_factor = smoothed(author_topics.row(author), topic, self.alpha);
                let probability = word_factor * author_factor;
                choices.push(Choice { author, topic, word_factor, author_factor, probability });
            }
        }
        let total: f32 = choices.iter().map(|choice| choice.probability).sum();
        choices.iter_mut().for_each(|choice| choice.probability /= total);
        choices
    }

    /// Draws among [`Self::choices`], gives the token that pair, and returns which it was.
    pub(crate) fn redraw(&mut self, place: usize) -> usize {
        let choices = self.choices(place);
        let mut point: f32 = self.rng.random();
        let holds_point = |choice: &Choice| {
            point -= choice.probability;
            point < 0.0
        };
        let drawn = choices.iter().position(holds_point).unwrap_or(choices.len() - 1);
        (self.tokens[place].author, self.tokens[place].topic) = (choices[drawn].author, choices[drawn].topic);
        drawn
    }
}
