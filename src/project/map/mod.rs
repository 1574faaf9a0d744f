//! The map of authors and words.

use serde::{Deserialize, Serialize};

#[derive(Default, Clone, Serialize, Deserialize)]
pub(crate) struct MapState {}

/// x and y for each author of a model that is still training.
pub(crate) fn preview(model: &crate::ranking::RankingModel) -> Vec<f32> {
    model.author_matrix().rows().into_iter().flat_map(|row| [row[0], row[1]]).collect()
}
