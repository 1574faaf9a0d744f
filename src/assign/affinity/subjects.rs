//! Latent semantic analysis: each text as its place along the few directions in which the texts differ most.
//!
//! With X the texts' vectors, subspace iteration finds a Q for which the columns of XᵀQ are an orthonormal
//! basis of those directions; the places are then XXᵀQ. Cosines need no more, so nothing is diagonalised.

use rand::RngExt;

use super::terms::BATCH;
use crate::corpus::Ragged;
use crate::job::Pace;
use crate::matching::sparse::Entry;
use crate::math::{dot, quantile, seeded};

const DIMENSIONS: usize = 32;
const ITERATIONS: usize = 8;
const STAGE: &str = "Finding the subjects";

pub(super) type Subject = [f32; DIMENSIONS];

const ORIGIN: Subject = [0.0; DIMENSIONS];

/// Each text's subject, at length one. That of a text foreign to all the others is mostly noise, and stays short.
pub(super) async fn of(vectors: &Ragged<Entry>, term_count: usize, pace: &Pace) -> Vec<Subject> {
    let mut rng = seeded(0, 0);
    let mut places: Vec<Subject> =
        vectors.rows().map(|_| ORIGIN.map(|_| rng.random::<f32>() - 0.5)).collect();
    let mut directions = vec![ORIGIN; term_count];
    for iteration in 0..ITERATIONS {
        iterate(vectors, &mut places, &mut directions, &pace.nth_of(iteration, ITERATIONS)).await;
    }
    let lengths: Vec<_> = places.iter().map(|place| f64::from(length(place))).collect();
    let short = quantile(&lengths, 0.5).unwrap_or_default() as f32 / 2.0;
    places.iter().map(|place| shrunk(place, length(place).max(short))).collect()
}

/// The direction of the sum of some texts' subjects.
pub(super) fn centre(subjects: &[Subject], texts: &[u32]) -> Subject {
    let mut sum = ORIGIN;
    texts.iter().for_each(|&text| add(&mut sum, &subjects[text as usize], 1.0));
    shrunk(&sum, length(&sum))
}

async fn iterate(vectors: &Ragged<Entry>, places: &mut [Subject], directions: &mut [Subject], pace: &Pace) {
    let count = places.len();
    directions.fill(ORIGIN);
    for (done, (vector, place)) in vectors.rows().zip(&*places).enumerate() {
        vector.iter().for_each(|&(term, weight)| add(&mut directions[term as usize], place, weight));
        if done % BATCH == 0 {
            pace.pause(STAGE, done, 3 * count).await;
        }
    }

    let mut gram = [[0.0; DIMENSIONS]; DIMENSIONS];
    for (done, (vector, place)) in vectors.rows().zip(&mut *places).enumerate() {
        let mut next = ORIGIN;
        vector.iter().for_each(|&(term, weight)| add(&mut next, &directions[term as usize], weight));
        for (row, &factor) in gram.iter_mut().zip(&*place) {
            row.iter_mut().zip(next).for_each(|(sum, other)| *sum += f64::from(factor) * f64::from(other));
        }
        *place = next;
        if done % BATCH == 0 {
            pace.pause(STAGE, count + done, 3 * count).await;
        }
    }

    let basis = orthonormal_basis(&gram);
    for (done, place) in places.iter_mut().enumerate() {
        *place = basis.each_ref().map(|combination| dot(combination, place));
        if done % BATCH == 0 {
            pace.pause(STAGE, 2 * count + done, 3 * count).await;
        }
    }
}

/// Gram-Schmidt on vectors known by their dot products. One that adds nothing new becomes zero.
fn orthonormal_basis(gram: &[[f64; DIMENSIONS]; DIMENSIONS]) -> [Subject; DIMENSIONS] {
    type Combination = [f64; DIMENSIONS];
    let plain = |a: &Combination, b: &Combination| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let product = |a: &Combination, b: &Combination| plain(a, &gram.each_ref().map(|row| plain(row, b)));
    let mut basis = [[0.0; DIMENSIONS]; DIMENSIONS];
    for next in 0..DIMENSIONS {
        let mut rest = [0.0; DIMENSIONS];
        rest[next] = 1.0;
        for earlier in &basis[..next] {
            let overlap = product(earlier, &rest);
            rest.iter_mut().zip(earlier).for_each(|(own, other)| *own -= overlap * other);
        }
        // Rounding errors grow with the square of the coefficients.
        let noise: f64 =
            (0..DIMENSIONS).map(|at| rest[at] * rest[at] * gram[at][at].abs()).sum::<f64>() * 1e-5;
        let square = product(&rest, &rest);
        if square > noise {
            basis[next] = rest.map(|coefficient| coefficient / square.sqrt());
        }
    }
    basis.map(|combination| combination.map(|coefficient| coefficient as f32))
}

fn add(sum: &mut Subject, other: &Subject, weight: f32) {
    sum.iter_mut().zip(other).for_each(|(sum, other)| *sum += weight * other);
}

fn length(subject: &Subject) -> f32 {
    dot(subject, subject).sqrt()
}

fn shrunk(subject: &Subject, divisor: f32) -> Subject {
    subject.map(|coordinate| coordinate / divisor.max(f32::MIN_POSITIVE))
}
