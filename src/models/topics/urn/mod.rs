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

use rand::Rng as _;
use wide::{f32x4, i32x4};

use super::TopicPlan;
use super::author_counts::{AuthorCounts, AuthorRow};
use crate::math::Rng;

/// A power of two: indexing a [`ByTopic`] modulo its length needs no bounds check.
pub(super) const MOST_TOPICS: usize = 1024;
const MOST_GROUPS: usize = MOST_TOPICS / 4;
type ByTopic<T> = [T; MOST_TOPICS];
const UNUSED: u16 = u16::MAX;
const ONE_IN_LANE: [[f32; 4]; 4] =
    [[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0], [0.0, 0.0, 0.0, 1.0]];

/// Four slots, each for a topic that the word has used during this visit.
#[derive(Clone, Copy)]
struct Group {
    /// n_wt. Whole groups are read and written, because a wide read after a narrow write stalls.
    counts: f32x4,
    /// The first part of the word's factor, kept up to date with the counts.
    weights: f32x4,
    /// b_t.
    bases: [f32; 4],
    /// 1 − β / b_t.
    factors: [f32; 4],
    /// 1 / b_t, which is more than one token can add to a weight.
    steps: [f32; 4],
    topics: [u16; 4],
}

impl Group {
    const EMPTY: Self = Self {
        counts: f32x4::ZERO,
        weights: f32x4::ZERO,
        bases: [1.0; 4],
        factors: [0.0; 4],
        steps: [0.0; 4],
        topics: [0; 4],
    };

    #[inline(always)]
    fn masses(&self, author: &AuthorRow, alpha: f32) -> f32x4 {
        let count = |lane: usize| author[usize::from(self.topics[lane])];
        (floats([count(0), count(1), count(2), count(3)]) + alpha) * self.weights
    }
}

