//! A model that can be drawn exactly. A step only adds and scales vectors, so those that start in a
//! plane never leave it.

use super::table::{AuthorTable, WordTable};
use super::{DIMENSIONS, RankingModel, Vector};

impl RankingModel {
    /// Keeps the first two numbers of each vector, multiplied by `scale`.
    pub(crate) fn flattened(self, scale: f32) -> Self {
        let flatten = |vector: Vector| {
            let mut numbers = <[f32; DIMENSIONS]>::from(vector);
            numbers[2..].fill(0.0);
            Vector::from(numbers) * scale
        };
        Self {
            words: WordTable::new(self.words.iter().map(flatten).collect()),
            authors: AuthorTable::new(self.authors.iter().map(flatten).collect()),
            ..self
        }
    }
}
