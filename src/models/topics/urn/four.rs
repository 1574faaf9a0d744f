//! Four Gibbs draws at once. One alone leaves the processor idle, as each step waits for the last.
//!
//! With four tokens of different authors taken out of the urn, their masses can be summed side by side. To a token's
//! true mass, the other three add a little more. Like the smoothing, that is only bounded until a draw falls under the
//! bound. So each token is drawn from the very conditional that it would have had in its turn.

use rand::Rng as _;
use wide::{f32x4, i32x4};

use super::{AuthorCounts, AuthorRow, MOST_GROUPS, MOST_TOPICS, WordUrn, floats};
use crate::math::Rng;

/// With more topics in use, waiting is the smaller part of a draw.
const MOST_SLOTS: usize = 40;

impl WordUrn {
    /// Does what [`Self::redraw`] would do to each token in turn.
    #[inline(always)]
    pub(in crate::models::topics) fn redraw_four(
        &mut self,
        topics: &mut [usize; 4],
        authors: [usize; 4],
        counts: &mut AuthorCounts,
        rng: &mut Rng,
    ) {
        let [a, b, c, d] = authors;
        let mut next = 0;
        if (self.slots <= MOST_SLOTS) & (a != b) & (a != c) & (a != d) & (b != c) & (b != d) & (c != d) {
            for lane in 0..4 {
                self.take(topics[lane] % MOST_TOPICS, counts.row_mut(authors[lane]));
            }
            let (slots, beyond) = self.draw_abreast(authors, counts, rng);
            let settled = beyond.simd_lt(f32x4::ZERO).to_bitmask().trailing_ones() as usize;
            if settled == 4 {
                for lane in 0..4 {
                    topics[lane] = self.put(slots[lane] as usize, counts.row_mut(authors[lane]));
                }
                return;
            }
            // The tokens after the first unsettled one go back, since its topic may void their bounds.
            for lane in (0..4).filter(|&lane| lane != settled) {
                let slot = if lane < settled {
                    slots[lane] as usize
                } else {
                    self.slot_of_topic[topics[lane]].into()
                };
                topics[lane] = self.put(slot, counts.row_mut(authors[lane]));
            }
            let author = counts.row_mut(authors[settled]);
            let slot = self.draw_from_rest(beyond.as_array()[settled], settled, author, rng);
            topics[settled] = self.put(slot, author);
            next = settled + 1;
        }
        for lane in next..4 {
            topics[lane] = self.redraw(topics[lane], authors[lane], counts, rng);
        }
    }

    /// For each author, a slot, and how far the point lay beyond the summed masses. The slot counts if that is negative.
    #[inline(always)]
    fn draw_abreast(
        &mut self,
        authors: [usize; 4],
        counts: &AuthorCounts,
        rng: &mut Rng,
    ) -> ([i32; 4], f32x4) {
        let [a, b, c, d] = authors;
        let totals = floats([counts.totals[a], counts.totals[b], counts.totals[c], counts.totals[d]]);
        let [a, b, c, d] = [counts.row(a), counts.row(b), counts.row(c), counts.row(d)];
        let (alpha, groups) = (f32x4::splat(self.alpha), self.slots.div_ceil(4).min(MOST_GROUPS));
        let (mut sums, mut largest_step) = (f32x4::ZERO, f32x4::ZERO);
        for (group, running) in self.groups[..groups].iter().zip(&mut self.abreast) {
            for (lane, running) in running.iter_mut().enumerate() {
                let topic = usize::from(group.topics[lane]);
                let of_authors = floats([a[topic], b[topic], c[topic], d[topic]]) + alpha;
                largest_step = largest_step.fast_max(of_authors * group.steps[lane]);
                sums += of_authors * group.weights.as_array()[lane];
                *running = sums;
            }
        }
        let bounds = largest_step * 3.0 + (totals + self.alpha_sum) * self.most_smoothing;
        let points = units(rng) * (sums + bounds);
        let mut slots = i32x4::ZERO;
        for running in self.abreast[..groups].iter().flatten() {
            slots -= wide::bytemuck::cast::<_, i32x4>(running.simd_le(points));
        }
        (slots.to_array(), points - sums)
    }

    /// Draws among what the sum of a lane left out, once the other three tokens are back.
    #[cold]
    fn draw_from_rest(&mut self, point: f32, lane: usize, author: &AuthorRow, rng: &mut Rng) -> usize {
        let mut before = 0.0;
        let groups = self.groups[..self.slots.div_ceil(4)].iter().zip(&self.abreast);
        let rest = self.used.sum(groups.map(|(group, running)| {
            let sums = running.map(|sums| sums.as_array()[lane]);
            let summed = f32x4::from_array(sums) - f32x4::from_array([before, sums[0], sums[1], sums[2]]);
            before = sums[3];
            (group.masses(author, self.alpha) - summed).fast_max(f32x4::ZERO)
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
    let (first, second) = (rng.next_u64(), rng.next_u64());
    let top = |bits: u64| (bits as u32 >> 8) as i32;
    floats([top(first >> 32), top(first), top(second >> 32), top(second)]) * (1.0 / (1 << 24) as f32)
}
