//! Ward's hierarchical clustering.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// Two branches joined. The texts are branches 0 to n − 1, and each join makes the next.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
pub(crate) struct Join {
    pub(super) branches: [usize; 2],
    pub(super) height: f32,
}

/// From the squared distances between all texts, lowest join first.
pub(super) fn ward(mut squares: Vec<Vec<f32>>) -> Vec<Join> {
    let count = squares.len();
    // For each open cluster: its row, its branch and its size.
    let mut open: Vec<(usize, usize, f32)> = (0..count).map(|text| (text, text, 1.0)).collect();
    let mut joins = Vec::new();
    while open.len() > 1 {
        let pairs = (1..open.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
        let square = |&(first, second): &(usize, usize)| squares[open[first].0][open[second].0];
        let (first, second) = pairs.min_by(|a, b| square(a).total_cmp(&square(b))).expect("two are open");
        let ((kept, left, left_size), (gone, right, right_size)) = (open[first], open.remove(second));
        let between = squares[kept][gone];
        for &(other, _, size) in open.iter().filter(|cluster| cluster.0 != kept) {
            let sum = (left_size + size) * squares[kept][other] + (right_size + size) * squares[gone][other];
            squares[kept][other] = (sum - size * between) / (left_size + right_size + size);
            squares[other][kept] = squares[kept][other];
        }
        open[first] = (kept, count + joins.len(), left_size + right_size);
        joins.push(Join { branches: [left, right], height: between.max(0.0).sqrt() });
    }
    joins
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::math::seeded;

    #[test]
    fn each_height_follows_from_the_two_centroids() {
        let mut rng = seeded(4, 0);
        let points: Vec<f32> = (0..30).map(|_| rng.random()).collect();
        let joins = ward(points.iter().map(|a| points.iter().map(|b| (a - b) * (a - b)).collect()).collect());
        assert!(joins.len() == 29 && joins.is_sorted_by(|a, b| a.height <= b.height + 1e-6));
        let mut clusters: Vec<(f32, f32)> = points.iter().map(|&point| (point, 1.0)).collect();
        for Join { branches, height } in joins {
            let [(left, m), (right, n)] = branches.map(|branch| clusters[branch]);
            assert!((height - (2.0 * m * n / (m + n)).sqrt() * (left / m - right / n).abs()).abs() < 1e-3);
            clusters.push((left + right, m + n));
        }
    }
}
