use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Key;
use crate::error::{Result, check_range, ensure};
use crate::models::ranking::DIMENSIONS;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct MapOptions {
    pub(super) choice: MapChoice,
    pub(super) method: MapMethod,
    /// The principal components on the two axes, from 0.
    pub(super) components: [usize; 2],
    pub(super) perplexity: f32,
    pub(super) filter: MapFilter,
    pub(super) colour_by: ColourBy,
}

/// Which points are laid out.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct MapChoice {
    pub(super) content: MapContent,
    /// `None` takes every author.
    pub(super) min_author_papers: Option<u32>,
    /// `None` takes the few thousand commonest words.
    pub(super) min_word_papers: Option<u32>,
    /// A group that is mapped alone.
    #[tsify(type = "number[] | undefined")]
    pub(super) only: Option<Vec<Key>>,
}

/// Which papers count. A point without any stays in its place, greyed out.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct MapFilter {
    pub(super) from_year: Option<i32>,
    pub(super) to_year: Option<i32>,
    pub(super) column: Option<String>,
    /// One of the column's values, a bound such as `> 10`, or else a part of some. Empty lets every paper pass.
    pub(super) value: String,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) enum MapContent {
    #[default]
    Authors,
    Words,
    Both,
    Papers,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) enum MapMethod {
    Tsne,
    Pca,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) enum ColourBy {
    Region,
    Topic,
    Year,
    Column(String),
    Team,
}

impl Default for MapOptions {
    fn default() -> Self {
        Self {
            choice: MapChoice::default(),
            method: MapMethod::Tsne,
            components: [0, 1],
            perplexity: 30.0,
            filter: MapFilter::default(),
            colour_by: ColourBy::Region,
        }
    }
}

impl MapOptions {
    pub(super) fn check(&self) -> Result<()> {
        check_range("The perplexity", self.perplexity, 2.0, 100.0)?;
        for component in self.components {
            check_range("A principal component", component.saturating_add(1), 1, DIMENSIONS)?;
        }
        if let (Some(from), Some(to)) = (self.filter.from_year, self.filter.to_year) {
            ensure!(from <= to, InvalidArgument, "The first year ({from}) comes after the last ({to}).");
        }
        Ok(())
    }
}
