//! Drawing topics for the tokens of one word.
//!
//! While a word is visited, b_t = n_t − n_wt + V·β does not change. Its factor in the draw splits in two:
//!
//! ```text
//! (n_wt + β) / (n_wt + b_t)  =  n_wt · (1 − β / b_t) / (n_wt + b_t)  +  β / b_t
//! ```
//!
//! The first part is zero for topics that the word does not use, and holds nearly all the mass. The
//! second is only bounded, until a draw falls under that bound.

mod four;

use std::cell::Cell;

use rand::Rng as _;
use wide::{f32x4, i32x4};

use super::TopicPlan;
use super::author_counts::{Authors, ROW, Row, add, floats, gather};
use crate::math::Rng;

/// A power of two: indexing a [`ByTopic`] modulo its length needs no bounds check.
pub(super) const MOST_TOPICS: usize = 1024;
const MOST_GROUPS: usize = MOST_TOPICS / 4;
type ByTopic<T> = [T; MOST_TOPICS];
const UNUSED: u16 = u16::MAX;

/// Four slots, each for a topic that the word has used during this visit.
#[derive(Clone, Copy)]
struct Group {
    /// b_t.
    bases: f32x4,
    /// 1 − β / b_t, and zero in an empty slot.
    factors: f32x4,
    /// 1 / b_t, which is more than one token can add to a weight. Each slot's fills a vector.
    steps: [f32x4; 4],
}

impl Group {
    const EMPTY: Self = Self { bases: f32x4::ONE, factors: f32x4::ZERO, steps: [f32x4::ZERO; 4] };

    /// The first part of the word's factor, given n_wt.
    #[inline(always)]
    fn weights(&self, counts: f32x4) -> f32x4 {
        counts * self.factors / (counts + self.bases)
    }
}

pub(super) struct WordUrn {
    topics: usize,
    words: f32,
    alpha: f32,
    alpha_sum: f32,
    pub(super) beta: f32,
    /// n_wt.
    of_word: Box<Row>,
    slots: usize,
    slot_of_topic: ByTopic<u16>,
    topic_of_slot: ByTopic<u16>,
    groups: [Group; MOST_GROUPS],
    /// b_t, and infinity beyond the last topic.
    bases: ByTopic<f32>,
    /// The largest β / b_t.
    most_smoothing: f32,
    used: Masses,
    smoothing: Masses,
    /// The weights that four tokens were last drawn with, and by slot, the running sums of their masses.
    weights: [f32x4; MOST_GROUPS],
    abreast: [[f32x4; 4]; MOST_GROUPS],
}

impl WordUrn {
    pub(super) fn new(plan: &TopicPlan, words: usize) -> Self {
        Self {
            topics: plan.topics,
            words: words as f32,
            alpha: plan.alpha,
            alpha_sum: plan.alpha * plan.topics as f32,
            beta: plan.beta,
            of_word: vec![Cell::new(0); ROW].try_into().expect("it was made with that length"),
            slots: 0,
            slot_of_topic: [UNUSED; _],
            topic_of_slot: [0; _],
            groups: [Group::EMPTY; _],
            bases: [f32::INFINITY; _],
            most_smoothing: 0.0,
            used: Masses([f32x4::ZERO; _]),
            smoothing: Masses([f32x4::ZERO; _]),
            weights: [f32x4::ZERO; _],
            abreast: [[f32x4::ZERO; 4]; _],
        }
    }

    /// Takes a word's tokens out of the totals of their topics, and into the urn.
    pub(super) fn fill(&mut self, topics: impl ExactSizeIterator<Item = usize>, totals: &mut [i32]) {
        for &topic in &self.topic_of_slot[..self.slots] {
            self.slot_of_topic[usize::from(topic)] = UNUSED;
            self.of_word[usize::from(topic)].set(0);
        }
        self.groups[..std::mem::take(&mut self.slots).div_ceil(4)].fill(Group::EMPTY);
        let used = self.tally(topics.map(|topic| topic % MOST_TOPICS));
        let (beta_sum, mut least) = (self.beta * self.words, i32::MAX);
        for ((total, base), count) in totals.iter_mut().zip(&mut self.bases).zip(&*self.of_word) {
            *total -= count.get();
            *base = *total as f32 + beta_sum;
            least = least.min(*total);
        }
        self.most_smoothing = self.beta / (least as f32 + beta_sum);
        for slot in 0..used {
            self.slot_for(self.topic_of_slot[slot].into());
        }
    }

    /// Counts the topics, lists those in use, and gives their number.
    fn tally(&mut self, topics: impl ExactSizeIterator<Item = usize>) -> usize {
        let (of_word, mut used) = (&*self.of_word, 0);
        let mut list_if = |is_listed: bool, topic: usize| {
            self.topic_of_slot[used % MOST_TOPICS] = topic as u16;
            used += usize::from(is_listed);
        };
        if topics.len() > self.topics {
            topics.for_each(|topic| add(&of_word[topic], 1));
            (0..self.topics).for_each(|topic| list_if(of_word[topic].get() > 0, topic));
        } else {
            topics.for_each(|topic| list_if(of_word[topic].replace(of_word[topic].get() + 1) == 0, topic));
        }
        used
    }

