//! t-SNE's gradient descent: from the principal components, with a learning rate that grows with the
//! number of points, and an early exaggeration that fades.

use ndarray::Array2;
use rand::RngExt;

use super::affinities::Affinities;
use super::neighbours::Index;
use super::repulsion::repulsion;
use super::{Pca, Place, centre, spread};
use crate::error::Result;
use crate::job::{Job, Progress, Script};
use crate::math::seeded;
use crate::stored::stored;

const STEPS: u32 = 500;
/// The exaggeration is held until the first of these steps, and is gone by the second.
const FADING: [f32; 2] = [50.0, 110.0];
const MOMENTUM: f32 = 0.85;
const LONGEST_MOVE: f32 = 5.0;
pub(super) const COARSENESS: f32 = 0.7;
/// The share of the time that goes into the affinities.
const PREPARATION: f32 = 0.15;

#[derive(Debug, Clone, Copy, PartialEq)]
struct Motion {
    velocity: Place,
    gain: [f32; 2],
}
stored!(Motion { "velocity": velocity, "gain": gain });

/// Where the points are, and all that is needed to go on exactly from there.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Descent {
    pub(crate) places: Vec<Place>,
    /// Empty once the descent has ended.
    motions: Vec<Motion>,
    steps: u32,
}
stored!(Descent { "places": places, "motions": motions, "steps": steps });

impl Descent {
    /// The first two principal components, with a little noise to part equal points.
    pub(crate) fn new(points: &Array2<f32>, seed: u32) -> Self {
        let mut places = Pca::fit(points).project(points, [0, 1]);
        let (scale, mut rng) = (0.1 / spread(&places), seeded(seed, 0));
        for value in places.as_flattened_mut() {
            *value = *value * scale + rng.random_range(-0.002..0.002);
        }
        let motions = vec![Motion { velocity: [0.0; 2], gain: [1.0; 2] }; places.len()];
        Self { places, motions, steps: 0 }
    }

    pub(crate) fn is_settled(&self) -> bool {
        self.motions.is_empty()
    }

    /// Point `i` of the result is point `order[i]` of this.
    fn reordered(&self, order: &[u32]) -> Self {
        Self {
            places: order.iter().map(|&point| self.places[point as usize]).collect(),
            motions: order.iter().filter_map(|&point| self.motions.get(point as usize).copied()).collect(),
            steps: self.steps,
        }
    }

    fn exaggeration(&self) -> f32 {
        // Exaggeration would fold a few dozen points onto a line.
        let strongest = (self.places.len() as f32 / 100.0).clamp(1.0, 12.0);
        let left = ((FADING[1] - self.steps as f32) / (FADING[1] - FADING[0])).clamp(0.0, 1.0);
        libm::powf(strongest, left)
    }

    fn take_step(&mut self, affinities: &Affinities) {
        let exaggeration = self.exaggeration();
        let rate = self.places.len() as f32 / exaggeration;
        let slopes = gradient(affinities, &self.places, exaggeration, COARSENESS);
        let centre = centre(&self.places);
        for ((place, motion), slope) in self.places.iter_mut().zip(&mut self.motions).zip(slopes) {
            for axis in 0..2 {
                let (velocity, gain) = (&mut motion.velocity[axis], &mut motion.gain[axis]);
                *gain = if *velocity * slope[axis] < 0.0 { *gain + 0.2 } else { (*gain * 0.8).max(0.01) };
                *velocity =
                    (MOMENTUM * *velocity - rate * *gain * slope[axis]).clamp(-LONGEST_MOVE, LONGEST_MOVE);
                place[axis] += *velocity - centre[axis];
            }
        }
        self.steps += 1;
        if self.steps >= STEPS {
            self.motions = Vec::new();
        }
    }
}

/// A quarter of the gradient of KL(P‖Q).
pub(super) fn gradient(
    affinities: &Affinities,
    places: &[Place],
    exaggeration: f32,
    coarseness: f32,
) -> Vec<Place> {
    let repulsion = repulsion(places, coarseness);
    let slope = |(point, push): (usize, &Place)| {
        let pull = affinities.attraction(places, point);
        [0, 1].map(|axis| exaggeration * pull[axis] - push[axis] / repulsion.normaliser)
    };
    repulsion.pushes.iter().enumerate().map(slope).collect()
}

pub(crate) struct Tsne {
    preparing: Option<Script<Affinities>>,
    affinities: Affinities,
    /// With the points in the index's order.
    descent: Descent,
    /// Where each matrix row is in that order.
    point_of_row: Vec<u32>,
}

impl Tsne {
    /// Goes on from `descent`, which has a place for each row of `points`.
    pub(crate) fn new(points: &Array2<f32>, perplexity: f32, descent: &Descent) -> Self {
        let index = Index::new(points);
        let mut point_of_row = vec![0; index.order.len()];
        (0..).zip(&index.order).for_each(|(point, &row)| point_of_row[row as usize] = point);
        let descent = descent.reordered(&index.order);
        let preparing =
            Script::new(|pace| async move { Ok(Affinities::new(&index, perplexity, pace).await) });
        Self { preparing: Some(preparing), affinities: Affinities::default(), descent, point_of_row }
    }

    pub(crate) fn places(&self) -> Vec<Place> {
        self.point_of_row.iter().map(|&point| self.descent.places[point as usize]).collect()
    }
}

impl Job for Tsne {
    type Output = Descent;

    fn advance(&mut self) {
        let Some(preparing) = &mut self.preparing else { return self.descent.take_step(&self.affinities) };
        preparing.advance();
        if let Some(prepared) = self.preparing.take_if(|script| script.is_done()) {
            self.affinities = prepared.finish().expect("the script has ended, and cannot fail");
        }
    }

    fn is_done(&self) -> bool {
        self.descent.is_settled()
    }

    fn progress(&self) -> Progress {
        let descended = (1.0 - PREPARATION) * self.descent.steps as f32 / STEPS as f32;
        match self.preparing.as_ref().map(Job::progress) {
            Some(early) => Progress::new(PREPARATION * early.fraction + descended, "Finding neighbours"),
            None => Progress::new(PREPARATION + descended, "Arranging the map"),
        }
    }

    fn finish(self) -> Result<Descent> {
        Ok(self.descent.reordered(&self.point_of_row))
    }
}
