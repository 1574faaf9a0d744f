//! Each point's nearest neighbours: exact for ten thousand points, approximate beyond.

use ndarray::Array2;
use wide::f32x4;

use super::{Pca, row, squared_distance};
use crate::math::best;

const LEAF: usize = 32;
/// A point is compared with the points of this many leaves, those nearest its own.
pub(super) const LEAVES_SEARCHED: usize = 320;

/// One number for each point of a leaf.
type Lanes = [f32x4; LEAF / 4];

#[derive(Debug, Clone, Copy)]
pub(super) struct Neighbour {
    pub(super) point: u32,
    pub(super) squared_distance: f32,
}

struct Leaf {
    centre: Vec<f32>,
    /// One entry for each dimension. A short leaf is filled up with points at infinity.
    columns: Vec<Lanes>,
}

/// The leaves of a k-d tree over the principal components.
/// It numbers points in leaf order, so that near points are near in memory too.
pub(super) struct Index {
    /// The matrix row of each point.
    pub(super) order: Vec<u32>,
    rotated: Array2<f32>,
    leaves: Vec<Leaf>,
}

impl Index {
    pub(super) fn new(points: &Array2<f32>) -> Self {
        let rotated = Pca::fit(points).rotate(points);
        let mut order: Vec<u32> = (0..points.nrows() as u32).collect();
        sort_into_leaves(&rotated, &mut order);
        let leaves = order.chunks(LEAF).map(|members| Leaf::new(&rotated, members)).collect();
        Self { order, rotated, leaves }
    }

    pub(super) fn leaf_count(&self) -> usize {
        self.leaves.len()
    }

    /// For each point of a leaf, its `count` nearest among the points of `searched` leaves.
    pub(super) fn search(&self, leaf: usize, count: usize, searched: usize) -> Vec<Vec<Neighbour>> {
        let closeness = |other: &Leaf| -squared_distance(&self.leaves[leaf].centre, &other.centre);
        let nearby = best(self.leaves.iter().map(closeness).enumerate(), searched);
        let points = leaf * LEAF..self.order.len().min((leaf + 1) * LEAF);
        points.map(|point| self.nearest(point, count, &nearby)).collect()
    }

    fn nearest(&self, point: usize, count: usize, leaves: &[(usize, f32)]) -> Vec<Neighbour> {
        let query = row(&self.rotated, self.order[point] as usize);
        // Distance above, point below: as integers these sort by distance, and never tie.
        let mut found: Vec<u64> = Vec::with_capacity(2 * count + LEAF);
        let mut limit = f32::INFINITY;
        for &(leaf, _) in leaves {
            let Some(distances) = self.leaves[leaf].distances(query, limit) else { continue };
            for (other, distance) in (leaf * LEAF..).zip(distances.map(f32x4::to_array).as_flattened()) {
                if *distance < limit && other != point {
                    found.push(u64::from(distance.to_bits()) << 32 | other as u64);
                }
            }
            if found.len() > 2 * count {
                limit = unpack(*found.select_nth_unstable(count).1).squared_distance;
                found.truncate(count);
            }
        }
        found.sort_unstable();
        found.into_iter().take(count).map(unpack).collect()
    }
}

fn unpack(packed: u64) -> Neighbour {
    Neighbour { point: packed as u32, squared_distance: f32::from_bits((packed >> 32) as u32) }
}

impl Leaf {
    fn new(points: &Array2<f32>, members: &[u32]) -> Self {
        let (centre, columns) = (0..points.ncols())
            .map(|dimension| {
                let value = |&member: &u32| points[(member as usize, dimension)];
                let lane = |at: usize| members.get(at).map_or(f32::INFINITY, value);
                let lanes: Lanes = std::array::from_fn(|group| {
                    f32x4::from_array(std::array::from_fn(|at| lane(group * 4 + at)))
                });
                (members.iter().map(value).sum::<f32>() / members.len() as f32, lanes)
            })
            .unzip();
        Self { centre, columns }
    }

    /// Squared distances, unless all reach the limit. The leading components usually show that early.
    fn distances(&self, query: &[f32], limit: f32) -> Option<Lanes> {
        let mut sums = [f32x4::ZERO; LEAF / 4];
        for (columns, values) in self.columns.chunks(4).zip(query.chunks(4)) {
            for (column, &value) in columns.iter().zip(values) {
                for (sum, &lanes) in sums.iter_mut().zip(column) {
                    let difference = lanes - f32x4::splat(value);
                    *sum += difference * difference;
                }
            }
            if sums.into_iter().fold(sums[0], f32x4::fast_min).simd_lt(f32x4::splat(limit)).none() {
                return None;
            }
        }
        Some(sums)
    }
}

/// Halves the members along their widest dimension, again and again, leaving all leaves but the last full.
fn sort_into_leaves(points: &Array2<f32>, members: &mut [u32]) {
    if members.len() <= LEAF {
        return members.sort_unstable();
    }
    let mut bounds = vec![(f32::INFINITY, f32::NEG_INFINITY); points.ncols()];
    for &member in members.iter() {
        for ((low, high), &value) in bounds.iter_mut().zip(row(points, member as usize)) {
            (*low, *high) = (low.min(value), high.max(value));
        }
    }
    let widest = best(bounds.iter().map(|(low, high)| high - low).enumerate(), 1)[0].0;
    let middle = (members.len() / 2).next_multiple_of(LEAF);
    let value = |member: u32| points[(member as usize, widest)];
    members.select_nth_unstable_by(middle, |&a, &b| value(a).total_cmp(&value(b)).then(a.cmp(&b)));
    let (lower, upper) = members.split_at_mut(middle);
    sort_into_leaves(points, lower);
    sort_into_leaves(points, upper);
}