    /// Each topic in use with its count.
    pub(super) fn counts(&self) -> impl Iterator<Item = (u16, f32)> + Clone {
        let with_count = |&topic: &u16| (topic, self.of_word[usize::from(topic)].get() as f32);
        self.topic_of_slot[..self.slots].iter().map(with_count).filter(|&(_, count)| count > 0.0)
    }

    /// Moves a token from its topic to a newly drawn one, here and in its author's counts.
    #[inline(always)]
    pub(super) fn redraw(
        &mut self,
        topic: usize,
        author: usize,
        counts: Authors<'_>,
        rng: &mut Rng,
    ) -> usize {
        let row = counts.row(author);
        self.take(topic, row);
        let slot = self.draw(row, counts.total(author).get(), rng);
        self.put(slot, row)
    }

    #[inline(always)]
    fn take(&self, topic: usize, author: &Row) {
        add(&author[topic % MOST_TOPICS], -1);
        add(&self.of_word[topic % MOST_TOPICS], -1);
    }

    /// Gives the slot's topic.
    #[inline(always)]
    fn put(&self, slot: usize, author: &Row) -> usize {
        let topic = usize::from(self.topic_of_slot[slot % MOST_TOPICS]);
        add(&self.of_word[topic], 1);
        add(&author[topic], 1);
        topic
    }

    /// A slot for a token that was taken out.
    #[inline(always)]
    fn draw(&mut self, author: &Row, author_total: i32, rng: &mut Rng) -> usize {
        let used = self.sum_used(author);
        let bound = self.most_smoothing * (author_total as f32 + self.alpha_sum);
        let point = unit(rng.next_u32()) * (used.total + bound);
        if point < used.total {
            self.used.find(point, used)
        } else {
            self.draw_with_smoothing(point - used.total, used, author, rng)
        }
    }

    #[inline(always)]
    fn sum_used(&mut self, author: &Row) -> Layout {
        let (of_word, alpha) = (&*self.of_word, self.alpha);
        let groups = self.groups[..self.slots.div_ceil(4)].iter().zip(self.topic_of_slot.as_chunks().0);
        self.used.sum(groups.map(|(group, &topics)| {
            (gather(author, topics) + alpha) * group.weights(gather(of_word, topics))
        }))
    }

    /// A point beyond the true mass is drawn again over the true total, which keeps the draw exact.
    #[cold]
    fn draw_with_smoothing(&mut self, mut point: f32, used: Layout, author: &Row, rng: &mut Rng) -> usize {
        let (alpha, beta) = (f32x4::splat(self.alpha), f32x4::splat(self.beta));
        let groups = author.as_chunks().0.iter().zip(&self.bases.as_chunks().0[..self.topics.div_ceil(4)]);
        let smoothing = self.smoothing.sum(groups.map(|(counts, &bases)| {
            (floats(counts.each_ref().map(Cell::get)) + alpha) * beta / f32x4::from_array(bases)
        }));
        while point >= smoothing.total {
            point = unit(rng.next_u32()) * (used.total + smoothing.total);
            if point < used.total {
                return self.used.find(point, used);
            }
            point -= used.total;
        }
        self.slot_for(self.smoothing.find(point, smoothing))
    }

    fn slot_for(&mut self, topic: usize) -> usize {
        if self.slot_of_topic[topic] == UNUSED {
            let (group, lane, base) = (&mut self.groups[self.slots / 4], self.slots % 4, self.bases[topic]);
            group.bases.as_mut_array()[lane] = base;
            group.factors.as_mut_array()[lane] = 1.0 - self.beta / base;
            group.steps[lane] = f32x4::splat(1.0 / base);
            self.topic_of_slot[self.slots] = topic as u16;
            self.slot_of_topic[topic] = self.slots as u16;
            self.slots += 1;
        }
        self.slot_of_topic[topic].into()
    }
}

/// Running sums of masses, in four interleaved lanes.
struct Masses([f32x4; MOST_GROUPS]);

/// Where the lanes of [`Masses`] lie when they are laid end to end.
#[derive(Clone, Copy)]
struct Layout {
    groups: usize,
    starts: f32x4,
    total: f32,
}

impl Masses {
    #[inline(always)]
    fn sum(&mut self, masses: impl ExactSizeIterator<Item = f32x4>) -> Layout {
        let (groups, mut sum) = (masses.len(), f32x4::ZERO);
        for (running, mass) in self.0.iter_mut().zip(masses) {
            sum += mass;
            *running = sum;
        }
        let [a, b, c, d] = sum.to_array();
        Layout { groups, starts: f32x4::from_array([0.0, a, a + b, a + b + c]), total: a + b + c + d }
    }

    /// Which mass holds a point below the total. It counts, because the processor cannot predict a search.
    #[inline(always)]
    fn find(&self, point: f32, layout: Layout) -> usize {
        let (starts, point) = (layout.starts, f32x4::splat(point));
        let lane = (starts.simd_le(point).to_bitmask() >> 1).trailing_ones() as usize % 4;
        let mut passed = i32x4::ZERO;
        for &running in &self.0[..layout.groups] {
            passed -= wide::bytemuck::cast::<_, i32x4>((starts + running).simd_le(point));
        }
        passed.to_array()[lane] as usize * 4 + lane
    }
}

/// A number in [0, 1) from the highest 24 bits.
#[inline(always)]
pub(super) fn unit(bits: u32) -> f32 {
    (bits >> 8) as i32 as f32 / (1 << 24) as f32
}
