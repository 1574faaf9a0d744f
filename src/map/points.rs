//! Which points a map has, and which of them are laid out as one.

use ndarray::Array2;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::Key;
use super::options::{MapChoice, MapContent};
use super::usage::Usage;
use crate::corpus::{Basis, Dataset};
use crate::models::projection::{Pca, Place, spread, unit_rows};
use crate::models::ranking::{DIMENSIONS, RankingModel, Vector};

/// A longer byline says nothing about any one of its authors.
pub(super) const LONGEST_TEAM: usize = 50;
pub(super) const USUAL_WORDS: usize = 3000;
const GOLDEN_ANGLE: f32 = 2.399_963;

#[derive(Clone)]
pub(super) struct Points {
    /// Ascending, so authors come first.
    pub(super) keys: Vec<Key>,
    pub(super) author_count: usize,
    pub(super) nodes: Nodes,
    /// A unit vector for each node.
    pub(super) vectors: Array2<f32>,
    /// The share of their variance along each principal component.
    pub(super) variance: Vec<f32>,
    /// For every author row, on the map or not: the first paper of someone known only from long bylines.
    pub(super) crowds: Vec<Option<u32>>,
    pub(super) usage: Usage,
}

/// The node of each point. A crowd shares one, so that it weighs on the layout as one author does.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Nodes(Vec<u32>);

impl Points {
    pub(super) fn new(basis: &Basis, ranking: &RankingModel, choice: &MapChoice) -> Self {
        let keys = chosen(basis, choice);
        let crowds = crowds(&basis.dataset);
        let author_count = keys.partition_point(|&key| (key as usize) < crowds.len());

        let mut sums: Vec<Vector> = Vec::new();
        let mut node_of_crowd = FxHashMap::default();
        let node = |&key: &Key| {
            let crowd = crowds.get(key as usize).copied().flatten();
            let node = crowd.map_or(sums.len(), |paper| *node_of_crowd.entry(paper).or_insert(sums.len()));
            sums.resize(sums.len().max(node + 1), Vector::default());
            sums[node] += vector(basis, ranking, key);
            node as u32
        };
        let nodes = Nodes(keys.iter().map(node).collect());
        let vectors = unit_rows(sums.into_iter().map(<[f32; DIMENSIONS]>::from).collect::<Vec<_>>().into());
        let usage = Usage::new(&basis.dataset, &keys[..author_count]);
        Self { keys, author_count, nodes, variance: Pca::fit(&vectors).shares, vectors, crowds, usage }
    }

    pub(super) fn authors(&self) -> &[Key] {
        &self.keys[..self.author_count]
    }

    pub(super) fn crowd_of(&self, key: Key) -> Option<u32> {
        self.crowds.get(key as usize).copied().flatten()
    }

    /// The keys of each class, from each point's class.
    pub(super) fn members(&self, classes: &[u8]) -> Vec<Vec<Key>> {
        let mut members = vec![Vec::new(); classes.iter().max().map_or(0, |&last| usize::from(last) + 1)];
        self.keys.iter().zip(classes).for_each(|(&key, &class)| members[usize::from(class)].push(key));
        members
    }
}

impl Nodes {
    /// From a value for each node to one for each point.
    pub(super) fn share_out(&self, values: &[u8]) -> Vec<u8> {
        self.0.iter().map(|&node| values[node as usize]).collect()
    }

    /// From a place for each node to one for each point. A crowd fills a small disc.
    pub(super) fn spread_out(&self, nodes: &[Place]) -> Vec<Place> {
        let mut sizes = vec![0.0f32; nodes.len()];
        self.0.iter().for_each(|&node| sizes[node as usize] += 1.0);
        let (spread, room) = (spread(nodes), 0.3 / (nodes.len() as f32).sqrt());
        let mut placed = vec![0.0f32; nodes.len()];
        let place = |&node: &u32| {
            let ([x, y], size) = (nodes[node as usize], sizes[node as usize]);
            let nth = placed[node as usize];
            placed[node as usize] += 1.0;
            let radius = spread * room.max(0.0004 * size.sqrt()) * (nth / size).sqrt();
            let (sine, cosine) = libm::sincosf(nth * GOLDEN_ANGLE);
            [x + radius * cosine, y + radius * sine]
        };
        self.0.iter().map(place).collect()
    }
}

/// The number of the word that a key stands for, if it is a word's.
pub(super) fn word_of(basis: &Basis, key: Key) -> Option<u32> {
    key.checked_sub(basis.authors.len() as u32).filter(|&word| (word as usize) < basis.vocabulary.len())
}

/// The row of the paper that a key stands for, if it is a paper's.
pub(super) fn paper_of(basis: &Basis, key: Key) -> Option<usize> {
    (key as usize).checked_sub(basis.authors.len() + basis.vocabulary.len())
}

/// A paper's is the sum of its words', in which those that tell authors apart are the longest.
pub(super) fn vector(basis: &Basis, ranking: &RankingModel, key: Key) -> Vector {
    if let Some(paper) = paper_of(basis, key) {
        let mut sum = Vector::default();
        basis.dataset.words[paper].iter().for_each(|&word| sum += ranking.word(word));
        return sum;
    }
    word_of(basis, key).map_or_else(|| ranking.author(key), |word| ranking.word(word))
}

fn chosen(basis: &Basis, choice: &MapChoice) -> Vec<Key> {
    let mut author_papers = vec![0u32; basis.authors.len()];
    basis.dataset.bylines.items().iter().for_each(|&author| author_papers[author as usize] += 1);
    let word_papers = basis.vocabulary.paper_counts();
    let fewest_for_word = choice.min_word_papers.or_else(|| word_papers.get(USUAL_WORDS).copied());
    let only: Option<FxHashSet<Key>> = choice.only.as_ref().map(|keys| keys.iter().copied().collect());

    let shows = |content| choice.content == content || choice.content == MapContent::Both;
    let authors =
        author_papers.iter().map(|&n| shows(MapContent::Authors) && Some(n) >= choice.min_author_papers);
    let words = word_papers.iter().map(|&n| shows(MapContent::Words) && Some(n) >= fewest_for_word);
    let papers = basis.papers.iter().map(|_| choice.content == MapContent::Papers);
    let is_in_group = |key: &Key| only.as_ref().is_none_or(|only| only.contains(key));
    (0..)
        .zip(authors.chain(words).chain(papers))
        .filter_map(|(key, is_chosen)| is_chosen.then_some(key))
        .filter(is_in_group)
        .collect()
}

fn crowds(dataset: &Dataset) -> Vec<Option<u32>> {
    let is_long = |&paper: &u32| dataset.bylines[paper as usize].len() > LONGEST_TEAM;
    let crowd = |papers: &[u32]| papers.first().copied().filter(|_| papers.iter().all(is_long));
    dataset.papers_by_author().rows().map(crowd).collect()
}
