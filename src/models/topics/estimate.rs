//! One chain's θ and φ, from its counts averaged over recent sweeps.

use std::hint::select_unpredictable;

use super::TopicPlan;
use crate::corpus::{Dataset, Ragged};
use crate::stored::stored;

/// The weight of a sweep grows with about this power of its number, so the first ones are soon forgotten.
const RECENCY: f32 = 2.0;
/// Topics drift, so the average reaches back no further than about this many sweeps.
const LONGEST_MEMORY: f32 = 100.0;
/// A mean count below this is dropped, which keeps the tables sparse.
const NEGLIGIBLE: f32 = 0.008;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Estimate {
    alpha: f32,
    beta: f32,
    /// Mean n_wt for each word, without the zeros.
    word_topics: Ragged<(u16, f32)>,
    /// Mean n_at by author.
    author_topics: Vec<f32>,
    /// Mean n_t.
    topic_totals: Vec<f32>,
}
stored!(Estimate {
    "alpha": alpha, "beta": beta, "word_topics": word_topics, "author_topics": author_topics,
    "topic_totals": topic_totals
});

impl Estimate {
    /// The prior: every topic and word equally likely.
    pub(super) fn uniform(dataset: &Dataset, plan: &TopicPlan) -> Self {
        Self {
            alpha: plan.alpha,
            beta: plan.beta,
            word_topics: (0..dataset.word_count).map(|_| []).collect(),
            author_topics: vec![0.0; dataset.author_count * plan.topics],
            topic_totals: vec![0.0; plan.topics],
        }
    }

    pub(crate) fn topic_count(&self) -> usize {
        self.topic_totals.len()
    }

    pub(crate) fn author_count(&self) -> usize {
        self.author_topics.len() / self.topic_count()
    }

    pub(crate) fn word_count(&self) -> usize {
        self.word_topics.len()
    }

    /// Each topic's share of all tokens.
    pub(crate) fn topic_shares(&self) -> Vec<f32> {
        let tokens: f32 = self.topic_totals.iter().sum();
        self.topic_totals.iter().map(|total| total / tokens).collect()
    }

    /// The topics that a word is used in, and how often.
    pub(crate) fn word_topics(&self, word: u32) -> impl Iterator<Item = (usize, f32)> + Clone {
        self.word_topics[word as usize].iter().map(|&(topic, count)| (topic.into(), count))
    }

    /// How many of an author's tokens each topic has.
    pub(crate) fn author_topics(&self, author: u32) -> &[f32] {
        &self.author_topics[author as usize * self.topic_count()..][..self.topic_count()]
    }

    /// An author's mixture of topics.
    pub(crate) fn theta(&self, author: u32) -> impl Iterator<Item = f32> + Clone {
        let counts = self.author_topics(author);
        let scale = 1.0 / (counts.iter().sum::<f32>() + self.alpha * counts.len() as f32);
        counts.iter().map(move |count| (count + self.alpha) * scale)
    }

    /// The mean of the authors' mixtures; without authors, that of the whole corpus.
    pub(crate) fn byline_theta(&self, byline: &[u32]) -> Vec<f32> {
        if byline.is_empty() {
            return self.topic_shares();
        }
        let mut mean = vec![0.0; self.topic_count()];
        for &author in byline {
            mean.iter_mut()
                .zip(self.theta(author))
                .for_each(|(mean, share)| *mean += share / byline.len() as f32);
        }
        mean
    }

    /// A word's probability under each topic.
    pub(crate) fn phi(&self, word: u32) -> Vec<f32> {
        let mut counts = vec![self.beta; self.topic_count()];
        self.word_topics(word).for_each(|(topic, count)| counts[topic] += count);
        counts.iter_mut().zip(self.topic_scales()).for_each(|(count, scale)| *count *= scale);
        counts
    }

    pub(super) fn beta(&self) -> f32 {
        self.beta
    }

    /// 1 / (n_t + V·β).
    pub(super) fn topic_scales(&self) -> impl Iterator<Item = f32> {
        let beta_sum = self.beta * self.word_topics.len() as f32;
        self.topic_totals.iter().map(move |total| 1.0 / (total + beta_sum))
    }
}

/// Blends a sweep's counts into an estimate, word by word. The estimate only changes at the end.
pub(super) struct Blend {
    rate: f32,
    word_topics: Ragged<(u16, f32)>,
    topic_totals: Vec<f64>,
    /// The current word's new counts by topic, and zero between words.
    fresh: Vec<f32>,
    /// Room for its new means, and for one that is dropped.
    row: Vec<(u16, f32)>,
}

impl Blend {
    /// The rate depends on nothing but the sweep's number, so a chain can be continued at any point.
    pub(super) fn new(sweeps_done: u32, topics: usize) -> Self {
        Self {
            rate: ((RECENCY + 1.0) / (RECENCY + 1.0 + sweeps_done as f32)).max(1.0 / LONGEST_MEMORY),
            word_topics: Ragged::default(),
            topic_totals: vec![0.0; topics],
            fresh: vec![0.0; topics],
            row: vec![(0, 0.0); topics + 1],
        }
    }

    pub(super) fn add_word(&mut self, old: &Estimate, counts: impl Iterator<Item = (u16, f32)> + Clone) {
        counts.clone().for_each(|(topic, count)| self.fresh[usize::from(topic)] = count * self.rate);
        let mut length = 0;
        let mut blend = |topic: u16, kept: f32| {
            let mean = significant(kept + std::mem::take(&mut self.fresh[usize::from(topic)]));
            self.topic_totals[usize::from(topic)] += f64::from(mean);
            self.row[length] = (topic, mean);
            length += usize::from(mean > 0.0);
        };
        for &(topic, mean) in &old.word_topics[self.word_topics.len()] {
            blend(topic, mean * (1.0 - self.rate));
        }
        // A topic that comes twice finds nothing left the second time.
        counts.for_each(|(topic, _)| blend(topic, 0.0));
        self.word_topics.push(self.row[..length].iter().copied());
    }

    pub(super) fn finish(self, estimate: &mut Estimate, author_topics: &[i32]) {
        estimate.word_topics = self.word_topics;
        estimate.topic_totals = self.topic_totals.into_iter().map(|total| total as f32).collect();
        for (mean, &count) in estimate.author_topics.iter_mut().zip(author_topics) {
            *mean = significant(*mean * (1.0 - self.rate) + count as f32 * self.rate);
        }
    }
}

/// Rounds to twelve binary digits, so that a saved model compresses to about half.
fn significant(mean: f32) -> f32 {
    f32::from_bits(select_unpredictable(mean < NEGLIGIBLE, 0, (mean.to_bits() + 0x800) & !0xfff))
}
