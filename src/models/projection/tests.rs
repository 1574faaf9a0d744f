use ndarray::Array2;
use rand::RngExt;

use super::affinities::{Affinities, calibrate};
use super::neighbours::{Index, LEAVES_SEARCHED};
use super::tsne::{COARSENESS, gradient};
use super::*;
use crate::job::{Job, Script};
use crate::math::{best, seeded};

/// Point `i` lies near the `i % groups`th axis.
fn blobs(count: usize, groups: usize, seed: u32) -> Array2<f32> {
    let mut rng = seeded(seed, 0);
    Array2::from_shape_fn((count, 8), |(point, axis)| {
        f32::from(point % groups == axis) + rng.random_range(-0.25..0.25)
    })
}

fn scattered(count: usize, reach: f32) -> Vec<Place> {
    let mut rng = seeded(7, 0);
    (0..count).map(|_| [0; 2].map(|_| rng.random_range(-reach..reach))).collect()
}

fn nearest_by_brute_force(points: &Array2<f32>, point: usize, count: usize) -> Vec<usize> {
    let closeness = rows(points).map(|other| -squared_distance(row(points, point), other));
    best(closeness.enumerate().filter(|&(other, _)| other != point), count)
        .iter()
        .map(|found| found.0)
        .collect()
}

fn recall(points: &Array2<f32>, searched: usize) -> f32 {
    let index = Index::new(points);
    let found = (0..index.leaf_count()).flat_map(|leaf| index.search(leaf, 10, searched));
    let hits = index.order.iter().zip(found).map(|(&point, found)| {
        let truth = nearest_by_brute_force(points, point as usize, 10);
        found.iter().filter(|other| truth.contains(&(index.order[other.point as usize] as usize))).count()
    });
    hits.sum::<usize>() as f32 / (10 * points.nrows()) as f32
}

fn affinities(points: &Array2<f32>, perplexity: f32) -> Affinities {
    let index = Index::new(points);
    Script::new(|pace| async move { Ok(Affinities::new(&index, perplexity, pace).await) })
        .run(|_| {})
        .unwrap()
}

fn dense(affinities: &Affinities) -> Array2<f64> {
    let mut dense = Array2::zeros([affinities.0.len(); 2]);
    for (point, ties) in affinities.0.rows().enumerate() {
        for (other, weight) in
            ties.iter().flat_map(|four| four.points.into_iter().zip(four.weights.to_array()))
        {
            dense[(point, other as usize)] += f64::from(weight);
        }
    }
    dense
}

fn divergence(p: &Array2<f64>, places: &[[f64; 2]]) -> f64 {
    let kernel = |i: usize, j: usize| {
        1.0 / (1.0 + (places[i][0] - places[j][0]).powi(2) + (places[i][1] - places[j][1]).powi(2))
    };
    let pairs = || p.indexed_iter().filter(|((i, j), _)| i != j);
    let total: f64 = pairs().map(|((i, j), _)| kernel(i, j)).sum();
    pairs().filter(|(_, p)| **p > 0.0).map(|((i, j), p)| p * (p * total / kernel(i, j)).ln()).sum()
}

fn start(points: &Array2<f32>, seed: u32) -> Tsne {
    Tsne::new(points, 30.0, &Descent::new(points, seed))
}

fn neighbours_kept(points: &Array2<f32>, places: &[Place]) -> f32 {
    let plane = Array2::from(places.to_vec());
    let kept = (0..points.nrows()).map(|point| {
        let before = nearest_by_brute_force(points, point, 10);
        nearest_by_brute_force(&plane, point, 10).iter().filter(|other| before.contains(other)).count()
    });
    kept.sum::<usize>() as f32 / (10 * points.nrows()) as f32
}

#[test]
fn components_are_the_axes_of_a_tilted_box() {
    let corner = |number: usize| {
        let [long, wide, thin] =
            [(1, 3.0), (2, 2.0), (4, 1.0)].map(|(bit, half)| if number & bit > 0 { half } else { -half });
        [0.6 * long - 0.8 * thin + 5.0, wide, 0.8 * long + 0.6 * thin]
    };
    let points = Array2::from((0..8).map(corner).collect::<Vec<[f32; 3]>>());
    let pca = Pca::fit(&points);
    for (share, variance) in pca.shares.iter().zip([9.0, 4.0, 1.0]) {
        assert!((share - variance / 14.0).abs() < 1e-5);
    }
    for [x, y] in pca.project(&points, [0, 2]) {
        assert!((x.abs() - 3.0).abs() < 1e-4 && (y.abs() - 1.0).abs() < 1e-4);
    }
    for (steady, exact) in steady_plane(&points).iter().zip(pca.project(&points, [0, 1])) {
        assert!(squared_distance(steady, &exact) < 1e-6);
    }
}