pub(super) struct WordUrn {
    topics: usize,
    words: f32,
    alpha: f32,
    alpha_sum: f32,
    pub(super) beta: f32,
    slots: usize,
    /// Whether every topic has the slot of its own number, so that an author's counts need no gathering.
    is_dense: bool,
    slot_of_topic: ByTopic<u16>,
    groups: [Group; MOST_GROUPS],
    /// b_t, and infinity beyond the last topic.
    bases: ByTopic<f32>,
    /// For counting a word's topics, and zero at other times.
    tally: ByTopic<i32>,
    /// Those topics, as they turn up.
    in_use: ByTopic<u16>,
    /// The largest β / b_t.
    most_smoothing: f32,
    used: Masses,
    smoothing: Masses,
    /// By slot, the running sums of four tokens' masses.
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
            slots: 0,
            is_dense: false,
            slot_of_topic: [UNUSED; _],
            groups: [Group::EMPTY; _],
            bases: [f32::INFINITY; _],
            tally: [0; _],
            in_use: [0; _],
            most_smoothing: 0.0,
            used: Masses([f32x4::ZERO; _]),
            smoothing: Masses([f32x4::ZERO; _]),
            abreast: [[f32x4::ZERO; 4]; _],
        }
    }

    /// Takes a word's tokens out of the totals of their topics, and into the urn.
    pub(super) fn fill(&mut self, topics: impl Iterator<Item = usize>, totals: &mut [i32]) {
        self.slot_of_topic[..self.topics].fill(UNUSED);
        self.groups[..std::mem::take(&mut self.slots).div_ceil(4)].fill(Group::EMPTY);
        let mut used = 0;
        for topic in topics.map(|topic| topic % MOST_TOPICS) {
            self.in_use[used % MOST_TOPICS] = topic as u16;
            used += usize::from(self.tally[topic] == 0);
            self.tally[topic] += 1;
        }
        let (beta_sum, mut least) = (self.beta * self.words, i32::MAX);
        for ((total, base), count) in totals.iter_mut().zip(&mut self.bases).zip(&self.tally) {
            *total -= count;
            *base = *total as f32 + beta_sum;
            least = least.min(*total);
        }
        self.most_smoothing = self.beta / (least as f32 + beta_sum);
        self.is_dense = used == self.topics;
        for slot in 0..used {
            let topic = if self.is_dense { slot } else { self.in_use[slot].into() };
            self.slot_for(topic);
            let count = std::mem::take(&mut self.tally[topic]);
            self.add(slot, count as f32);
        }
    }

    /// Each topic in use with its count.
    pub(super) fn counts(&self) -> impl Iterator<Item = (u16, f32)> + Clone {
        let groups = self.groups[..self.slots.div_ceil(4)].iter();
        groups
            .flat_map(|group| group.topics.into_iter().zip(group.counts.to_array()))
            .filter(|&(_, count)| count > 0.0)
    }

    /// Moves a token from its topic to a newly drawn one, here and in its author's counts.
    #[inline(always)]
    pub(super) fn redraw(
        &mut self,
        topic: usize,
        author: usize,
        counts: &mut AuthorCounts,
        rng: &mut Rng,
    ) -> usize {
        let (author_total, author) = (counts.totals[author], counts.row_mut(author));
        self.take(topic, author);
        let used = self.sum_used(author);
        let bound = self.most_smoothing * (author_total as f32 + self.alpha_sum);
        let point = unit(rng.next_u64()) * (used.total + bound);
        let slot = if point < used.total {
            self.used.find(point, used)
        } else {
            self.draw_with_smoothing(point - used.total, used, author, rng)
        };
        self.put(slot, author)
    }

    #[inline(always)]
    fn take(&mut self, topic: usize, author: &mut AuthorRow) {
        author[topic] -= 1;
        self.add(self.slot_of_topic[topic].into(), -1.0);
    }

    /// Gives the slot's topic.
    #[inline(always)]
    fn put(&mut self, slot: usize, author: &mut AuthorRow) -> usize {
        self.add(slot, 1.0);
        let topic = usize::from(self.groups[slot / 4 % MOST_GROUPS].topics[slot % 4]) % MOST_TOPICS;
        author[topic] += 1;
        topic
    }

    #[inline(always)]
    fn sum_used(&mut self, author: &AuthorRow) -> Layout {
        let groups = self.groups[..self.slots.div_ceil(4)].iter();
        if self.is_dense {
            let rows = groups.zip(author.as_chunks().0);
            self.used.sum(rows.map(|(group, &counts)| (floats(counts) + self.alpha) * group.weights))
        } else {
            self.used.sum(groups.map(|group| group.masses(author, self.alpha)))
        }
    }

    /// A point beyond the true mass is drawn again over the true total, which keeps the draw exact.
    #[cold]
    fn draw_with_smoothing(
        &mut self,
        mut point: f32,
        used: Layout,
        author: &AuthorRow,
        rng: &mut Rng,
    ) -> usize {
        let (alpha, beta) = (f32x4::splat(self.alpha), f32x4::splat(self.beta));
        let groups = author.as_chunks().0.iter().zip(&self.bases.as_chunks().0[..self.topics.div_ceil(4)]);
        let smoothing = self
            .smoothing
            .sum(groups.map(|(&counts, &bases)| (floats(counts) + alpha) * beta / f32x4::from_array(bases)));
        while point >= smoothing.total {
            point = unit(rng.next_u64()) * (used.total + smoothing.total);
            if point < used.total {
                return self.used.find(point, used);
            }
            point -= used.total;
        }
        self.slot_for(self.smoothing.find(point, smoothing))
    }

    fn slot_for(&mut self, topic: usize) -> usize {
        if self.slot_of_topic[topic] == UNUSED {
            let (group, lane) = (&mut self.groups[self.slots / 4], self.slots % 4);
            group.topics[lane] = topic as u16;
            group.bases[lane] = self.bases[topic];
            group.factors[lane] = 1.0 - self.beta / self.bases[topic];
            group.steps[lane] = 1.0 / self.bases[topic];
            self.slot_of_topic[topic] = self.slots as u16;
            self.slots += 1;
        }
        self.slot_of_topic[topic].into()
    }

    #[inline(always)]
    fn add(&mut self, slot: usize, count: f32) {
        let group = &mut self.groups[slot / 4 % MOST_GROUPS];
        group.counts += f32x4::from_array(ONE_IN_LANE[slot % 4]) * f32x4::splat(count);
        group.weights =
            group.counts * f32x4::from_array(group.factors) / (group.counts + f32x4::from_array(group.bases));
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

#[inline(always)]
pub(super) fn floats(counts: [i32; 4]) -> f32x4 {
    f32x4::from_i32x4(i32x4::from_array(counts))
}

/// A number in [0, 1) from the highest 24 bits.
pub(super) fn unit(bits: u64) -> f32 {
    (bits >> 40) as i32 as f32 / (1 << 24) as f32
}
