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

use rand::Rng as _;
use wide::{f32x4, i32x4};

use super::TopicPlan;
use crate::math::Rng;

/// A power of two: indexing a [`ByTopic`] modulo its length needs no bounds check.
pub(super) const MOST_TOPICS: usize = 1024;
const MOST_GROUPS: usize = MOST_TOPICS / 4;
type ByTopic<T> = [T; MOST_TOPICS];
/// An author's counts n_at and whatever follows them: long enough that no `u16` needs a bounds check.
pub(super) type AuthorRow = [i32; 1 << 16];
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
    topics: [u16; 4],
}

impl Group {
    const EMPTY: Self = Self {
        counts: f32x4::ZERO,
        weights: f32x4::ZERO,
        bases: [1.0; 4],
        factors: [0.0; 4],
        topics: [0; 4],
    };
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
    /// The largest β / b_t.
    most_smoothing: f32,
    used: Masses,
    smoothing: Masses,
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
            most_smoothing: 0.0,
            used: Masses([f32x4::ZERO; _]),
            smoothing: Masses([f32x4::ZERO; _]),
        }
    }

    /// Takes a word's tokens out of the totals of their topics, and into the urn.
    pub(super) fn fill(&mut self, topics: impl Iterator<Item = usize>, totals: &mut [i32]) {
        self.slot_of_topic[..self.topics].fill(UNUSED);
        self.groups[..std::mem::take(&mut self.slots).div_ceil(4)].fill(Group::EMPTY);
        topics.for_each(|topic| self.tally[topic] += 1);
        let beta_sum = self.beta * self.words;
        for (topic, total) in totals.iter_mut().enumerate() {
            let count = std::mem::take(&mut self.tally[topic]);
            *total -= count;
            self.bases[topic] = *total as f32 + beta_sum;
            if count > 0 {
                let slot = self.slot_for(topic);
                self.add(slot, count as f32);
            }
        }
        self.is_dense = self.slots == self.topics;
        self.most_smoothing = self.beta / (totals.iter().copied().min().unwrap_or(0) as f32 + beta_sum);
    }

    /// Each topic in use with its count.
    pub(super) fn counts(&self) -> impl Iterator<Item = (u16, f32)> {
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
        author: &mut AuthorRow,
        author_total: i32,
        rng: &mut Rng,
    ) -> usize {
        author[topic] -= 1;
        self.add(self.slot_of_topic[topic].into(), -1.0);

        let (groups, alpha) = (&self.groups[..self.slots.div_ceil(4)], f32x4::splat(self.alpha));
        let mass =
            |group: &Group, counts| (f32x4::from_i32x4(i32x4::from_array(counts)) + alpha) * group.weights;
        let used = if self.is_dense {
            self.used.sum(groups.iter().zip(author.as_chunks().0).map(|(group, &counts)| mass(group, counts)))
        } else {
            self.used.sum(groups.iter().map(|group| {
                let count = |lane: usize| author[usize::from(group.topics[lane])];
                mass(group, [count(0), count(1), count(2), count(3)])
            }))
        };
        let bound = self.most_smoothing * (author_total as f32 + self.alpha_sum);
        let point = unit(rng.next_u64()) * (used.total + bound);
        let slot = if point < used.total {
            self.used.find(point, used)
        } else {
            self.draw_with_smoothing(point - used.total, used, author, rng)
        };

        self.add(slot, 1.0);
        let topic = usize::from(self.groups[slot / 4 % MOST_GROUPS].topics[slot % 4]) % MOST_TOPICS;
        author[topic] += 1;
        topic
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
        let smoothing = self.smoothing.sum(groups.map(|(&counts, &bases)| {
            (f32x4::from_i32x4(i32x4::from_array(counts)) + alpha) * beta / f32x4::from_array(bases)
        }));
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

/// A number in [0, 1) from the highest 24 bits.
pub(super) fn unit(bits: u64) -> f32 {
    (bits >> 40) as i32 as f32 / (1 << 24) as f32
}
