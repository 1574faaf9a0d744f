//! The map of authors and words.

mod colouring;
pub(crate) mod columns;
pub(crate) mod export;
pub(crate) mod inspect;
pub(crate) mod layout;
pub(crate) mod names;
pub(crate) mod options;
mod points;
mod regions;
pub(crate) mod scene;
#[cfg(test)]
mod tests;
mod usage;

use std::sync::OnceLock;

use self::names::RegionNames;
use self::options::{ColourBy, MapOptions};
use self::points::Points;
use self::regions::Regions;
use crate::Model;
use crate::corpus::{Basis, Corpus};
use crate::error::Result;
use crate::models::projection::{Descent, steady_plane, unit_rows};
use crate::models::ranking::RankingModel;
use crate::stored::stored;
use crate::workspace::{Action, Workspace};

/// A point, whatever the map shows: an author's row, then the words' numbers, then the papers' rows.
pub(crate) type Key = u32;

/// What the map of one ranking model shows, and where.
#[derive(Default, Clone)]
pub(crate) struct MapState {
    options: MapOptions,
    /// The t-SNE of the points that the options choose, finished or paused.
    layout: Option<Descent>,
    region_names: RegionNames,
    points: OnceLock<Points>,
    regions: OnceLock<Regions>,
}
stored!(MapState { "options": options, "layout": layout, ..region_names, ..points, ..regions });

impl MapState {
    pub(crate) fn view<'a>(&'a self, workspace: &'a Workspace) -> Result<Map<'a>> {
        let (corpus, models, options) =
            (workspace.corpus(), workspace.models(Model::Ranking)?, &self.options);
        let (basis, ranking, seed) = (&models.basis, models.ranking()?, workspace.settings().seed);
        let points = self.points.get_or_init(|| Points::new(basis, ranking, &options.choice));
        Ok(Map { corpus, workspace, basis, ranking, state: self, options, points, seed })
    }

    /// A group that is mapped alone is a selection among one model's rows, so it is no part of the action.
    pub(crate) fn change_options(&mut self, mut options: MapOptions) -> Result<Action<MapOptions>> {
        options.check()?;
        let (only, mut selected) = (options.choice.only.take(), self.options.clone());
        selected.choice.only = None;
        let action = Action::new("Changed the map’s options.").own((options != selected).then_some(options));
        selected.choice.only = only;
        self.set_options(selected);
        Ok(action)
    }

    pub(crate) fn replay(&mut self, mut options: MapOptions, region_names: RegionNames) {
        self.region_names = region_names;
        options.choice.only = self.options.choice.only.clone();
        self.set_options(options);
    }

    /// The options, less a group that is mapped alone and any column that fails the test.
    pub(crate) fn options_within(&self, has_column: impl Fn(&String) -> bool) -> MapOptions {
        let mut options = self.options.clone();
        options.choice.only = None;
        if options.filter.column.take_if(|column| !has_column(column)).is_some() {
            options.filter.value.clear();
        }
        if matches!(&options.colour_by, ColourBy::Column(column) if !has_column(column)) {
            options.colour_by = ColourBy::Region;
        }
        options
    }

    /// Drops only what the change makes void: filters and colours move no point.
    fn set_options(&mut self, options: MapOptions) {
        // Names follow the filter, the terms and the user.
        self.regions.get_mut().into_iter().for_each(|regions| drop(regions.names.take()));
        let old = std::mem::replace(&mut self.options, options);
        let new = &self.options;
        if old.choice != new.choice {
            self.points.take();
        }
        if (&old.choice, old.perplexity) != (&new.choice, new.perplexity) {
            self.layout = None;
            self.regions.take();
        }
        if (old.method, old.components) != (new.method, new.components) {
            self.regions.take();
        }
    }

    /// For the next ranking model: the same options, without the points that were picked by hand.
    pub(crate) fn start_afresh(&mut self) {
        self.options.choice.only = None;
        *self = Self {
            options: self.options.clone(),
            region_names: self.region_names.clone(),
            ..Self::default()
        };
    }
}

/// Everything that questions about the map are answered from.
pub(crate) struct Map<'a> {
    corpus: &'a Corpus,
    workspace: &'a Workspace,
    basis: &'a Basis,
    ranking: &'a RankingModel,
    state: &'a MapState,
    options: &'a MapOptions,
    points: &'a Points,
    seed: u32,
}

/// x and y for each author of a model that is still training.
pub(crate) fn preview(model: &RankingModel) -> Vec<f32> {
    steady_plane(&unit_rows(model.author_matrix())).into_flattened()
}
