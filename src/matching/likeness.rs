//! The index alone, for comparing texts where nobody is to be named as their author.

use std::sync::Arc;

use super::sparse::Entry;
use super::themes::{self, Point, Themes};
use super::{Index, Terms};
use crate::corpus::Dataset;
use crate::job::Pace;
use crate::math::{dot, seeded};

/// The point of a text that is foreign to all the others is shorter than this, and mostly noise.
const FAINT: f32 = 0.15;

/// Where among the themes a text lies: a point at length one, unless it was faint.
pub(crate) struct Direction(Point);

impl Direction {
    /// The direction of a sum.
    pub(crate) fn of_all<'a>(directions: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut sum = themes::ORIGIN;
        directions.into_iter().for_each(|direction| themes::add(&mut sum, 1.0, &direction.0));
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
        let themes = Themes::find(&dataset, &terms, &mut seeded(0, 0), &pace.part(0.2..0.6)).await;
        Self::build(dataset, terms, themes, &pace.part(0.6..1.0)).await
    }

    pub(crate) fn direction(&self, vector: &[Entry]) -> Direction {
        Direction::of(self.themes.point(vector))
    }
}
