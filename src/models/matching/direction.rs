//! The index alone, for comparing texts where nobody is to be named as their author.

use std::sync::Arc;

use super::Index;
use crate::corpus::Dataset;
use crate::job::Pace;
use crate::math::{add_scaled, dot, seeded};
use crate::vectors::Terms;
use crate::vectors::lsa::{self, Lsa, Point};
use crate::vectors::sparse::Entry;

/// The point of a text that is foreign to all the others is shorter than this, and mostly noise.
const FAINT: f32 = 0.15;

/// Where in the LSA space a text lies: a point at length one, unless it was faint.
pub(crate) struct Direction(Point);

impl Direction {
    /// The direction of a sum.
    pub(crate) fn of_all<'a>(directions: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut sum = lsa::ORIGIN;
        directions.into_iter().for_each(|direction| add_scaled(&mut sum, 1.0, &direction.0));
        Self::of(sum)
    }

    pub(crate) fn cosine(&self, other: &Self) -> f32 {
        dot(&self.0, &other.0)
    }

    fn of(point: Point) -> Self {
        let length = dot(&point, &point).sqrt().max(FAINT);
        Self(point.map(|coordinate| coordinate / length))
    }
}

impl Index {
    /// Papers may be without authors here.
    pub(crate) async fn fit(dataset: Arc<Dataset>, pace: &Pace) -> Self {
        let terms = Terms::count(&dataset, 1, &pace.part(0.0..0.2)).await;
        let lsa = Lsa::find(&dataset, &terms, &mut seeded(0, 0), &pace.part(0.2..0.6)).await;
        Self::build(dataset, terms, lsa, &pace.part(0.6..1.0)).await
    }

    pub(crate) fn direction(&self, vector: &[Entry]) -> Direction {
        Direction::of(self.lsa.point(vector))
    }
}
