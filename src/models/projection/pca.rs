//! Principal components.

use nalgebra::DMatrix;
use ndarray::Array2;

use super::{Place, along, rows};
use crate::math::dot;

/// Enough to find the leading plane when the variances differ by a tenth.
const POWER_STEPS: usize = 40;

pub(crate) struct Pca {
    mean: Vec<f32>,
    /// Unit vectors, by falling variance.
    axes: Vec<Vec<f32>>,
    /// The share of the variance that lies along each axis.
    pub(crate) shares: Vec<f32>,
}

impl Pca {
    pub(crate) fn fit(points: &Array2<f32>) -> Self {
        let size = points.ncols();
        let (mean, scatter) = scatter(points);
        let eigen = DMatrix::from_fn(size, size, |a, b| f64::from(scatter[a][b])).symmetric_eigen();
        let mut order: Vec<usize> = (0..size).collect();
        order.sort_by(|&a, &b| eigen.eigenvalues[b].total_cmp(&eigen.eigenvalues[a]));
        let variances = order.iter().map(|&axis| eigen.eigenvalues[axis].max(0.0));
        let total = variances.clone().sum::<f64>().max(f64::MIN_POSITIVE);
        let axis = |&axis: &usize| (0..size).map(|at| eigen.eigenvectors[(at, axis)] as f32).collect();
        let mut axes: Vec<Vec<f32>> = order.iter().map(axis).collect();
        // An axis has no sign of its own. This one keeps the picture that was shown during training.
        for (axis, steady) in axes.iter_mut().zip(leading_plane(&scatter)) {
            if dot(axis, &steady) < 0.0 {
                axis.iter_mut().for_each(|value| *value = -*value);
            }
        }
        Self { mean, axes, shares: variances.map(|variance| (variance / total) as f32).collect() }
    }

    /// The points along two of the axes.
    pub(crate) fn project(&self, points: &Array2<f32>, components: [usize; 2]) -> Vec<Place> {
        in_plane(points, &self.mean, components.map(|component| &self.axes[component][..]))
    }

    /// The points along all the axes. Distances stay as they were.
    pub(super) fn rotate(&self, points: &Array2<f32>) -> Array2<f32> {
        let mut rotated = Array2::zeros(points.dim());
        for (mut column, axis) in rotated.columns_mut().into_iter().zip(&self.axes) {
            column.iter_mut().zip(along(points, &self.mean, axis)).for_each(|(slot, value)| *slot = value);
        }
        rotated
    }
}

/// Nearly the first two components. Their signs and order follow from a fixed start, not from an
/// eigensolver's whim, so they change little when the points do.
pub(crate) fn steady_plane(points: &Array2<f32>) -> Vec<Place> {
    let (mean, scatter) = scatter(points);
    let [first, second] = leading_plane(&scatter);
    in_plane(points, &mean, [&first, &second])
}

fn in_plane(points: &Array2<f32>, origin: &[f32], [first, second]: [&[f32]; 2]) -> Vec<Place> {
    along(points, origin, first).zip(along(points, origin, second)).map(Place::from).collect()
}

/// The mean, and the sum of the outer products of the deviations from it.
fn scatter(points: &Array2<f32>) -> (Vec<f32>, Vec<Vec<f32>>) {
    let size = points.ncols();
    let mut columns = vec![Vec::with_capacity(points.nrows()); size];
    for point in rows(points) {
        columns.iter_mut().zip(point).for_each(|(column, &value)| column.push(value));
    }
    let centre = |column: &mut Vec<f32>| {
        let mean = column.iter().sum::<f32>() / column.len().max(1) as f32;
        column.iter_mut().for_each(|value| *value -= mean);
        mean
    };
    let mean = columns.iter_mut().map(centre).collect();
    (mean, columns.iter().map(|a| columns.iter().map(|b| dot(a, b)).collect()).collect())
}

/// Orthogonal iteration, from a fixed start and for a fixed number of steps.
fn leading_plane(scatter: &[Vec<f32>]) -> [Vec<f32>; 2] {
    let start = |axis| (0..scatter.len()).map(|at| f32::from(at % 2 == axis)).collect::<Vec<_>>();
    let mut plane = [0, 1].map(start);
    for _ in 0..POWER_STEPS {
        let [first, mut second] =
            plane.map(|axis| scatter.iter().map(|line| dot(line, &axis)).collect::<Vec<_>>());
        let first = unit(first);
        let overlap = dot(&first, &second);
        second.iter_mut().zip(&first).for_each(|(value, other)| *value -= overlap * other);
        plane = [first, unit(second)];
    }
    plane
}

fn unit(mut vector: Vec<f32>) -> Vec<f32> {
    let length = dot(&vector, &vector).sqrt().max(1e-18);
    vector.iter_mut().for_each(|value| *value /= length);
    vector
}
