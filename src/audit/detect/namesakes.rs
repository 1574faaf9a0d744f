//! Names whose papers fall into two groups, by a spectral cut of the odds that two papers share an author.

use nalgebra::{DMatrix, SymmetricEigen};

use crate::job::Pace;
use crate::math::Rng;
use crate::models::same_author::evidence::{Signatures, Texts, evenly};
use crate::models::same_author::logistic::{Logistic, sigmoid};
use crate::models::same_author::pairs::{Comparer, FeatureSet, PANEL};

/// One paper on its own is a doubtful byline, not a second person.
const SMALLEST_GROUP: usize = 2;
/// The fewest papers with which a name can be judged.
pub(crate) const FEWEST_PAPERS: usize = 2 * SMALLEST_GROUP;

/// The best division of one name's papers.
pub(in crate::audit) struct Division {
    pub(in crate::audit) author: u32,
    /// Between 0 and 1, higher for likelier two people.
    pub(in crate::audit) score: f64,
    /// The papers of the smaller group.
    pub(in crate::audit) apart: Vec<u32>,
}

/// The divisions of those among `authors` who have enough papers.
pub(in crate::audit) async fn divide_all(
    texts: &Texts,
    signatures: &Signatures,
    authors: &[u32],
    feature_set: FeatureSet,
    rng: &mut Rng,
    pace: &Pace,
) -> Vec<Division> {
    let mut comparer = Comparer::new(texts, signatures, feature_set);
    let Some(model) = comparer.learn(rng, &pace.part(0.0..0.2)).await else { return Vec::new() };
    let (mut divisions, pace) = (Vec::new(), pace.part(0.2..1.0));
    for (done, &author) in authors.iter().enumerate() {
        if let Some((score, works)) = divide(&mut comparer, &model, author) {
            let mut documents: Vec<_> = works.iter().map(|&work| texts.documents[work as usize]).collect();
            documents.sort_unstable();
            let mut apart = signatures.papers[author as usize].to_vec();
            apart.retain(|&paper| documents.binary_search(&texts.documents[paper as usize]).is_ok());
            divisions.push(Division { author, score, apart });
            pace.pause("Looking for two people under one name", done, authors.len()).await;
        }
    }
    divisions
}

/// The score of an author's best cut, and the works on its smaller side.
fn divide(comparer: &mut Comparer<'_>, model: &Logistic, author: u32) -> Option<(f64, Vec<u32>)> {
    let mut works = comparer.works(author);
    if works.len() < FEWEST_PAPERS {
        return None;
    }
    works.sort_unstable();
    let (names, sample) = ([author], evenly(&works, PANEL).collect::<Vec<_>>());
    let panel = comparer.panel(&names, &works, &sample);
    let mut log_odds_with_panel = |work: u32| -> Vec<f64> {
        comparer.compare(work, &panel).iter().map(|features| model.log_odds(features)).collect()
    };
    let columns: Vec<_> = sample.iter().flat_map(|&work| log_odds_with_panel(work)).collect();
    let cut = Cut::best(&DMatrix::from_vec(sample.len(), sample.len(), columns))?;

    // The cut is made in a sample. Each other work goes to the side that it is nearer to.
    let side_of = |&work: &u32| match sample.binary_search(&work) {
        Ok(place) => cut.sides[place],
        Err(_) => cut.nearer_side(&log_odds_with_panel(work)),
    };
    let (one, other): (Vec<u32>, Vec<u32>) = works.iter().copied().partition(side_of);
    // Between equals, the group of the first paper keeps the name.
    let apart = std::cmp::max_by_key(one, other, |side| (std::cmp::Reverse(side.len()), side[0]));
    Some((cut.score, apart))
}

struct Cut {
    sides: Vec<bool>,
    score: f64,
}

impl Cut {
    /// The least normalised cut along the second eigenvector, as in Shi and Malik's image segmentation.
    fn best(log_odds: &DMatrix<f64>) -> Option<Self> {
        let size = log_odds.nrows();
        let mut chances = log_odds.map(|value| sigmoid(value).max(1e-9));
        chances.fill_diagonal(0.0);
        let degrees: Vec<f64> = chances.column_iter().map(|column| column.iter().sum()).collect();
        let normalised =
            DMatrix::from_fn(size, size, |i, j| chances[(i, j)] / (degrees[i] * degrees[j]).sqrt());
        let eigen = SymmetricEigen::try_new(normalised, 1e-9, 100 * size)?;
        let second = sorted_by(size, |place| -eigen.eigenvalues[place])[1];
        let order = sorted_by(size, |paper| eigen.eigenvectors[(paper, second)] / degrees[paper].sqrt());

        let total: f64 = degrees.iter().sum();
        let (mut crossing, mut volume) = (0.0, 0.0);
        let mut least = (f64::INFINITY, SMALLEST_GROUP);
        for (place, &paper) in order.iter().enumerate().take(size - SMALLEST_GROUP) {
            let inward: f64 = order[..place].iter().map(|&earlier| chances[(paper, earlier)]).sum();
            crossing += degrees[paper] - 2.0 * inward;
            volume += degrees[paper];
            let cost = crossing / volume + crossing / (total - volume);
            if place + 1 >= SMALLEST_GROUP && cost < least.0 {
                least = (cost, place + 1);
            }
        }

        let (cost, (left, right)) = (least.0, order.split_at(least.1));
        let across = || left.iter().flat_map(|&one| right.iter().map(move |&other| log_odds[(one, other)]));
        let mean = across().sum::<f64>() / (left.len() * right.len()) as f64;
        let strongest = across().fold(f64::MIN, f64::max);
        let smaller = left.len().min(right.len()) as f64;
        // These weights were fitted to namesakes planted among arXiv abstracts.
        let evidence = -2.5 * libm::log(cost.max(1e-12)) - mean - 0.3 * strongest - 2.7 / smaller;
        let score = sigmoid(evidence - 0.5 * libm::log(size as f64) - 2.0);
        Some(Self { sides: (0..size).map(|paper| left.contains(&paper)).collect(), score })
    }

    fn nearer_side(&self, log_odds: &[f64]) -> bool {
        let pull = |side: bool| {
            let members = || log_odds.iter().zip(&self.sides).filter(move |&(_, &of)| of == side);
            members().map(|(&value, _)| sigmoid(value)).sum::<f64>() / members().count() as f64
        };
        pull(true) > pull(false)
    }
}

fn sorted_by(count: usize, key: impl Fn(usize) -> f64) -> Vec<usize> {
    let mut places: Vec<_> = (0..count).collect();
    places.sort_by(|&a, &b| key(a).total_cmp(&key(b)));
    places
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::math::seeded;

    #[test]
    fn two_noisy_blocks_are_cut_apart_and_outscore_one() {
        let mut rng = seeded(0, 0);
        for size in 4..20 {
            let in_first = |paper: usize| paper.is_multiple_of(3);
            let noise = DMatrix::from_fn(size, size, |_, _| rng.random_range(-0.5..0.5));
            let noise = &noise + noise.transpose();
            let blocks =
                DMatrix::from_fn(size, size, |i, j| if in_first(i) == in_first(j) { 2.0 } else { -3.0 });
            let cut = Cut::best(&(blocks + &noise)).unwrap();
            assert!((0..size).all(|paper| (cut.sides[paper] == cut.sides[0]) == in_first(paper)));
            assert!(cut.score > 100.0 * Cut::best(&noise.add_scalar(2.0)).unwrap().score);
        }
    }
}
