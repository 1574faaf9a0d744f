//! k-means. Centres are fitted to an even sample, and then every point joins its nearest.

use ndarray::Array2;
use rand::RngExt;

use super::{row, rows, squared_distance};
use crate::math::{dot, seeded};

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
    let live: Vec<_> = (0..=u8::MAX)
        .zip(centres)
        .filter_map(|(cluster, centre)| {
            centre.as_ref().map(|centre| (cluster, centre, dot(centre, centre) / 2.0))
        })
        .collect();
    let nearest = |point| {
        let fits = live.iter().map(|&(cluster, centre, half)| (cluster, dot(point, centre) - half));
        fits.fold((0, f32::NEG_INFINITY), |best, other| if other.1 > best.1 { other } else { best }).0
    };
    points.map(nearest).collect()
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
