//! Arithmetic that gives the same bits natively and in wasm.

use std::cmp::Ordering;

use rand::SeedableRng;
use wide::f32x4;

/// The one random generator. Its sequence is the same on every platform.
pub(crate) type Rng = rand::rngs::Xoshiro256PlusPlus;

/// One of the independent streams of a seed, such as that of a chain or an epoch.
pub(crate) fn seeded(seed: u32, stream: u32) -> Rng {
    Rng::seed_from_u64(u64::from(seed) << 32 | u64::from(stream))
}

/// The compiler may not reorder a float sum, so the lanes are spelled out.
pub(crate) fn dot(left: &[f32], right: &[f32]) -> f32 {
    debug_assert_eq!(left.len(), right.len());
    let (left_lanes, left_rest) = left.as_chunks::<4>();
    let (right_lanes, right_rest) = right.as_chunks::<4>();
    let mut sum = f32x4::ZERO;
    for (&a, &b) in left_lanes.iter().zip(right_lanes) {
        sum += f32x4::from_array(a) * f32x4::from_array(b);
    }
    sum_lanes(sum) + left_rest.iter().zip(right_rest).map(|(a, b)| a * b).sum::<f32>()
}

/// `reduce_add` sums in an order that depends on the platform.
pub(crate) fn sum_lanes(lanes: f32x4) -> f32 {
    let [a, b, c, d] = lanes.to_array();
    (a + b) + (c + d)
}

/// For inner loops. In wasm, `f32::max` is a function call.
#[inline]
pub(crate) fn larger(one: f32, other: f32) -> f32 {
    if one > other { one } else { other }
}

/// The `count` highest-scoring items, best first. Ties go to the smaller item.
pub(crate) fn best<T: Ord>(scored: impl IntoIterator<Item = (T, f32)>, count: usize) -> Vec<(T, f32)> {
    let order = |a: &(T, f32), b: &(T, f32)| -> Ordering { b.1.total_cmp(&a.1).then_with(|| a.0.cmp(&b.0)) };
    // Gives the highest score that was cut. Whatever is lower need not be kept from then on.
    let cut = |leaders: &mut Vec<(T, f32)>| {
        let bar = (count < leaders.len()).then(|| leaders.select_nth_unstable_by(count, order).1.1);
        leaders.truncate(count);
        bar.unwrap_or(f32::NEG_INFINITY)
    };
    let (mut leaders, mut bar) = (Vec::new(), f32::NEG_INFINITY);
    scored.into_iter().for_each(|(item, score)| {
        if score < bar {
            return;
        }
        leaders.push((item, score));
        if leaders.len() / 4 > count {
            bar = cut(&mut leaders);
        }
    });
    cut(&mut leaders);
    leaders.sort_unstable_by(order);
    leaders
}

/// The rows of the `count` highest scores, best first.
pub(crate) fn best_rows(scores: &[f32], count: usize) -> Vec<(u32, f32)> {
    best((0..).zip(scores.iter().copied()), count)
}

/// The value below which `share` of the values lie, interpolating between neighbours.
pub(crate) fn quantile(values: &[f64], share: f64) -> Option<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_unstable_by(f64::total_cmp);
    let place = sorted.len().checked_sub(1)? as f64 * share;
    let (below, above) = (sorted[place.floor() as usize], sorted[place.ceil() as usize]);
    Some(below + (above - below) * place.fract())
}

/// Brings values into the cache side by side. wasm has no prefetch, but loads that nothing waits for do as well.
#[inline]
pub(crate) fn prefetch(values: impl Iterator<Item = u32>) {
    std::hint::black_box(values.fold(0, |all, value| all ^ value));
}

/// For the body of a long loop that runs once. A browser optimises a wasm function only for its next call.
#[inline(never)]
pub(crate) fn in_own_call<T>(body: impl FnOnce() -> T) -> T {
    body()
}

/// Filters into a buffer without branching, which pays where the processor cannot predict the test.
#[inline]
pub(crate) fn kept<T: Copy + Default>(
    items: impl ExactSizeIterator<Item = T>,
    stays: impl Fn(&T) -> bool,
    buffer: &mut Vec<T>,
) -> &[T] {
    buffer.resize(buffer.len().max(items.len()), T::default());
    let mut count = 0;
    for item in items {
        buffer[count] = item;
        count += usize::from(stays(&item));
    }
    &buffer[..count]
}

pub(crate) fn add_scaled(sum: &mut [f32], factor: f32, values: &[f32]) {
    sum.iter_mut().zip(values).for_each(|(sum, value)| *sum += factor * value);
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn dot_covers_lanes_and_remainder() {
        let values = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0];
        assert_eq!(dot(&values, &values), 91.0);
    }

    #[test]
    fn ties_go_to_the_earlier_row() {
        assert_eq!(best_rows(&[1.0, 3.0, 2.0, 3.0], 3), [(1, 3.0), (3, 3.0), (2, 2.0)]);
    }

    #[test]
    fn the_best_are_the_start_of_the_sorted_list() {
        let rng = &mut seeded(0, 0);
        for count in 0..40 {
            let mut scored: Vec<_> =
                (0..300).rev().map(|item| (item, rng.random_range(-9..9) as f32)).collect();
            let found = best(scored.clone(), count);
            scored.sort_by_key(|&(item, score)| (-score as i32, item));
            assert_eq!(found, scored[..count]);
        }
    }

    #[test]
    fn quantiles_interpolate() {
        assert_eq!(quantile(&[4.0, 1.0, 2.0, 3.0], 0.5), Some(2.5));
        assert_eq!(quantile(&[], 0.5), None);
    }
}
