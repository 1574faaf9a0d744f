//! k-means. Centres are fitted to an even sample, and then every point joins its nearest.

use std::array::from_fn;

use ndarray::Array2;
use rand::RngExt;
use wide::f32x4;

use super::{row, rows, squared_distance};
use crate::math::{dot, in_own_call, seeded};

const SAMPLE: usize = 10_000;
const ROUNDS: usize = 20;

/// Each point's cluster, below `count`. Some clusters may be empty.
pub(crate) fn find(points: &Array2<f32>, count: usize, seed: u32) -> Vec<u8> {
    let sample: Vec<_> = sample(points).collect();
    let mut rng = seeded(seed, 1);
    let mut gaps = vec![f32::MAX / SAMPLE as f32 / 2.0; sample.len()];
    // k-means++: each centre is drawn in proportion to the squared distance from those before it.
    let draw = |_| {
        let mut left = rng.random::<f32>() * gaps.iter().sum::<f32>();
        let drawn = gaps.iter().position(|gap| {
            left -= gap;
            left < 0.0
        });
        let centre = sample[drawn?];
        gaps.iter_mut().zip(&sample).for_each(|(gap, point)| *gap = gap.min(squared_distance(point, centre)));
        Some(centre.to_vec())
    };
    settle(points, (0..count).map(draw).collect())
}

/// Starts from earlier clusters, which keep their numbers.
pub(crate) fn refine(points: &Array2<f32>, clusters: &[u8]) -> Vec<u8> {
    let count = clusters.iter().max().map_or(0, |&last| usize::from(last) + 1);
    settle(points, means(rows(points), clusters, count))
}

/// `None` for an empty cluster.
type Centres = Vec<Option<Vec<f32>>>;

fn sample(points: &Array2<f32>) -> impl Iterator<Item = &[f32]> {
    (0..points.nrows()).step_by(points.nrows().div_ceil(SAMPLE).max(1)).map(|point| row(points, point))
}

fn settle(points: &Array2<f32>, mut centres: Centres) -> Vec<u8> {
    for _ in 0..ROUNDS {
        centres = means(sample(points), &assign(sample(points), &centres), centres.len());
    }
    assign(rows(points), &centres)
}

fn assign<'a>(points: impl Iterator<Item = &'a [f32]>, centres: &Centres) -> Vec<u8> {
    // Four centres side by side: half their squared lengths, and their coordinates. An empty cluster is infinitely far.
    let dimensions = centres.iter().flatten().map(Vec::len).max().unwrap_or(0);
    let side_by_side = |four: &[Option<Vec<f32>>]| {
        let lanes = |otherwise: f32, value: &dyn Fn(&[f32]) -> f32| {
            f32x4::from_array(from_fn(|lane| {
                four.get(lane).and_then(Option::as_deref).map_or(otherwise, value)
            }))
        };
        let axes: Vec<_> = (0..dimensions).map(|axis| lanes(0.0, &|centre| centre[axis])).collect();
        (lanes(f32::INFINITY, &|centre| dot(centre, centre) / 2.0), axes)
    };
    let fours: Vec<_> = centres.chunks(4).map(side_by_side).collect();
    let nearest = |point: &[f32]| {
        let (mut least, mut winners) = (f32x4::splat(f32::INFINITY), f32x4::ZERO);
        for (number, (halves, axes)) in fours.iter().enumerate() {
            let gaps = axes.iter().zip(point).fold(*halves, |gaps, (&axis, &value)| gaps - axis * value);
            winners = gaps.simd_lt(least).select(f32x4::splat(number as f32), winners);
            least = least.fast_min(gaps);
        }
        let least = least.to_array();
        let lane = (1..4).fold(0, |best, lane| if least[lane] < least[best] { lane } else { best });
        4 * winners.as_array()[lane] as u8 + lane as u8
    };
    points.map(|point| in_own_call(|| nearest(point))).collect()
}

fn means<'a>(points: impl Iterator<Item = &'a [f32]>, clusters: &[u8], count: usize) -> Centres {
    let mut sums = vec![(Vec::new(), 0.0f32); count];
    for (point, &cluster) in points.zip(clusters) {
        let (sum, size) = &mut sums[usize::from(cluster)];
        sum.resize(point.len(), 0.0);
        sum.iter_mut().zip(point).for_each(|(total, value)| *total += value);
        *size += 1.0;
    }
    let mean =
        |(sum, size): (Vec<f32>, f32)| (size > 0.0).then(|| sum.iter().map(|total| total / size).collect());
    sums.into_iter().map(mean).collect()
}
