//! What the topics of the leading chain are about, and where they are used.

use std::collections::BTreeMap;

use super::likelihood::bag;
use super::{Estimate, TopicModel};
use crate::corpus::{Dataset, Ragged};
use crate::math::best;

/// The words of a topic that its coherence is measured on.
const TOP_WORDS: usize = 10;
/// Below 1, so that a word which leads many topics does not come first in them.
const LISTING_RELEVANCE: f32 = 0.6;
const TOP_PAPERS: usize = 30;
/// Counted as if a paper had this many more words, so that a bare title does not lead a topic.
const PADDING: usize = 25;

/// A word's place in a topic.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct WordUse {
    pub(crate) word: u32,
    pub(crate) in_topic: f32,
    pub(crate) overall: f32,
}

impl Estimate {
    /// A topic's words by relevance, λ·ln p(word | topic) + (1 − λ)·ln (p(word | topic) / p(word)).
    pub(crate) fn relevant_words(&self, topic: usize, lambda: f32, count: usize) -> Vec<WordUse> {
        self.relevant_among(0..self.word_count() as u32, topic, lambda, count)
    }

    fn relevant_among(
        &self,
        words: impl Iterator<Item = u32>,
        topic: usize,
        lambda: f32,
        count: usize,
    ) -> Vec<WordUse> {
        let use_of = |word: u32| {
            let in_topic = self.word_topics(word).find(|&(other, _)| other == topic)?.1;
            Some(WordUse { word, in_topic, overall: self.word_topics(word).map(|(_, count)| count).sum() })
        };
        // The rest of the formula is the same for all words of a topic.
        let relevance = |WordUse { word, in_topic, overall }| {
            (word, libm::logf(in_topic) - (1.0 - lambda) * libm::logf(overall))
        };
        let ranked = best(words.filter_map(use_of).map(relevance), count);
        ranked.into_iter().filter_map(|(word, _)| use_of(word)).collect()
    }

    /// The likeliest words of every topic, ordered by relevance.
    pub(crate) fn likeliest_words(&self) -> Vec<Vec<u32>> {
        let mut leaders = vec![Leaders::new(TOP_WORDS); self.topic_count()];
        for word in 0..self.word_count() as u32 {
            self.word_topics(word).for_each(|(topic, count)| leaders[topic].offer(word, count));
        }
        let ordered = |(topic, leaders): (usize, Leaders)| {
            let uses = self.relevant_among(leaders.finish().into_iter(), topic, LISTING_RELEVANCE, TOP_WORDS);
            uses.into_iter().map(|used| used.word).collect()
        };
        leaders.into_iter().enumerate().map(ordered).collect()
    }

    /// For every topic, the authors with most words in it.
    pub(crate) fn leading_authors(&self, count: usize) -> Vec<Vec<u32>> {
        let mut leaders = vec![Leaders::new(count); self.topic_count()];
        for author in 0..self.author_count() as u32 {
            leaders
                .iter_mut()
                .zip(self.author_topics(author))
                .for_each(|(leaders, &words)| leaders.offer(author, words));
        }
        leaders.into_iter().map(Leaders::finish).collect()
    }

    /// P(topic | word), for a word drawn from a mixture of topics.
    pub(crate) fn topics_of_word(&self, word: u32, mixture: &[f32]) -> Vec<f32> {
        let mut joint = self.phi(word);
        joint.iter_mut().zip(mixture).for_each(|(joint, share)| *joint *= share);
        let total: f32 = joint.iter().sum();
        joint.iter_mut().for_each(|joint| *joint /= total);
        joint
    }

    /// The expected share of each topic among a text's words, given what was expected before reading them.
    pub(crate) fn paper_mixture(&self, words: &[u32], expected: &[f32]) -> Vec<f32> {
        let mut mixture = vec![0.0; expected.len()];
        for (word, uses) in bag(words) {
            let shares = self.topics_of_word(word, expected);
            mixture
                .iter_mut()
                .zip(shares)
                .for_each(|(sum, share)| *sum += share * uses as f32 / words.len() as f32);
        }
        if words.is_empty() { expected.to_vec() } else { mixture }
    }
}

/// The highest-scoring items of a stream, without keeping all of them.
#[derive(Clone)]
struct Leaders {
    count: usize,
    items: Vec<(u32, f32)>,
    floor: f32,
}

impl Leaders {
    fn new(count: usize) -> Self {
        Self { count, items: Vec::new(), floor: 0.0 }
    }

    fn offer(&mut self, item: u32, score: f32) {
        self.items.extend((score > self.floor).then_some((item, score)));
        if self.items.len() == 2 * self.count {
            self.items = best(self.items.drain(..), self.count);
            self.floor = self.items[self.count - 1].1;
        }
    }