#[test]
fn the_steady_plane_turns_smoothly_when_two_variances_cross() {
    let cloud = blobs(300, 1, 1);
    let frame = |time: u16| {
        let mut points = cloud.clone();
        points.column_mut(2).mapv_inplace(|value| value * 3.0);
        points.column_mut(3).mapv_inplace(|value| value * (2.5 + f32::from(time) / 200.0));
        steady_plane(&points)
    };
    for time in 0..200 {
        let moved: f32 = frame(time).iter().zip(frame(time + 1)).map(|(a, b)| squared_distance(a, &b)).sum();
        assert!((moved / 300.0).sqrt() < 0.3 * spread(&frame(time)), "frame {time}");
    }
}

#[test]
fn neighbours_are_exact_when_all_leaves_are_searched_and_good_when_few_are() {
    let points = blobs(1500, 6, 2);
    assert!(recall(&points, LEAVES_SEARCHED) > 0.9999);
    assert!(recall(&points, 12) > 0.9);
}

#[test]
fn weights_have_the_perplexity_asked_for() {
    for neighbours in Index::new(&blobs(200, 3, 3)).search(0, 60, LEAVES_SEARCHED) {
        let entropy: f32 = calibrate(&neighbours, 20.0).iter().map(|p| -p * p.max(1e-30).ln()).sum();
        assert!((entropy.exp() - 20.0).abs() < 0.1);
    }
}

#[test]
fn affinities_are_a_symmetric_distribution() {
    let p = dense(&affinities(&blobs(150, 3, 4), 10.0));
    assert!((p.sum() - 1.0).abs() < 1e-4);
    assert_eq!(p, p.t());
}

#[test]
fn the_exact_gradient_agrees_with_finite_differences() {
    let (affinities, places) = (affinities(&blobs(50, 3, 5), 8.0), scattered(50, 3.0));
    let p = dense(&affinities);
    for (point, slope) in gradient(&affinities, &places, 1.0, 0.0).into_iter().enumerate() {
        for axis in 0..2 {
            let moved = |by: f64| {
                let mut places: Vec<_> = places.iter().map(|place| place.map(f64::from)).collect();
                places[point][axis] += by;
                divergence(&p, &places)
            };
            assert!(((moved(1e-4) - moved(-1e-4)) / 2e-4 - 4.0 * f64::from(slope[axis])).abs() < 1e-6);
        }
    }
}

#[test]
fn the_tree_agrees_with_summing_all_pairs() {
    let affinities = affinities(&blobs(2000, 5, 6), 10.0);
    for reach in [0.01, 1.0, 10.0, 60.0] {
        let places = scattered(2000, reach);
        // Without attraction, which would hide the error.
        let [exact, coarse] =
            [0.0, COARSENESS].map(|coarseness| gradient(&affinities, &places, 0.0, coarseness));
        let error: f32 = exact.iter().zip(&coarse).map(|(a, b)| squared_distance(a, b)).sum();
        let size = dot(exact.as_flattened(), exact.as_flattened());
        assert!((error / size).sqrt() < 0.03, "{} at reach {reach}", (error / size).sqrt());
    }
}

#[test]
fn tsne_keeps_neighbours_that_pca_loses() {
    let points = blobs(400, 8, 7);
    let before = neighbours_kept(&points, &Descent::new(&points, 0).places);
    let after = neighbours_kept(&points, &start(&points, 0).run(|_| {}).unwrap().places);
    assert!(before < 0.4 && after > 0.55, "{before} then {after}");
}

#[test]
fn a_pause_changes_no_bit_but_the_seed_does() {
    let points = blobs(120, 3, 8);
    let mut paused = start(&points, 0);
    (0..80).for_each(|_| paused.advance());
    let resumed = Tsne::new(&points, 30.0, &paused.finish().unwrap()).run(|_| {});
    assert_eq!(resumed, start(&points, 0).run(|_| {}));
    assert_ne!(resumed, start(&points, 1).run(|_| {}));
}

#[test]
fn few_or_equal_points_get_finite_places() {
    for count in [0, 1, 2, 3, 4, 21, 40] {
        for points in [blobs(count, 3, 9), Array2::ones((count, 8)), unit_rows(Array2::zeros((count, 8)))] {
            let places = start(&points, 0).run(|_| {}).unwrap().places;
            assert_eq!(places.len(), count);
            assert!(places.as_flattened().iter().all(|value| value.is_finite()));
            assert_eq!(clusters::find(&points, 3, 0).len(), count);
        }
    }
}

#[test]
fn clusters_find_planted_groups_and_keep_their_numbers() {
    let points = blobs(300, 3, 10);
    let found = clusters::find(&points, 3, 0);
    assert!(found.chunks(3).all(|three| three == &found[..3]));
    assert_eq!(found[..3].iter().map(|cluster| 1 << cluster).sum::<u8>(), 7);
    assert_eq!(clusters::refine(&points, &found), found);
}
