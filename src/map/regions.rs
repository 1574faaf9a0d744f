//! Where the points are, and the regions and smaller districts that they form.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use ndarray::Array2;

use super::options::MapMethod;
use super::points::{vector, word_of};
use super::{Key, Map};
use crate::math::best_rows;
use crate::models::projection::{Descent, Pca, Place, clusters, spread, steady_plane};

const NODES_PER_DISTRICT: usize = 70;
const MOST_DISTRICTS: usize = 160;
/// How much a point's place counts against its unit vector when regions are fitted to a layout.
const WEIGHT_OF_PLACE: f32 = 2.0;

#[derive(Clone)]
pub(super) struct Regions {
    pub(super) places: Vec<Place>,
    /// Each point's region.
    pub(super) regions: Vec<u8>,
    /// The same for districts, or empty.
    pub(super) districts: Vec<u8>,
    pub(super) names: OnceLock<AreaNames>,
}

/// A name is empty where an area has no points.
#[derive(Clone)]
pub(super) struct AreaNames {
    pub(super) regions: Vec<String>,
    pub(super) districts: Vec<String>,
    /// The user's, by region.
    pub(super) given: BTreeMap<usize, String>,
}

impl Map<'_> {
    pub(super) fn regions(&self) -> &Regions {
        self.state.regions.get_or_init(|| self.find_regions())
    }

    fn find_regions(&self) -> Regions {
        let vectors = &self.points.vectors;
        let components = if self.options.method == MapMethod::Pca { self.options.components } else { [0, 1] };
        let nodes = match self.descent() {
            Some(descent) => descent.places.clone(),
            None => Pca::fit(vectors).project(vectors, components.map(|at| at.min(vectors.ncols() - 1))),
        };
        // Regions come from the vectors, so they keep their colours while the points move.
        let regions = clusters::find(vectors, region_count(nodes.len()), self.seed);
        let mut regions = numbered_round(&regions, &steady_plane(vectors));
        let mut districts = Vec::new();
        if self.descent().is_some_and(Descent::is_settled) {
            regions = clusters::refine(&beside(vectors, &nodes), &regions);
            let count = (nodes.len() / NODES_PER_DISTRICT).min(MOST_DISTRICTS);
            if count >= 2 * region_count(nodes.len()) {
                districts = clusters::find(&nodes.clone().into(), count, self.seed);
            }
        }
        Regions {
            places: self.points.nodes.spread_out(&nodes),
            regions: self.points.nodes.share_out(&regions),
            districts: if districts.is_empty() { districts } else { self.points.nodes.share_out(&districts) },
            names: OnceLock::new(),
        }
    }

    /// The words that mark a group of ascending keys, one form of each.
    pub(super) fn distinctive_words(&self, members: &[Key], count: usize) -> Vec<(u32, f32)> {
        let (authors, words) =
            members.split_at(members.partition_point(|&key| word_of(self.basis, key).is_none()));
        let mut scores = self.points.usage.distinctiveness(&self.basis.dataset, authors);
        if authors.is_empty() {
            // Training lengthens the vectors of words that tell authors apart.
            let first_word = self.basis.authors.len();
            for &key in words {
                scores[key as usize - first_word] = vector(self.basis, self.ranking, key).length();
            }
        }
        let spelling = |word| self.basis.vocabulary.word(word);
        let mut kept: Vec<(u32, f32)> = Vec::new();
        for (word, score) in best_rows(&scores, 4 * count) {
            let is_repeat =
                kept.iter().any(|&(other, _)| are_forms_of_one_word(spelling(word), spelling(other)));
            if score > 0.0 && kept.len() < count && !is_repeat {
                kept.push((word, score));
            }
        }
        kept
    }
}

/// 4 regions for 21 points, 8 for 200, 15 for 10,000.
fn region_count(nodes: usize) -> usize {
    (1.75 * libm::logf(nodes.max(1) as f32) - 1.4).round().clamp(1.0, 18.0) as usize
}

/// Renumbers regions by their bearing. Colours with near numbers differ most, and so will neighbours.
fn numbered_round(regions: &[u8], places: &[Place]) -> Vec<u8> {
    let mut sums = vec![[0.0f32; 2]; regions.iter().max().map_or(0, |&last| usize::from(last) + 1)];
    for (&region, [x, y]) in regions.iter().zip(places) {
        let sum = &mut sums[usize::from(region)];
        *sum = [sum[0] + x, sum[1] + y];
    }
    let bearings: Vec<f32> = sums.iter().map(|&[x, y]| libm::atan2f(y, x)).collect();
    let number =
        |&region: &u8| bearings.iter().filter(|&&other| other < bearings[usize::from(region)]).count() as u8;
    regions.iter().map(number).collect()
}

/// Each vector followed by its place.
fn beside(vectors: &Array2<f32>, places: &[Place]) -> Array2<f32> {
    let (scale, width) = (WEIGHT_OF_PLACE / spread(places), vectors.ncols());
    Array2::from_shape_fn((places.len(), width + 2), |(node, column)| match column.checked_sub(width) {
        None => vectors[(node, column)],
        Some(axis) => places[node][axis] * scale,
    })
}

/// As "image" and "images", or "policy" and "policies".
fn are_forms_of_one_word(a: &str, b: &str) -> bool {
    let shared = a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count();
    let mut endings = [a, b].map(|word| word.chars().count() - shared);
    endings.sort_unstable();
    if shared >= 5 {
        endings[0] <= 1 && endings[1] <= 3
    } else {
        endings == [0, 0] || shared >= 3 && endings == [0, 1]
    }
}
