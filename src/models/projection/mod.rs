//! From a matrix with one row for each point to places in the plane, and groups of points.

mod affinities;
pub(crate) mod clusters;
mod neighbours;
mod pca;
mod repulsion;
#[cfg(test)]
mod tests;
mod tsne;

use ndarray::Array2;

pub(crate) use self::pca::{Pca, steady_plane};
pub(crate) use self::tsne::{Descent, Tsne};
use crate::math::dot;

/// x and y.
pub(crate) type Place = [f32; 2];

/// Scales each row to length one, after which distance orders pairs as the cosine does.
pub(crate) fn unit_rows(mut points: Array2<f32>) -> Array2<f32> {
    for mut row in points.rows_mut() {
        let length = row.iter().map(|value| value * value).sum::<f32>().sqrt();
        row /= length.max(f32::MIN_POSITIVE);
    }
    points
}

/// The root mean square distance of places from their centre, or 1 if they all coincide.
pub(crate) fn spread(places: &[Place]) -> f32 {
    let centre = centre(places);
    let total: f32 = places.iter().map(|place| squared_distance(place, &centre)).sum();
    if total > 0.0 { (total / places.len() as f32).sqrt() } else { 1.0 }
}

fn centre(places: &[Place]) -> Place {
    [0, 1].map(|axis| places.iter().map(|place| place[axis]).sum::<f32>() / places.len().max(1) as f32)
}

/// Arithmetic on slices gives the same bits everywhere, which ndarray's products do not.
fn row(points: &Array2<f32>, point: usize) -> &[f32] {
    points.row(point).to_slice().expect("matrices are built row by row")
}

fn rows(points: &Array2<f32>) -> impl ExactSizeIterator<Item = &[f32]> + Clone {
    (0..points.nrows()).map(|point| row(points, point))
}

fn squared_distance(left: &[f32], right: &[f32]) -> f32 {
    left.iter().zip(right).map(|(a, b)| (a - b) * (a - b)).sum()
}

/// Each row's coordinate along an axis that passes through `origin`.
fn along<'a>(
    points: &'a Array2<f32>,
    origin: &[f32],
    axis: &'a [f32],
) -> impl Iterator<Item = f32> + use<'a> {
    let offset = dot(origin, axis);
    rows(points).map(move |point| dot(point, axis) - offset)
}