    fn finish(self) -> Vec<u32> {
        best(self.items, self.count).into_iter().map(|(item, _)| item).collect()
    }
}

/// What takes a pass over all papers to find out.
#[derive(Clone)]
pub(crate) struct Usage {
    /// For each topic, the paper rows that are most about it.
    pub(crate) papers: Vec<Vec<u32>>,
    /// For each paper row, the topic with most of its words. `None` if all are background.
    pub(crate) leading: Vec<Option<u32>>,
    /// For each year, the tokens of each topic but the background.
    pub(crate) years: BTreeMap<i32, Vec<u32>>,
}

impl TopicModel {
    /// The topics expected of a byline. Those of a training paper, given by its row, also follow its guide.
    pub(crate) fn expected_topics(&self, byline: &[u32], row: Option<usize>) -> Vec<f32> {
        let theta = self.leading().byline_theta(byline);
        let Some((guide, row)) = self.chains[0].guide.as_ref().zip(row) else { return theta };
        let mut expected = vec![0.0; theta.len()];
        for (topic, weight) in guide.choices[row] {
            expected[usize::from(topic)] += weight * theta[usize::from(topic)];
        }
        expected
    }

    /// Shares of all topics as shares of the subjects, without the background.
    pub(crate) fn of_subjects(&self, shares: impl IntoIterator<Item = f32>) -> Vec<f32> {
        let shares: Vec<f32> = shares.into_iter().take(self.plan.subjects()).collect();
        let (total, even) = (shares.iter().sum::<f32>(), 1.0 / shares.len() as f32);
        shares.into_iter().map(|share| if total > 0.0 { share / total } else { even }).collect()
    }

    /// `dataset` must be the one trained on.
    pub(crate) fn usage(&self, dataset: &Dataset) -> Usage {
        let mut leaders = vec![Leaders::new(TOP_PAPERS); self.plan.topics];
        let (mut years, mut leading) = (BTreeMap::new(), Vec::new());
        let mut counts = vec![0u32; self.plan.topics];
        self.chains[0].for_each_paper(dataset, |paper, topics| {
            counts.fill(0);
            topics.iter().for_each(|&topic| counts[topic] += 1);
            let counts = &counts[..self.plan.subjects()];
            let most = (0..counts.len()).rev().max_by_key(|&topic| counts[topic]);
            leading.push(most.filter(|&topic| counts[topic] > 0).map(|topic| topic as u32));
            for (leaders, &count) in leaders.iter_mut().zip(counts) {
                leaders.offer(paper as u32, count as f32 / (topics.len() + PADDING) as f32);
            }
            if let Some(year) = dataset.text(paper).year {
                let sums = years.entry(year).or_insert_with(|| vec![0; counts.len()]);
                sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
            }
        });
        Usage { papers: leaders.into_iter().map(Leaders::finish).collect(), leading, years }
    }
}

/// For each list of words, the mean normalised pointwise mutual information of its pairs: −1 for words
/// that never share a paper, 0 for chance, 1 for words that are never apart.
pub(crate) fn coherences(lists: &[Vec<u32>], dataset: &Dataset) -> Vec<f32> {
    let mut listed = lists.concat();
    listed.sort_unstable();
    listed.dedup();
    let mut place_of_word = vec![None; dataset.word_count];
    listed.iter().zip(0..).for_each(|(&word, place)| place_of_word[word as usize] = Some(place));
    let places: Ragged<u32> = dataset
        .words
        .rows()
        .map(|words| words.iter().filter_map(|&word| place_of_word[word as usize]))
        .collect();
    let mut paper_sets = vec![vec![0u64; dataset.paper_count().div_ceil(64)]; listed.len()];
    for (paper, places) in places.rows().enumerate() {
        places.iter().for_each(|&place| paper_sets[place as usize][paper / 64] |= 1 << (paper % 64));
    }
    let share_with_both = |a: u32, b: u32| {
        let set = |word: u32| {
            place_of_word[word as usize].into_iter().flat_map(|place| &paper_sets[place as usize])
        };
        set(a).zip(set(b)).map(|(a, b)| (a & b).count_ones()).sum::<u32>() as f32
            / dataset.paper_count() as f32
    };
    let information = |a: u32, b: u32| match share_with_both(a, b) {
        0.0 => -1.0,
        1.0 => 0.0,
        both => libm::logf(both / (share_with_both(a, a) * share_with_both(b, b))) / -libm::logf(both),
    };
    let coherence = |words: &Vec<u32>| {
        let pairs =
            words.iter().enumerate().flat_map(|(place, &a)| words[..place].iter().map(move |&b| (a, b)));
        pairs.clone().map(|(a, b)| information(a, b)).sum::<f32>() / pairs.count().max(1) as f32
    };
    lists.iter().map(coherence).collect()
}
