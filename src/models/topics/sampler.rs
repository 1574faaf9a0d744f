//! The Gibbs sampler's inner loop.
//!
//! Tokens are visited word by word, and their authors and topics are redrawn in turn. So only one
//! word's topic counts exist at a time, and a draw costs what that word has topics in use.

use std::hint::{black_box, select_unpredictable};

use rand::Rng as _;
use serde::{Deserialize, Serialize};
use wide::{f32x4, i32x4};

use super::guide::Guide;
use super::urn::{AuthorRow, MOST_TOPICS, WordUrn, unit};
use super::{Sampling, TopicPlan};
use crate::corpus::{Dataset, Ragged};
use crate::math::Rng;

/// The tokens whose authors are looked up together, so that their cache misses overlap.
const BATCH: usize = 32;
/// About how many counts stay in the processor's cache, and how many make a line of it.
const CACHED_COUNTS: usize = 1 << 19;
const CACHE_LINE: usize = 16;

/// A token's topic, and its author's place in the byline.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Assignment(u32);

impl Assignment {
    pub(super) fn new(place: usize, topic: usize) -> Self {
        Self((place * MOST_TOPICS + topic) as u32)
    }

    pub(super) fn place(self) -> usize {
        self.0 as usize / MOST_TOPICS
    }

    pub(super) fn topic(self) -> usize {
        self.0 as usize % MOST_TOPICS
    }
}

pub(super) struct Sampler {
    topics: usize,
    alpha: f32,
    /// n_at by author, with spare room so that every row can be seen as an [`AuthorRow`].
    author_topics: Vec<i32>,
    /// n_a.
    author_totals: Vec<i32>,
    /// n_t.
    topic_totals: Vec<i32>,
    urn: Box<WordUrn>,
    /// V·β.
    beta_sum: f32,
    /// n_wt of the word that was redrawn last under a guide.
    guided_counts: Vec<i32>,
}

impl Sampler {
    /// A sampler with nothing counted yet.
    pub(super) fn new(dataset: &Dataset, plan: &TopicPlan) -> Self {
        Self {
            topics: plan.topics,
            alpha: plan.alpha,
            author_topics: vec![
                0;
                dataset.author_count * plan.topics + size_of::<AuthorRow>() / size_of::<i32>()
            ],
            author_totals: vec![0; dataset.author_count],
            topic_totals: vec![0; plan.topics],
            urn: Box::new(WordUrn::new(plan, dataset.word_count)),
            beta_sum: plan.beta * dataset.word_count as f32,
            guided_counts: vec![0; if plan.sampling == Sampling::Guided { plan.topics } else { 0 }],
        }
    }

    pub(super) fn set_beta(&mut self, beta: f32) {
        self.urn.beta = beta;
    }

    /// Counts a token. All must be counted before the first is redrawn.
    pub(super) fn count(&mut self, byline: &[u32], assignment: Assignment) {
        let author = byline[assignment.place()] as usize;
        self.author_topics[author * self.topics + assignment.topic()] += 1;
        self.author_totals[author] += 1;
        self.topic_totals[assignment.topic()] += 1;
    }

    /// n_at by author.
    pub(super) fn author_topics(&self) -> &[i32] {
        &self.author_topics[..self.author_totals.len() * self.topics]
    }

    /// Each topic in use with its count, for the word that was redrawn last.
    pub(super) fn word_topics(&self) -> impl Iterator<Item = (u16, f32)> {
        let guided = (0..).zip(&self.guided_counts).filter(|(_, count)| **count > 0);
        self.urn.counts().chain(guided.map(|(topic, &count)| (topic, count as f32)))
    }

    /// Each is a Gibbs draw between the present author and one other, picked uniformly. That leaves the
    /// posterior as it is, like a draw among all of them, and costs the same for a byline of any length.
    pub(super) fn redraw_authors(
        &mut self,
        papers: &[u32],
        bylines: &Ragged<u32>,
        assignments: &mut [Assignment],
        rng: &mut Rng,
    ) {
        let (topics, alpha, alpha_sum) = (self.topics, self.alpha, self.alpha * self.topics as f32);
        let (counts, totals) = (&mut self.author_topics[..], &mut self.author_totals[..]);
        for (&paper, assignment) in papers.iter().zip(assignments) {
            let byline = &bylines[paper as usize];
            let (place, topic, bits) = (assignment.place(), assignment.topic(), rng.next_u64());
            let other_place = another_place(place, byline.len(), bits as u32);
            let (own, other) = (byline[place] as usize, byline[other_place] as usize);
            let (own_cell, other_cell) = (own * topics + topic, other * topics + topic);
            let stay = ((counts[own_cell] - 1) as f32 + alpha) * (totals[other] as f32 + alpha_sum);
            let leave = (counts[other_cell] as f32 + alpha) * ((totals[own] - 1) as f32 + alpha_sum);
            let leaves = unit(bits) * (stay + leave) < leave;
            counts[own_cell] -= i32::from(leaves);
            counts[other_cell] += i32::from(leaves);
            totals[own] -= i32::from(leaves);
            totals[other] += i32::from(leaves);
            *assignment = Assignment::new(select_unpredictable(leaves, other_place, place), topic);
        }
    }

