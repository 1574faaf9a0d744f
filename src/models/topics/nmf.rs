//! Non-negative matrix factorisation by alternating coordinate descent, started from the terms that weigh most.

use rand::RngExt;

use crate::corpus::Ragged;
use crate::job::Pace;
use crate::math::{Rng, add_scaled, best_rows, larger};
use crate::vectors::sparse::Entry;

const ROUNDS: usize = 12;
const ROWS_PER_SLICE: usize = 2000;
/// A paper with this weight on a starting term counts as covered by it.
const COVERING_WEIGHT: f32 = 0.25;
/// How far chance may move a term in the order of starting terms, so that chains differ.
const JITTER: f32 = 0.1;

/// Finds W ≥ 0 and H ≥ 0 with W·H near the papers' vectors. Gives W row by row, for rows of H of length one.
pub(super) async fn factorise(papers: &Ragged<Entry>, rank: usize, mut rng: Rng, pace: &Pace) -> Vec<f32> {
    let term_count = papers.items().iter().map(|&(term, _)| term as usize + 1).max().unwrap_or(0);
    let entries = (0..)
        .zip(papers.rows())
        .flat_map(|(paper, row)| row.iter().map(move |&(term, x)| (term, (paper, x))));
    let terms = Ragged::grouped(term_count, entries);
    let (mut of_papers, mut of_terms) = (vec![0.0; papers.len() * rank], vec![0.0; term_count * rank]);

    let jitter: Vec<f32> = (0..term_count).map(|_| 1.0 + JITTER * rng.random::<f32>()).collect();
    let mut uncovered = vec![1.0; papers.len()];
    for component in 0..rank {
        let gain = |(row, jitter): (&[Entry], &f32)| {
            jitter * row.iter().map(|&(paper, x)| x * x * uncovered[paper as usize]).sum::<f32>()
        };
        let gains: Vec<f32> = terms.rows().zip(&jitter).map(gain).collect();
        for &(paper, x) in best_rows(&gains, 1).iter().flat_map(|&(term, _)| &terms[term as usize]) {
            of_papers[paper as usize * rank + component] = x;
            uncovered[paper as usize] *= (1.0 - x / COVERING_WEIGHT).max(0.01);
        }
        pace.nth_of(0, ROUNDS + 1).pause("", component, rank).await;
    }
    for round in 0..ROUNDS {
        let pace = pace.nth_of(round + 1, ROUNDS + 1);
        improve(&mut of_terms, &of_papers, &terms, rank, &pace.nth_of(0, 2)).await;
        improve(&mut of_papers, &of_terms, papers, rank, &pace.nth_of(1, 2)).await;
    }
    let products = gram(&of_terms, rank);
    for row in of_papers.chunks_exact_mut(rank) {
        row.iter_mut().enumerate().for_each(|(at, weight)| *weight *= products[at * rank + at].sqrt());
    }
    of_papers
}

/// One pass of coordinate descent over each row of a factor, with the other factor fixed.
async fn improve(own: &mut [f32], other: &[f32], data: &Ragged<Entry>, rank: usize, pace: &Pace) {
    let products = gram(other, rank);
    let (mut descent, mut in_use) = (vec![0.0; rank], Vec::new());
    for (number, (row, entries)) in own.chunks_exact_mut(rank).zip(data.rows()).enumerate() {
        descent.fill(0.0);
        add_rows(&mut descent, entries, other);
        in_use.clear();
        in_use
            .extend((0..).zip(&*row).filter(|(_, weight)| **weight > 0.0).map(|(at, weight)| (at, -weight)));
        add_rows(&mut descent, &in_use, &products);
        for (at, (weight, products)) in row.iter_mut().zip(products.chunks_exact(rank)).enumerate() {
            if *weight > 0.0 || descent[at] > 0.0 {
                let step = larger(descent[at] / (products[at] + f32::EPSILON), -*weight);
                *weight += step;
                add_scaled(&mut descent, -step, products);
            }
        }
        if number % ROWS_PER_SLICE == ROWS_PER_SLICE - 1 {
            pace.pause("", number, data.len()).await;
        }
    }
}

/// Adds multiples of a matrix's rows to `sums`, four at a time, which saves most of the stores.
fn add_rows(sums: &mut [f32], multiples: &[Entry], matrix: &[f32]) {
    let width = sums.len();
    let row = |number: u32| &matrix[number as usize * width..][..width];
    let (fours, rest) = multiples.as_chunks();
    for &[(a, p), (b, q), (c, r), (d, s)] in fours {
        for ((((sum, a), b), c), d) in sums.iter_mut().zip(row(a)).zip(row(b)).zip(row(c)).zip(row(d)) {
            *sum += (p * a + q * b) + (r * c + s * d);
        }
    }
    rest.iter().for_each(|&(number, factor)| add_scaled(sums, factor, row(number)));
}

/// The products of a factor's columns with each other.
fn gram(factor: &[f32], rank: usize) -> Vec<f32> {
    let mut products = vec![0.0; rank * rank];
    for row in factor.chunks_exact(rank) {
        for (at, &weight) in row.iter().enumerate().filter(|(_, weight)| **weight > 0.0) {
            add_scaled(&mut products[at * rank..][at..rank], weight, &row[at..]);
        }
    }
    for (row, column) in (0..rank).flat_map(|row| (0..row).map(move |column| (row, column))) {
        products[row * rank + column] = products[column * rank + row];
    }
    products
}
