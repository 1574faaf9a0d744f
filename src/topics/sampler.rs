//! The Gibbs sampler's inner loop.
//!
//! Tokens are visited word by word, so only one word's topic counts exist at a time, and a draw
//! costs what that word has topics in use. A token's author and topic are redrawn in turn.

use std::hint::select_unpredictable;

use rand::{Rng as _, RngExt};
use serde::{Deserialize, Serialize};
use wide::{f32x4, i32x4};

use super::TopicPlan;
use crate::corpus::{Dataset, Ragged};
use crate::math::Rng;

/// A power of two: indexing a [`ByTopic`] modulo its length needs no bounds check.
pub(super) const MOST_TOPICS: usize = 1024;
type ByTopic<T> = [T; MOST_TOPICS];
const UNUSED: u16 = u16::MAX;

/// A token's topic, and its author's place in the byline.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Assignment(u32);

impl Assignment {
    pub(super) fn new(place: usize, topic: usize) -> Self {
        Self((place * MOST_TOPICS + topic) as u32)
    }

    pub(super) fn random(authors: usize, topics: usize, rng: &mut Rng) -> Self {
        Self::new(rng.random_range(0..authors as u32) as usize, rng.random_range(0..topics as u32) as usize)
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
    beta: f32,
    /// T·α and V·β.
    alpha_sum: f32,
    beta_sum: f32,
    /// n_at by author, with spare room so that the last row can be seen as a [`ByTopic`].
    author_topics: Vec<i32>,
    /// n_a.
    author_totals: Vec<i32>,
    /// n_t.
    topic_totals: ByTopic<i32>,
    word: WordTopics,
}

/// The topics that the current word has used during this visit, each in a slot.
struct WordTopics {
    /// n_wt by topic.
    counts: ByTopic<i32>,
    slot_of_topic: ByTopic<u16>,
    slots: usize,
    topic_in_slot: ByTopic<u16>,
    /// n_wt / (n_t + V·β) by slot, and zero beyond the last.
    weights: ByTopic<f32>,
    /// Running sums of the slots' masses, in four interleaved lanes.
    sums: [[f32; 4]; MOST_TOPICS / 4],
}

impl Sampler {
    /// A sampler with nothing counted yet.
    pub(super) fn new(dataset: &Dataset, plan: &TopicPlan) -> Box<Self> {
        Box::new(Self {
            topics: plan.topics,
            alpha: plan.alpha,
            beta: plan.beta,
            alpha_sum: plan.alpha * plan.topics as f32,
            beta_sum: plan.beta * dataset.word_count as f32,
            author_topics: vec![0; dataset.author_count * plan.topics + MOST_TOPICS],
            author_totals: vec![0; dataset.author_count],
            topic_totals: [0; _],
            word: WordTopics {
                counts: [0; _],
                slot_of_topic: [UNUSED; _],
                slots: 0,
                topic_in_slot: [0; _],
                weights: [0.0; _],
                sums: [[0.0; 4]; _],
            },
        })
    }

    /// Counts a token. All must be counted before the first is redrawn.
    pub(super) fn count(&mut self, byline: &[u32], assignment: Assignment) {
        self.change(byline[assignment.place()] as usize, assignment.topic(), 1);
    }

    /// n_at by author.
    pub(super) fn author_topics(&self) -> &[i32] {
        &self.author_topics[..self.author_totals.len() * self.topics]
    }

    /// Each topic in use with its count, for the word that was redrawn last.
    pub(super) fn word_topics(&self) -> impl Iterator<Item = (u16, i32)> {
        let counted = self.word.used().iter().map(|&topic| (topic, self.word.counts[usize::from(topic)]));
        counted.filter(|&(_, count)| count > 0)
    }

    /// Redraws all tokens of one word, which stand in `papers`.
    pub(super) fn redraw_word(
        &mut self,
        papers: &[u32],
        bylines: &Ragged<u32>,
        assignments: &mut [Assignment],
        rng: &mut Rng,
    ) {
        let spread = self.begin_word(assignments);
        for (&paper, assignment) in papers.iter().zip(assignments) {
            let byline = &bylines[paper as usize];
            let (place, topic) = (assignment.place(), assignment.topic());
            self.change(byline[place] as usize, topic, -1);
            self.change_word(topic, -1);

            let place = self.draw_place(byline, place, topic, rng);
            let author = byline[place] as usize;
            let topic = self.draw_topic(author, spread, rng) % MOST_TOPICS;

            self.change(author, topic, 1);
            self.change_word(topic, 1);
            *assignment = Assignment::new(place, topic);
        }
    }

    /// Counts the word's topics. Returns a bound on β / (n_t + V·β) that holds for all of its visit.
    fn begin_word(&mut self, assignments: &[Assignment]) -> f32 {
        self.word.clear();
        for assignment in assignments {
            self.word.occupy(assignment.topic());
            self.word.counts[assignment.topic()] += 1;
        }
        for slot in 0..self.word.slots {
            self.change_word(self.word.topic_in_slot[slot].into(), 0);
        }
        let of_other_words = self.topic_totals[..self.topics].iter().zip(&self.word.counts);
        let smallest = of_other_words.fold(i32::MAX, |smallest, (total, own)| smallest.min(total - own));
        self.beta / (smallest as f32 + self.beta_sum)
    }

    #[inline(always)]
    fn change(&mut self, author: usize, topic: usize, by: i32) {
        self.author_topics[author * self.topics + topic] += by;
        self.author_totals[author] += by;
        self.topic_totals[topic] += by;
    }

    #[inline(always)]
    fn change_word(&mut self, topic: usize, by: i32) {
        self.word.counts[topic] += by;
        let slot = usize::from(self.word.slot_of_topic[topic]) % MOST_TOPICS;
        self.word.weights[slot] =
            self.word.counts[topic] as f32 / (self.topic_totals[topic] as f32 + self.beta_sum);
    }

