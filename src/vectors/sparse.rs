//! Vectors that are mostly zero, as `(term, weight)` entries in ascending order of term.

use std::cmp::Ordering;

use crate::corpus::Ragged;
use crate::math::best;

pub(crate) type Entry = (u32, f32);

/// Sorts entries by term and adds up those of the same term.
pub(crate) fn summed(entries: impl IntoIterator<Item = Entry>) -> Vec<Entry> {
    let mut entries: Vec<_> = entries.into_iter().collect();
    // A stable sort fixes the order of the sums, and so their last bits.
    entries.sort_by_key(|&(term, _)| term);
    entries.dedup_by(|next, kept| {
        let is_same = next.0 == kept.0;
        kept.1 += if is_same { next.1 } else { 0.0 };
        is_same
    });
    entries
}

pub(crate) fn length(vector: &[Entry]) -> f32 {
    vector.iter().map(|(_, weight)| weight * weight).sum::<f32>().sqrt()
}

/// The vector at length one, unless it is zero.
pub(crate) fn unit(mut vector: Vec<Entry>) -> Vec<Entry> {
    let length = length(&vector).max(f32::MIN_POSITIVE);
    vector.iter_mut().for_each(|(_, weight)| *weight /= length);
    vector
}

/// The direction of the vectors' sum, at length one.
pub(crate) fn centroid<'a>(vectors: impl IntoIterator<Item = &'a [Entry]>) -> Vec<Entry> {
    unit(summed(vectors.into_iter().flatten().copied()))
}

/// The cosine, when both vectors have length one.
pub(crate) fn dot(left: &[Entry], right: &[Entry]) -> f32 {
    products(left, right).fold(0.0, |sum, (_, product)| sum + product)
}

/// The terms that add most to the vectors' cosine, with what each adds.
pub(crate) fn shared_terms(left: &[Entry], right: &[Entry], count: usize) -> Vec<Entry> {
    best(products(left, right), count)
}

fn products(mut left: &[Entry], mut right: &[Entry]) -> impl Iterator<Item = Entry> {
    std::iter::from_fn(move || {
        loop {
            let (&(term, weight), &(other_term, other_weight)) = (left.first()?, right.first()?);
            match term.cmp(&other_term) {
                Ordering::Less => left = &left[1..],
                Ordering::Greater => right = &right[1..],
                Ordering::Equal => {
                    (left, right) = (&left[1..], &right[1..]);
                    return Some((term, weight * other_weight));
                }
            }
        }
    })
}

/// Many vectors filed by term, so that a query costs only the entries that it shares with them.
#[derive(Clone)]
pub(crate) struct InvertedIndex {
    postings: Ragged<(u32, f32)>,
    row_count: usize,
}

impl InvertedIndex {
    pub(crate) fn new(vectors: &Ragged<Entry>, term_count: usize) -> Self {
        let entries = (0..)
            .zip(vectors.rows())
            .flat_map(|(row, vector)| vector.iter().map(move |&(term, weight)| (term, (row, weight))));
        Self { postings: Ragged::grouped(term_count, entries), row_count: vectors.len() }
    }

    /// From the `(row, weight)` of each term.
    pub(crate) fn of_postings(postings: Ragged<(u32, f32)>, row_count: usize) -> Self {
        Self { postings, row_count }
    }

    /// The `(row, weight)` of the vectors that hold a term.
    pub(crate) fn postings(&self, term: u32) -> &[(u32, f32)] {
        &self.postings[term as usize]
    }

    /// The query's dot product with every row.
    pub(crate) fn dots(&self, query: &[Entry]) -> Vec<f32> {
        let mut dots = vec![0.0; self.row_count];
        for &(term, weight) in query {
            for &(row, own_weight) in self.postings(term) {
                dots[row as usize] += weight * own_weight;
            }
        }
        dots
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::math::seeded;

    #[test]
    fn sparse_products_equal_dense_ones() {
        let mut rng = seeded(3, 0);
        let mut entries = || -> Vec<Entry> {
            (0..rng.random_range(0..12)).map(|_| (rng.random_range(0..15), rng.random())).collect()
        };
        let raw: Vec<_> = (0..30).map(|_| entries()).collect();
        let dense = |entries: &[Entry]| {
            let mut dense = [0.0; 15];
            entries.iter().for_each(|&(term, weight)| dense[term as usize] += weight);
            dense
        };
        let vectors: Ragged<Entry> = raw.iter().cloned().map(summed).collect();
        let index = InvertedIndex::new(&vectors, 15);
        for (query, raw_query) in vectors.rows().zip(&raw) {
            for (row, found) in index.dots(query).into_iter().enumerate() {
                let expected = crate::math::dot(&dense(raw_query), &dense(&raw[row]));
                assert!((found - expected).abs() < 1e-5);
                assert!((dot(query, &vectors[row]) - expected).abs() < 1e-5);
            }
        }
    }

    #[test]
    fn shared_terms_come_by_what_they_add() {
        let shared = shared_terms(&[(0, 1.0), (2, 1.0), (5, 9.0)], &[(0, 2.0), (1, 9.0), (2, 3.0)], 5);
        assert_eq!(shared, [(2, 3.0), (0, 2.0)]);
    }
}
