//! The main directions in which papers differ (latent semantic analysis).
//!
//! They link texts that share a subject but few words. What they leave unexplained is the text's own detail.

use rand::RngExt;

use super::sparse::Entry;
use super::{Terms, papers_per_slice};
use crate::corpus::{Dataset, Ragged};
use crate::job::Pace;
use crate::math::{Rng, add_scaled, dot, larger};
use crate::stored::stored;

const MOST_COMPONENTS: usize = 64;
/// With more components than this allows, they would be single papers.
const PAPERS_PER_COMPONENT: usize = 8;
/// Only the commonest words, which are the first, take part.
const MOST_WORDS: usize = 16_000;
const MOST_PAPERS: usize = 30_000;
const ITERATIONS: usize = 4;
/// How much its authors' other papers count beside a paper itself.
const PULL: f32 = 2.0;

/// A text's coordinates along the components.
pub(crate) type Point = [f32; MOST_COMPONENTS];
pub(crate) const ORIGIN: Point = [0.0; MOST_COMPONENTS];

/// Each word's point, at a byte for each coordinate.
#[derive(Clone, PartialEq)]
pub(crate) struct Lsa {
    scales: Vec<f32>,
    coordinates: Vec<i8>,
}
stored!(Lsa { "scales": scales, "coordinates": coordinates });

impl Lsa {
    /// Subspace iteration from a random start.
    pub(crate) async fn find(dataset: &Dataset, terms: &Terms, rng: &mut Rng, pace: &Pace) -> Self {
        const STAGE: &str = "Finding broad subjects";
        let word_count = dataset.word_count.min(MOST_WORDS);
        let slice = papers_per_slice(dataset);
        let mut papers = Ragged::default();
        let sample = (0..dataset.paper_count()).step_by(dataset.paper_count().div_ceil(MOST_PAPERS).max(1));
        let bylines: Ragged<u32> =
            sample.clone().map(|paper| dataset.bylines[paper].iter().copied()).collect();
        let papers_by_author = bylines.transposed(dataset.author_count);
        for paper in sample {
            let vector = terms.vector(dataset.text(paper));
            papers.push(vector.into_iter().take_while(|&(term, _)| (term as usize) < word_count));
            if papers.len() % slice == 0 {
                pace.nth_of(0, ITERATIONS + 1).pause(STAGE, paper, dataset.paper_count()).await;
            }
        }

        let components = papers.len().div_ceil(PAPERS_PER_COMPONENT).min(MOST_COMPONENTS);
        let mut words = vec![ORIGIN; word_count];
        words.iter_mut().for_each(|point| point[..components].fill_with(|| rng.random_range(-1.0..1.0)));
        for iteration in 1..=ITERATIONS {
            let pace = pace.nth_of(iteration, ITERATIONS + 1);
            let mut points = vec![ORIGIN; papers.len()];
            for (done, (paper, point)) in papers.rows().zip(&mut points).enumerate() {
                paper.iter().for_each(|&(word, weight)| add_scaled(point, weight, &words[word as usize]));
                if done % slice == 0 {
                    pace.nth_of(0, 2).pause(STAGE, done, papers.len()).await;
                }
            }
            words.fill(ORIGIN);
            let points = drawn_to_authors(&points, &bylines, &papers_by_author);
            for (done, (paper, point)) in papers.rows().zip(&points).enumerate() {
                paper.iter().for_each(|&(word, weight)| add_scaled(&mut words[word as usize], weight, point));
                if done % slice == 0 {
                    pace.nth_of(1, 2).pause(STAGE, done, papers.len()).await;
                }
            }
            orthonormalise(&mut words, components);
        }
        Self::rounded(&words)
    }

    pub(crate) fn point(&self, vector: &[Entry]) -> Point {
        let (words, _) = self.coordinates.as_chunks::<MOST_COMPONENTS>();
        let mut point = ORIGIN;
        for &(word, weight) in vector.iter().take_while(|&&(term, _)| (term as usize) < words.len()) {
            let weight = weight * self.scales[word as usize];
            point
                .iter_mut()
                .zip(&words[word as usize])
                .for_each(|(sum, &code)| *sum += weight * f32::from(code));
        }
        point
    }

    fn rounded(words: &[Point]) -> Self {
        let largest = |point: &Point| point.iter().fold(1e-20, |largest, value| larger(value.abs(), largest));
        let scales: Vec<f32> = words.iter().map(|point| largest(point) / f32::from(i8::MAX)).collect();
        let codes = |(point, scale): (&Point, &f32)| point.map(|value| (value / scale).round() as i8);
        Self { coordinates: words.iter().zip(&scales).flat_map(codes).collect(), scales }
    }
}

/// Adds to each paper the other papers of its authors, which favours the directions that people keep to.
fn drawn_to_authors(points: &[Point], bylines: &Ragged<u32>, papers_by_author: &Ragged<u32>) -> Vec<Point> {
    let mut drawn = points.to_vec();
    for papers in papers_by_author.rows().filter(|papers| papers.len() > 1) {
        let mut sum = ORIGIN;
        papers.iter().for_each(|&paper| add_scaled(&mut sum, 1.0, &points[paper as usize]));
        for paper in papers.iter().map(|&paper| paper as usize) {
            let weight = PULL / ((papers.len() - 1) * bylines[paper].len()) as f32;
            add_scaled(&mut drawn[paper], weight, &sum);
            add_scaled(&mut drawn[paper], -weight, &points[paper]);
        }
    }
    drawn
}

/// Gram–Schmidt over the columns. One that the earlier ones already span becomes zero.
fn orthonormalise(words: &mut [Point], components: usize) {
    let mut columns: Vec<Vec<f32>> = Vec::new();
    for component in 0..components {
        let mut column: Vec<f32> = words.iter().map(|point| point[component]).collect();
        let before = dot(&column, &column);
        for earlier in &columns {
            let overlap = dot(&column, earlier);
            add_scaled(&mut column, -overlap, earlier);
        }
        let after = dot(&column, &column);
        let scale = if after > before * 1e-8 { after.sqrt().recip() } else { 0.0 };
        for (value, point) in column.iter_mut().zip(&mut *words) {
            *value *= scale;
            point[component] = *value;
        }
        columns.push(column);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::job::{Job, Script};
    use crate::math::seeded;
    use crate::vectors::sparse;

    #[test]
    fn enough_components_keep_every_dot_product() {
        let texts: [&[u32]; 3] = [&[0, 1, 1], &[1, 2], &[3]];
        let mut dataset = Dataset::of(4, 1, &[]);
        for &words in texts.iter().cycle().take(60) {
            dataset.push(crate::corpus::Text { words, ..Default::default() }, [0]);
        }
        let script = Script::new(|pace| async move {
            let terms = Terms::count(&dataset, 1, &pace).await;
            let lsa = Lsa::find(&dataset, &terms, &mut seeded(0, 0), &pace).await;
            let mut vectors = [0, 1, 2].map(|paper| terms.vector(dataset.text(paper)));
            vectors.iter_mut().for_each(|vector| vector.retain(|&(term, _)| term < 4));
            Ok((lsa, vectors))
        });
        let (lsa, vectors) = script.run(|_| {}).unwrap();
        for left in &vectors {
            for right in &vectors {
                assert!((dot(&lsa.point(left), &lsa.point(right)) - sparse::dot(left, right)).abs() < 0.02);
            }
        }
    }
}