    /// A Gibbs draw between the present author and one other, picked uniformly. It leaves the posterior
    /// as it is, like a draw among all of them, and costs the same for a byline of any length.
    #[inline(always)]
    fn draw_place(&self, byline: &[u32], place: usize, topic: usize, rng: &mut Rng) -> usize {
        let bits = rng.next_u64();
        let ahead = place + 1 + ((u64::from(bits as u32) * (byline.len() as u64 - 1)) >> 32) as usize;
        let other = select_unpredictable(ahead < byline.len(), ahead, ahead.wrapping_sub(byline.len()));
        let fraction = |place: usize| {
            let author = byline[place] as usize;
            let count = self.author_topics[author * self.topics + topic];
            (count as f32 + self.alpha, self.author_totals[author] as f32 + self.alpha_sum)
        };
        let ((own_count, own_total), (other_count, other_total)) = (fraction(place), fraction(other));
        let (stay, leave) = (own_count * other_total, other_count * own_total);
        select_unpredictable(unit(bits) * (stay + leave) < leave, other, place)
    }

    /// Draws from (n_wt + β) / (n_t + V·β) · (n_at + α). The part with n_wt is sparse and holds nearly all
    /// the mass. The part with β is only bounded, until a draw falls under that bound.
    #[inline(always)]
    fn draw_topic(&mut self, author: usize, spread: f32, rng: &mut Rng) -> usize {
        let row = self.author_topics[author * self.topics..].first_chunk().expect("the table has spare room");
        let ends = self.word.accumulate(row, self.alpha);
        let bound = spread * (self.author_totals[author] as f32 + self.alpha_sum);
        let point = unit(rng.next_u64()) * (ends[3] + bound);
        if point < ends[3] {
            self.word.topic_at(point, ends)
        } else {
            self.draw_with_smoothing(author, point - ends[3], ends, rng)
        }
    }

    /// A point beyond the true mass is drawn again over the true total, which keeps the draw exact.
    #[cold]
    fn draw_with_smoothing(&mut self, author: usize, point: f32, ends: [f32; 4], rng: &mut Rng) -> usize {
        let counts = self.author_topics[author * self.topics..].iter().zip(&self.topic_totals[..self.topics]);
        let masses =
            counts.map(|(&count, &total)| (count as f32 + self.alpha) / (total as f32 + self.beta_sum));
        let topic = match locate(masses.clone(), point / self.beta) {
            Ok(topic) => topic,
            Err(mass) => {
                let point = unit(rng.next_u64()) * (ends[3] + mass * self.beta);
                if point < ends[3] {
                    return self.word.topic_at(point, ends);
                }
                locate(masses, (point - ends[3]) / self.beta).unwrap_or(self.topics - 1)
            }
        };
        self.word.occupy(topic);
        topic
    }
}

impl WordTopics {
    fn used(&self) -> &[u16] {
        &self.topic_in_slot[..self.slots]
    }

    fn clear(&mut self) {
        for slot in 0..std::mem::take(&mut self.slots) {
            let topic = usize::from(self.topic_in_slot[slot]);
            (self.counts[topic], self.slot_of_topic[topic], self.weights[slot]) = (0, UNUSED, 0.0);
        }
    }

    #[inline(always)]
    fn occupy(&mut self, topic: usize) {
        if self.slot_of_topic[topic] == UNUSED {
            self.slot_of_topic[topic] = self.slots as u16;
            self.topic_in_slot[self.slots] = topic as u16;
            self.slots += 1;
        }
    }

    /// Sums each slot's mass for an author. Returns where each lane ends when they are laid end to end.
    #[inline(always)]
    fn accumulate(&mut self, author_topics: &ByTopic<i32>, alpha: f32) -> [f32; 4] {
        let groups = self.topic_in_slot.as_chunks::<4>().0.iter().zip(self.weights.as_chunks::<4>().0);
        let mut sum = f32x4::ZERO;
        for (running, (topics, &weights)) in self.sums[..self.slots.div_ceil(4)].iter_mut().zip(groups) {
            let counts =
                i32x4::from_array(topics.map(|topic| author_topics[usize::from(topic) % MOST_TOPICS]));
            sum += (f32x4::from_i32x4(counts) + f32x4::splat(alpha)) * f32x4::from_array(weights);
            *running = sum.to_array();
        }
        let [a, b, c, d] = sum.to_array();
        [a, a + b, a + b + c, a + b + c + d]
    }

    /// Counts instead of searching, because the processor could not predict a search.
    #[inline(always)]
    fn topic_at(&self, point: f32, ends: [f32; 4]) -> usize {
        let lane = ends[..3].iter().map(|&end| usize::from(end <= point)).sum::<usize>() % 4;
        let start = [0.0, ends[0], ends[1], ends[2]][lane];
        let sums = &self.sums[..self.slots.div_ceil(4)];
        let group: usize = sums.iter().map(|sums| usize::from(start + sums[lane] <= point)).sum();
        self.topic_in_slot[(group * 4 + lane) % MOST_TOPICS].into()
    }
}

/// A number in [0, 1) from the highest 24 bits.
fn unit(bits: u64) -> f32 {
    (bits >> 40) as i32 as f32 / (1 << 24) as f32
}

/// Which of the masses, laid end to end, holds the point; or their sum, if it lies beyond them.
pub(super) fn locate(masses: impl Iterator<Item = f32>, point: f32) -> Result<usize, f32> {
    let mut end = 0.0;
    for (place, mass) in masses.enumerate() {
        end += mass;
        if point < end {
            return Ok(place);
        }
    }
    Err(end)
}
