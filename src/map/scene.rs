//! All that the page needs to draw the map.

use std::ops::Range;

use serde::Serialize;
use tsify::Tsify;

use super::layout::LayoutStatus;
use super::options::{MapContent, MapOptions};
use super::points::{paper_of, word_of};
use super::regions::AreaNames;
use super::{Key, Map};
use crate::math::{best, quantile};
use crate::models::projection::Place;

/// The terms of more words than this cannot be found in a moment.
const QUICK_WORDS: usize = 200_000;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct MapFacts {
    options: MapOptions,
    pub(super) status: LayoutStatus,
    /// The share of the variance along each principal component.
    variance: Vec<f32>,
    /// Each point's name or word.
    pub(super) labels: Vec<String>,
    /// Whether regions and districts have their names yet.
    is_named: bool,
    pub(super) region_names: Vec<String>,
    district_names: Vec<String>,
    /// What the colours stand for. A point of a class beyond these has none.
    pub(super) class_names: Vec<String>,
    /// Whether the classes are bands of a number, from low to high.
    pub(super) classes_are_ordered: bool,
}

/// The lists have one entry for each point, authors first.
pub(crate) struct Scene<'a> {
    pub(crate) facts: MapFacts,
    pub(crate) keys: &'a [Key],
    /// As many as there are authors.
    pub(crate) author_ids: Vec<u32>,
    /// One for each point of a map of papers, and else none.
    pub(crate) paper_ids: Vec<u32>,
    pub(crate) places: &'a [Place],
    /// The papers that pass the filter.
    pub(crate) papers: Vec<u32>,
    /// Decides a point's size and its turn for a label. 1 is usual.
    pub(crate) prominence: Vec<f32>,
    pub(crate) regions: &'a [u8],
    /// Empty for a map that is small or not settled.
    pub(crate) districts: &'a [u8],
    pub(crate) classes: Vec<u8>,
}

impl Scene<'_> {
    /// The points that pass the filter. Authors and words are ranked apart, then interleaved. The rarer kind comes sooner.
    pub(crate) fn by_prominence(&self) -> Vec<u32> {
        let turns = |points: Range<usize>| {
            let passing = points.filter(|&point| self.papers[point] > 0);
            let ranked = best(passing.map(|point| (point as u32, self.prominence[point])), usize::MAX);
            let step = (ranked.len() as f32).sqrt();
            ranked.into_iter().enumerate().map(move |(rank, (point, _))| (point, 0.0 - rank as f32 * step))
        };
        let authors = self.author_ids.len();
        let all = turns(0..authors).chain(turns(authors..self.keys.len()));
        best(all, usize::MAX).into_iter().map(|(point, _)| point).collect()
    }
}

impl Map<'_> {
    pub(crate) fn scene(&self) -> Scene<'_> {
        self.scene_with(Some(self.area_names()))
    }

    /// The same, but without names for the regions if those would have to wait for the corpus's terms.
    pub(crate) fn scene_so_far(&self) -> Scene<'_> {
        let is_small = self.basis.dataset.words.items().len() < QUICK_WORDS;
        let has_terms = self.workspace.has_terms() || is_small && self.workspace.prepare_terms().is_none();
        self.scene_with(has_terms.then(|| self.area_names()))
    }

    fn scene_with(&self, names: Option<&AreaNames>) -> Scene<'_> {
        let (regions, keys, passing) = (self.regions(), &self.points.keys, self.passing_papers());
        let unnamed =
            |areas: &[u8]| vec![String::new(); areas.iter().max().map_or(0, |&last| usize::from(last) + 1)];
        let region_names = names.map_or_else(|| unnamed(&regions.regions), |names| names.regions.clone());
        let (colouring, papers) = (self.colouring(&passing, &region_names), self.paper_counts(&passing));
        Scene {
            facts: MapFacts {
                options: self.options.clone(),
                status: self.layout_status(),
                variance: self.points.variance.clone(),
                labels: keys.iter().map(|&key| self.label(key).to_owned()).collect(),
                is_named: names.is_some(),
                region_names,
                district_names: names
                    .map_or_else(|| unnamed(&regions.districts), |names| names.districts.clone()),
                class_names: colouring.names,
                classes_are_ordered: colouring.is_ordered,
            },
            keys,
            author_ids: self.points.authors().iter().map(|&row| self.basis.authors[row as usize].0).collect(),
            paper_ids: keys
                .iter()
                .filter_map(|&key| Some(self.basis.papers[paper_of(self.basis, key)?].0))
                .collect(),
            places: &regions.places,
            prominence: self.prominence(&papers),
            papers,
            regions: &regions.regions,
            districts: &regions.districts,
            classes: colouring.of_point,
        }
    }

    /// Authors by their papers. Words by the length of their vectors, which is small for "using" and "results".
    fn prominence(&self, papers: &[u32]) -> Vec<f32> {
        if self.shows_papers() {
            return vec![1.0; papers.len()];
        }
        let (authors, words) = self.points.keys.split_at(self.points.author_count);
        let own_papers = |(&key, &papers): (&Key, &u32)| {
            if self.points.crowd_of(key).is_some() { 0.0 } else { papers as f32 }
        };
        let against_median = |values: Vec<f32>| {
            let positive: Vec<f64> =
                values.iter().filter(|&&value| value > 0.0).map(|&value| value.into()).collect();
            let median = quantile(&positive, 0.5).unwrap_or(1.0) as f32;
            values.into_iter().map(move |value| value / median)
        };
        let lengths = words.iter().map(|&key| self.vector(key).length().powi(2));
        against_median(authors.iter().zip(papers).map(own_papers).collect())
            .chain(against_median(lengths.collect()))
            .collect()
    }

    pub(super) fn shows_papers(&self) -> bool {
        self.options.choice.content == MapContent::Papers
    }

    pub(super) fn label(&self, key: Key) -> &str {
        if let Some(paper) = paper_of(self.basis, key) {
            return self.corpus.record(self.basis.papers[paper]).label();
        }
        match word_of(self.basis, key) {
            Some(word) => self.basis.vocabulary.word(word),
            None => self.corpus.name_now(self.basis.authors[key as usize]),
        }
    }
}
