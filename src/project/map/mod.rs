//! The map of authors and words.

mod atlas;
mod colouring;
pub(crate) mod columns;
pub(crate) mod export;
pub(crate) mod inspect;
pub(crate) mod layout;
pub(crate) mod options;
mod points;
pub(crate) mod scene;
#[cfg(test)]
mod tests;
mod usage;

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use self::atlas::Atlas;
use self::options::MapOptions;
use self::points::Points;
use super::{Model, Models, Project};
use crate::corpus::{Basis, Corpus};
use crate::error::Result;
use crate::projection::{Descent, steady_plane, unit_rows};
use crate::ranking::RankingModel;

/// A point, whatever the map shows: an author's row, or a word's number after all the author rows.
pub(crate) type Key = u32;

/// What the map of one ranking model shows, and where.
#[derive(Default, Clone, Serialize, Deserialize)]
pub(crate) struct MapState {
    options: MapOptions,
    /// The t-SNE of the points that the options choose, finished or paused.
    layout: Option<Descent>,
    #[serde(skip)]
    points: OnceLock<Points>,
    #[serde(skip)]
    atlas: OnceLock<Atlas>,
}

impl MapState {
    /// For the next ranking model: the same options, without the points that were picked by hand.
    pub(super) fn afresh(&self) -> Self {
        let mut options = self.options.clone();
        options.choice.only = None;
        Self { options, ..Self::default() }
    }
}

/// Everything that questions about the map are answered from.
pub(crate) struct Map<'a> {
    corpus: &'a Corpus,
    models: &'a Models,
    basis: &'a Basis,
    ranking: &'a RankingModel,
    options: &'a MapOptions,
    points: &'a Points,
    seed: u32,
}

impl Project {
    pub(crate) fn map(&self) -> Result<Map<'_>> {
        let models = self.models()?;
        let (basis, ranking, options) = (&models.basis, models.ranking()?, &models.map.options);
        let points = models.map.points.get_or_init(|| Points::new(basis, ranking, &options.choice));
        Ok(Map { corpus: &self.corpus, models, basis, ranking, options, points, seed: self.settings.seed })
    }

    /// Drops only what the change makes void: filters and colours move no point.
    pub(crate) fn set_map_options(&mut self, options: MapOptions) -> Result<()> {
        options.check()?;
        let state = self.map_state()?;
        let old = std::mem::replace(&mut state.options, options);
        let new = &state.options;
        if old.choice != new.choice {
            state.points.take();
        }
        if (&old.choice, old.perplexity) != (&new.choice, new.perplexity) {
            state.layout = None;
            state.atlas.take();
        }
        if (old.method, old.components) != (new.method, new.components) {
            state.atlas.take();
        }
        Ok(())
    }

    fn map_state(&mut self) -> Result<&mut MapState> {
        let models = self.models.as_mut().filter(|models| models.has(Model::Ranking));
        Ok(&mut models.ok_or_else(|| Model::Ranking.missing())?.map)
    }
}

/// x and y for each author of a model that is still training.
pub(crate) fn preview(model: &RankingModel) -> Vec<f32> {
    steady_plane(&unit_rows(model.author_matrix())).into_flattened()
}
