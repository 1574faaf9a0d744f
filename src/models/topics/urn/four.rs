//! Four Gibbs draws at once. One alone leaves the processor idle, as each step waits for the last.
//!
//! With four tokens of different authors taken out of the urn, their masses can be summed side by side. To a token's
//! true mass, the other three add a little more. Like the smoothing, that is only bounded until a draw falls under the
//! bound. So each token is drawn from the very conditional that it would have had in its turn.

use rand::Rng as _;
use wide::bytemuck::cast;
use wide::{f32x4, i32x4, u32x4};

use super::{Authors, MOST_GROUPS, Row, WordUrn, add, floats, gather};
use crate::math::Rng;

/// For each of four tokens, a slot, and how far the point lay beyond the summed masses. The slot counts if that is negative.
struct Draws {
    slots: [i32; 4],
    beyond: f32x4,
}

impl WordUrn {
    /// Does what [`Self::redraw`] would do to each token in turn.
    #[inline(always)]
    pub(in crate::models::topics) fn redraw_four(
        &mut self,
        mut topics: [usize; 4],
        authors: [usize; 4],
        counts: Authors<'_>,
        rng: &mut Rng,
    ) -> [usize; 4] {
        let [a, b, c, d] = authors;
        if (a == b) | (a == c) | (a == d) | (b == c) | (b == d) | (c == d) {
            (0..4).for_each(|lane| topics[lane] = self.redraw(topics[lane], authors[lane], counts, rng));
            return topics;
        }
        let rows = [counts.row(a), counts.row(b), counts.row(c), counts.row(d)];
        let total = |author| counts.total(author).get();
        let totals = [total(a), total(b), total(c), total(d)];
        (0..4).for_each(|lane| self.take(topics[lane], rows[lane]));
        let draws = self.draw_abreast(rows, totals, rng);
        if !draws.beyond.simd_lt(f32x4::ZERO).all() {
            return self.put_in_turn(topics, draws, authors, counts, rng);
        }
        (0..4).for_each(|lane| topics[lane] = self.put(draws.slots[lane] as usize, rows[lane]));
        topics
    }

    #[inline(always)]
    fn draw_abreast(&mut self, [a, b, c, d]: [&Row; 4], totals: [i32; 4], rng: &mut Rng) -> Draws {
        let (of_word, alpha, count) = (&*self.of_word, self.alpha, self.slots.div_ceil(4).min(MOST_GROUPS));
        let groups = || self.groups[..count].iter().zip(self.topic_of_slot.as_chunks::<4>().0);
        for ((group, &topics), weights) in groups().zip(&mut self.weights) {
            *weights = group.weights(gather(of_word, topics));
        }
        let (mut sums, mut largest_step) = (f32x4::ZERO, f32x4::ZERO);
        for (((group, topics), weights), running) in groups().zip(&self.weights).zip(&mut self.abreast) {
            for (lane, running) in running.iter_mut().enumerate() {
                let topic = usize::from(topics[lane]);
                let of_authors =
                    floats([a[topic].get(), b[topic].get(), c[topic].get(), d[topic].get()]) + alpha;
                sums += of_authors * weights.as_array()[lane];
                largest_step = largest_step.fast_max(of_authors * group.steps[lane]);
                *running = sums;
            }
        }
        let bounds = largest_step * 3.0 + (floats(totals) + self.alpha_sum) * self.most_smoothing;
        let points = units(rng) * (sums + bounds);
        let mut slots = i32x4::ZERO;
        // Not flattened, which would branch at every slot.
        for group in &self.abreast[..count] {
            group.iter().for_each(|running| slots -= cast::<_, i32x4>(running.simd_le(points)));
        }
        Draws { slots: slots.to_array(), beyond: points - sums }
    }

    /// A draw that fell under its bound needs the word's counts as they are in its turn.
    #[cold]
    fn put_in_turn(
        &mut self,
        mut topics: [usize; 4],
        draws: Draws,
        authors: [usize; 4],
        counts: Authors<'_>,
        rng: &mut Rng,
    ) -> [usize; 4] {
        let summed = self.slots;
        topics.iter().for_each(|&topic| add(&self.of_word[topic], 1));
        for (lane, topic) in topics.iter_mut().enumerate() {
            add(&self.of_word[*topic], -1);
            let (beyond, author) = (draws.beyond.as_array()[lane], counts.row(authors[lane]));
            // The bounds know nothing of a slot that was added since.
            let slot = if self.slots > summed {
                self.draw(author, counts.total(authors[lane]).get(), rng)
            } else if beyond < 0.0 {
                draws.slots[lane] as usize
            } else {
                self.draw_from_rest(beyond, author, rng)
            };
            *topic = self.put(slot, author);
        }
        topics
    }

    /// Draws among what the sums left out.
    fn draw_from_rest(&mut self, point: f32, author: &Row, rng: &mut Rng) -> usize {
        let groups = self.groups[..self.slots.div_ceil(4)].iter().zip(self.topic_of_slot.as_chunks().0);
        let rest = self.used.sum(groups.zip(&self.weights).map(|((group, &topics), &summed)| {
            let added = (group.weights(gather(&self.of_word, topics)) - summed).fast_max(f32x4::ZERO);
            (gather(author, topics) + self.alpha) * added
        }));
        if point < rest.total {
            return self.used.find(point, rest);
        }
        let used = self.sum_used(author);
        self.draw_with_smoothing(point - rest.total, used, author, rng)
    }
}

/// Four numbers in [0, 1), of 24 bits each.
#[inline(always)]
fn units(rng: &mut Rng) -> f32x4 {
    let bits: u32x4 = cast([rng.next_u64(), rng.next_u64()]);
    f32x4::from_i32x4(cast(bits >> 8)) * (1.0 / (1 << 24) as f32)
}