    /// Redraws the topics of all tokens of one word, which stand in `papers`.
    pub(super) fn redraw_topics(
        &mut self,
        papers: &[u32],
        bylines: &Ragged<u32>,
        assignments: &mut [Assignment],
        rng: &mut Rng,
    ) {
        let (topics, urn) = (self.topics, &mut *self.urn);
        urn.fill(assignments.iter().map(|assignment| assignment.topic()), &mut self.topic_totals);
        let mut authors = [0; BATCH];
        for (assignments, papers) in assignments.chunks_mut(BATCH).zip(papers.chunks(BATCH)) {
            for ((author, assignment), &paper) in authors.iter_mut().zip(&*assignments).zip(papers) {
                *author = bylines[paper as usize][assignment.place()] as usize;
            }
            if self.author_topics.len() > CACHED_COUNTS {
                prefetch(
                    authors[..papers.len()]
                        .iter()
                        .map(|author| &self.author_topics[author * topics..][..topics]),
                );
            }
            for (assignment, &author) in assignments.iter_mut().zip(&authors) {
                let row = self.author_topics[author * topics..].first_chunk_mut().expect("it has spare room");
                let topic = urn.redraw(assignment.topic(), row, self.author_totals[author], rng);
                *assignment = Assignment::new(assignment.place(), topic);
            }
        }
        urn.counts().for_each(|(topic, count)| self.topic_totals[usize::from(topic)] += count as i32);
    }

    /// The same under a guide, which leaves so few topics to a token that the plain formula is quickest.
    pub(super) fn redraw_guided(
        &mut self,
        guide: &Guide,
        word: usize,
        papers: &[u32],
        bylines: &Ragged<u32>,
        assignments: &mut [Assignment],
        rng: &mut Rng,
    ) {
        let (of_word, totals) = (&mut self.guided_counts[..], &mut self.topic_totals[..]);
        of_word.fill(0);
        assignments.iter().for_each(|assignment| of_word[assignment.topic()] += 1);
        if guide.is_general[word] {
            return;
        }
        for (&paper, assignment) in papers.iter().zip(assignments) {
            let author = bylines[paper as usize][assignment.place()] as usize;
            let of_author = &mut self.author_topics[author * self.topics..][..self.topics];
            let old = assignment.topic();
            (of_word[old], totals[old], of_author[old]) =
                (of_word[old] - 1, totals[old] - 1, of_author[old] - 1);
            let [a, b, c, d] = guide.choices[paper as usize];
            let topics = [usize::from(a.0), b.0.into(), c.0.into(), d.0.into()];
            let counts = |counts: &[i32]| {
                f32x4::from_i32x4(i32x4::from_array([
                    counts[topics[0]],
                    counts[topics[1]],
                    counts[topics[2]],
                    counts[topics[3]],
                ]))
            };
            let phi = (counts(of_word) + self.urn.beta) / (counts(totals) + self.beta_sum);
            let [a, b, c, d] =
                (f32x4::from_array([a.1, b.1, c.1, d.1]) * phi * (counts(of_author) + self.alpha)).to_array();
            let point = unit(rng.next_u64()) * (a + b + c + d);
            let topic = topics
                [usize::from(a <= point) + usize::from(a + b <= point) + usize::from(a + b + c <= point)];
            (of_word[topic], totals[topic], of_author[topic]) =
                (of_word[topic] + 1, totals[topic] + 1, of_author[topic] + 1);
            *assignment = Assignment::new(assignment.place(), topic);
        }
    }
}

/// Brings rows into the cache. wasm has no prefetch, but loads that nothing waits for do as well.
fn prefetch<'a>(rows: impl Iterator<Item = &'a [i32]>) {
    let lines = rows.flat_map(|row| row.iter().step_by(CACHE_LINE).chain(row.last()));
    black_box(lines.fold(0, |all, count| all ^ count));
}

/// Any place in a byline but the given one, unless there is no other.
fn another_place(place: usize, authors: usize, bits: u32) -> usize {
    let ahead = place + 1 + ((u64::from(bits) * (authors as u64 - 1)) >> 32) as usize;
    select_unpredictable(ahead < authors, ahead, ahead.wrapping_sub(authors))
}
