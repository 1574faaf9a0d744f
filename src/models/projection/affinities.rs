//! t-SNE's p_ij: how strongly each point holds on to its neighbours.

use wide::f32x4;

use super::Place;
use super::neighbours::{Index, LEAVES_SEARCHED, Neighbour};
use crate::corpus::Ragged;
use crate::job::Pace;
use crate::math::sum_lanes;

const ROWS_PER_SLICE: usize = 1000;

/// Four of a point's neighbours. A row is filled up with weights of zero.
#[derive(Clone, Copy)]
pub(super) struct Ties {
    pub(super) points: [u32; 4],
    pub(super) weights: f32x4,
}

/// Symmetric, and summing to one over all pairs.
#[derive(Default)]
pub(super) struct Affinities(pub(super) Ragged<Ties>);

impl Affinities {
    pub(super) async fn new(index: &Index, perplexity: f32, pace: Pace) -> Self {
        let count = index.order.len();
        // Few points cannot have many neighbours each and still form groups.
        let perplexity = perplexity.min((count.saturating_sub(1) as f32 / 3.0).max(1.5));
        let (searching, joining) = (pace.part(0.0..0.9), pace.part(0.9..1.0));

        let nearest = (3.0 * perplexity).ceil() as usize;
        let mut outgoing = Ragged::with_capacity(count * nearest.min(count));
        for leaf in 0..index.leaf_count() {
            for neighbours in index.search(leaf, nearest, LEAVES_SEARCHED) {
                let points = neighbours.iter().map(|neighbour| neighbour.point);
                outgoing.push(points.zip(calibrate(&neighbours, perplexity)));
            }
            searching.pause("Finding neighbours", leaf, index.leaf_count()).await;
        }

        let reversed = (0u32..)
            .zip(outgoing.rows())
            .flat_map(|(from, ties)| ties.iter().map(move |&(to, weight)| (to, (from, weight))));
        let incoming = Ragged::grouped(count, reversed);
        let mut joined = Ragged::with_capacity(outgoing.items().len() / 2 + count);
        for point in 0..count {
            joined.push(join([&outgoing[point], &incoming[point]], 0.5 / count as f32));
            if point.is_multiple_of(ROWS_PER_SLICE) {
                joining.pause("Finding neighbours", point, count).await;
            }
        }
        Self(joined)
    }

    /// Σ_j p_ij (y_i − y_j) / (1 + |y_i − y_j|²)
    pub(super) fn attraction(&self, places: &[Place], point: usize) -> Place {
        let [x, y] = places[point].map(f32x4::splat);
        let mut sum = [f32x4::ZERO; 2];
        for Ties { points, weights } in &self.0[point] {
            let place = |lane: usize| places[points[lane] as usize];
            let (a, b, c, d) = (place(0), place(1), place(2), place(3));
            let dx = x - f32x4::from_array([a[0], b[0], c[0], d[0]]);
            let dy = y - f32x4::from_array([a[1], b[1], c[1], d[1]]);
            let pull = *weights / (f32x4::ONE + dx * dx + dy * dy);
            sum = [sum[0] + pull * dx, sum[1] + pull * dy];
        }
        sum.map(sum_lanes)
    }
}

/// Gaussian weights that sum to one, with the width at which they have the given perplexity.
pub(super) fn calibrate(neighbours: &[Neighbour], perplexity: f32) -> Vec<f32> {
    let Some(nearest) = neighbours.first() else { return Vec::new() };
    let gaps: Vec<f32> =
        neighbours.iter().map(|other| other.squared_distance - nearest.squared_distance).collect();
    let wanted = libm::logf(perplexity);
    let mut precision = 4.0 / (gaps.iter().sum::<f32>() / gaps.len() as f32).max(1e-12);
    let (mut low, mut high) = (0.0, f32::INFINITY);
    let mut weights = vec![0.0; gaps.len()];
    for _ in 0..40 {
        weights.iter_mut().zip(&gaps).for_each(|(weight, gap)| *weight = libm::expf(-precision * gap));
        let total: f32 = weights.iter().sum();
        weights.iter_mut().for_each(|weight| *weight /= total);
        let entropy = libm::logf(total) + precision * crate::math::dot(&weights, &gaps);
        if (entropy - wanted).abs() < 1e-3 {
            break;
        }
        *(if entropy > wanted { &mut low } else { &mut high }) = precision;
        precision = if high.is_finite() { (low + high) / 2.0 } else { precision * 2.0 };
    }
    weights
}

/// Adds up a point's ties in both directions.
fn join(directions: [&[(u32, f32)]; 2], scale: f32) -> Vec<Ties> {
    let mut ties = directions.concat();
    ties.sort_unstable_by_key(|&(point, _)| point);
    ties.dedup_by(|later, earlier| {
        let is_same = later.0 == earlier.0;
        earlier.1 += if is_same { later.1 } else { 0.0 };
        is_same
    });
    // Weights this small move nothing, and would become slow subnormal numbers.
    ties.retain(|&(_, weight)| weight > 1e-9);
    let four = |ties: &[(u32, f32)]| {
        let lanes: [(u32, f32); 4] = std::array::from_fn(|lane| ties.get(lane).copied().unwrap_or_default());
        Ties { points: lanes.map(|tie| tie.0), weights: f32x4::from_array(lanes.map(|tie| tie.1 * scale)) }
    };
    ties.chunks(4).map(four).collect()
}
