//! Redrawing authors: each token is offered to one other author of its paper, picked uniformly.
//!
//! A Gibbs draw between the two leaves the posterior as it is, like a draw among all authors, and costs the same for a
//! byline of any length.

use std::cell::Cell;
use std::hint::select_unpredictable;

use rand::RngExt;

use super::author_counts::Authors;
use super::tokens::{Assignment, BATCH, Signer, Tokens};
use super::urn::unit;
use crate::math::Rng;

/// Neighbouring tokens are often of one paper, and the draw of one's author would wait for that of the last.
const STRIDE: usize = 4;

#[derive(Clone, Copy, Default)]
struct Offer {
    token: u32,
    own: u32,
    other: u32,
    if_taken: Assignment,
    bits: u32,
}

pub(super) struct Offers {
    alpha: f32,
    alpha_sum: f32,
    bits: [u32; BATCH],
    batch: [Offer; BATCH],
}

impl Offers {
    pub(super) fn new(alpha: f32, topics: usize) -> Self {
        Self { alpha, alpha_sum: alpha * topics as f32, bits: [0; _], batch: [Offer::default(); _] }
    }

    pub(super) fn redraw(&mut self, tokens: &mut Tokens<'_>, counts: Authors<'_>, rng: &mut Rng) {
        for (bylines, assignments) in tokens.bylines.chunks(BATCH).zip(tokens.assignments.chunks_mut(BATCH)) {
            rng.fill(&mut self.bits[..bylines.len()]);
            let count = self.make(bylines, assignments, tokens.signers);
            let offers = &self.batch[..count];
            counts.prefetch(offers.iter().flat_map(|offer| {
                [offer.own, offer.other].map(|author| (author as usize, offer.if_taken.topic()))
            }));
            self.decide(offers, assignments, counts);
        }
    }

    /// Gives their number: a sole author's tokens have none. Inlined, this and `decide` run out of registers.
    #[inline(never)]
    fn make(&mut self, bylines: &[u32], assignments: &[Assignment], signers: &[Signer]) -> usize {
        let mut count = 0;
        for (token, ((&byline, &now), &bits)) in (0..).zip(bylines.iter().zip(assignments).zip(&self.bits)) {
            let Signer { author: own, coauthors } = signers[byline as usize + now.place()];
            // The whole part picks a co-author, and the fraction is left for the draw.
            let scaled = u64::from(bits) * u64::from(coauthors);
            let (ahead, last) = (now.place() + (scaled >> 32) as usize, coauthors as usize);
            let place = select_unpredictable(ahead < last, ahead + 1, ahead.wrapping_sub(last));
            let (other, if_taken) =
                (signers[byline as usize + place].author, Assignment::new(place, now.topic()));
            self.batch[count % BATCH] = Offer { token, own, other, if_taken, bits: scaled as u32 };
            count += usize::from(own != other);
        }
        count
    }

    #[inline(never)]
    fn decide(&self, offers: &[Offer], assignments: &mut [Assignment], counts: Authors<'_>) {
        let Self { alpha, alpha_sum, .. } = *self;
        for first in 0..STRIDE.min(offers.len()) {
            for offer in offers[first..].iter().step_by(STRIDE) {
                let (own, other, topic) = (offer.own as usize, offer.other as usize, offer.if_taken.topic());
                let cells = [
                    counts.count(own, topic),
                    counts.count(other, topic),
                    counts.total(own),
                    counts.total(other),
                ];
                let [a, b, c, d] = cells.map(Cell::get);
                let stay = ((a - 1) as f32 + alpha) * (d as f32 + alpha_sum);
                let leave = (b as f32 + alpha) * ((c - 1) as f32 + alpha_sum);
                let leaves = unit(offer.bits) * (stay + leave) < leave;
                let moved = i32::from(leaves);
                let after = [a - moved, b + moved, c - moved, d + moved];
                cells.iter().zip(after).for_each(|(cell, count)| cell.set(count));
                let assignment = &mut assignments[offer.token as usize];
                *assignment = select_unpredictable(leaves, offer.if_taken, *assignment);
            }
        }
    }
}
