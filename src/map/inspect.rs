//! Questions about a point, two authors or a group. They are answered from the vectors, not the picture.

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::points::{LONGEST_TEAM, USUAL_WORDS, vector, word_of};
use super::{Key, Map};
use crate::corpus::identity::fold;
use crate::corpus::{AuthorId, WordScore};
use crate::error::{Result, error};
use crate::math::best;
use crate::models::ranking::Vector;
use crate::terms::TermScore;

const TERMS_COMPARED: usize = 8;
const WORDS_LISTED: usize = 12;

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) enum MapSubject {
    Author(u32),
    Word(String),
}

#[derive(Debug, Clone, Copy, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) enum MapMetric {
    Cosine,
    Euclidean,
}

#[derive(Serialize, Tsify)]
pub(crate) struct MapNeighbour {
    key: u32,
    /// `None` for a word.
    author: Option<AuthorId>,
    pub(super) label: String,
    /// The cosine similarity, or the Euclidean distance.
    pub(super) value: f32,
}

#[derive(Serialize, Tsify)]
pub(crate) struct MapNeighbours {
    key: u32,
    pub(super) authors: Vec<MapNeighbour>,
    pub(super) words: Vec<MapNeighbour>,
}

/// Two co-authors' keys, and the number of papers that they share.
pub(super) type Link = [u32; 3];

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct MapComparison {
    names: [String; 2],
    pub(super) cosine: f32,
    distance: f32,
    /// The second author's place among the first one's neighbours by cosine, from 1.
    pub(super) rank: usize,
    pub(super) shared_papers: usize,
    shared_coauthors: usize,
    pub(super) shared_terms: Vec<TermScore>,
    /// What each has more of than the other.
    pub(super) own_terms: [Vec<TermScore>; 2],
}

impl MapMetric {
    /// Higher for a nearer pair.
    fn closeness(self, a: Vector, b: Vector) -> f32 {
        match self {
            Self::Cosine => unit(a).dot(unit(b)),
            Self::Euclidean => -(a - b).length(),
        }
    }
}

fn unit(vector: Vector) -> Vector {
    vector * (1.0 / vector.length().max(1e-18))
}

impl Map<'_> {
    pub(crate) fn neighbours(
        &self,
        subject: &MapSubject,
        metric: MapMetric,
        count: usize,
    ) -> Result<MapNeighbours> {
        let key = self.key_of(subject)?;
        let authors = self.basis.authors.len() as u32;
        // The vector of a rare word points anywhere, so only words that a map would show are offered.
        let last_on_map = self.points.keys.last().and_then(|&key| word_of(self.basis, key));
        let words =
            (self.basis.vocabulary.len() as u32).min(last_on_map.unwrap_or(0).max(USUAL_WORDS as u32) + 1);
        Ok(MapNeighbours {
            key,
            authors: self.nearest(key, 0..authors, metric, count),
            words: self.nearest(key, authors..authors + words, metric, count),
        })
    }

    fn nearest(&self, key: Key, among: Range<Key>, metric: MapMetric, count: usize) -> Vec<MapNeighbour> {
        let own = self.vector(key);
        // Words and authors differ in length, so between the two kinds only direction compares.
        let is_word = |key| word_of(self.basis, key).is_some();
        let metric = if is_word(key) == is_word(among.start) { metric } else { MapMetric::Cosine };
        // One member stands for a crowd, which would otherwise fill the list.
        let mut crowds = FxHashSet::default();
        let others = among.filter(|&other| {
            other != key
                && (is_word(other) || !self.basis.is_superseded(self.corpus, other))
                && self.points.crowd_of(other).is_none_or(|crowd| crowds.insert(crowd))
        });
        let found = best(others.map(|other| (other, metric.closeness(own, self.vector(other)))), count);
        let line = |(key, closeness): (Key, f32)| MapNeighbour {
            key,
            author: self.basis.authors.get(key as usize).copied(),
            label: self.label(key).to_owned(),
            value: if matches!(metric, MapMetric::Cosine) { closeness } else { -closeness },
        };
        found.into_iter().map(line).collect()
    }

    /// An author's links to all their co-authors, or a group's links among its members. Strongest first.
    pub(crate) fn links(&self, keys: &[Key], count: usize) -> Vec<Link> {
        let authors = self.known(keys).into_iter().filter(|&key| (key as usize) < self.basis.authors.len());
        let authors: Vec<Key> = authors.collect();
        let mut links = Vec::new();
        for &author in &authors {
            let is_wanted =
                |other: Key| keys.len() == 1 || (other > author && authors.binary_search(&other).is_ok());
            let others = self.coauthors(author);
            let joint = others.chunk_by(PartialEq::eq).filter(|papers| is_wanted(papers[0]));
            links.extend(joint.map(|papers| [author, papers[0], papers.len() as u32]));
        }
        links.sort_by_key(|&[.., papers]| Reverse(papers));
        links.truncate(count);
        links
    }

    /// Ascending, once for each joint paper that is not a crowd's.
    fn coauthors(&self, author: Key) -> Vec<Key> {
        let bylines = self.papers_of(author).iter().map(|&paper| &self.basis.dataset.bylines[paper as usize]);
        let teams = bylines.filter(|byline| byline.len() <= LONGEST_TEAM);
        let mut others: Vec<Key> = teams.flatten().copied().filter(|&other| other != author).collect();
        others.sort_unstable();
        others
    }

    pub(crate) fn compare(&self, first: u32, second: u32) -> Result<MapComparison> {
        let keys = [self.key_of(&MapSubject::Author(first))?, self.key_of(&MapSubject::Author(second))?];
        let [a, b] = keys.map(|key| self.vector(key));
        let cosine = MapMetric::Cosine.closeness(a, b);
        let is_nearer =
            |&other: &Key| other != keys[0] && MapMetric::Cosine.closeness(a, self.vector(other)) > cosine;
        let [papers_a, papers_b] = keys.map(|key| self.papers_of(key));
        let [team_a, team_b] = keys.map(|key| self.coauthors(key).into_iter().collect::<FxHashSet<_>>());

        let terms = self.workspace.terms();
        let [own_a, own_b] = [first, second].map(|author| {
            Vec::from_iter(self.corpus.papers_of(self.corpus.author_line(AuthorId(author)).id))
        });
        Ok(MapComparison {
            names: keys.map(|key| self.label(key).to_owned()),
            cosine,
            distance: (a - b).length(),
            rank: 1 + (0..self.basis.authors.len() as Key).filter(is_nearer).count(),
            shared_papers: papers_a.iter().filter(|paper| papers_b.binary_search(paper).is_ok()).count(),
            shared_coauthors: team_a.intersection(&team_b).count(),
            shared_terms: terms.shared([&own_a, &own_b], TERMS_COMPARED),
            own_terms: [
                terms.contrast(&own_a, &own_b, TERMS_COMPARED),
                terms.contrast(&own_b, &own_a, TERMS_COMPARED),
            ],
        })
    }

    /// Of those whom the model knows, ascending.
    pub(crate) fn author_keys(&self, authors: &[AuthorId]) -> Vec<Key> {
        self.known(&Vec::from_iter(authors.iter().filter_map(|&author| self.basis.author_row(author))))
    }

    /// The words among a group that best tell authors apart.
    pub(crate) fn group_words(&self, keys: &[Key]) -> Vec<WordScore> {
        let mut words = self.known(keys);
        words.retain(|&key| word_of(self.basis, key).is_some());
        WordScore::list(&self.basis.vocabulary, self.distinctive_words(&words, WORDS_LISTED))
    }

    /// Words that hold the query, whatever the accents: the word itself, then those that start with it.
    pub(crate) fn search_words(&self, query: &str, count: usize) -> Vec<String> {
        let (vocabulary, wanted) = (&self.basis.vocabulary, fold(query));
        let hit = |word: u32| {
            let folded = fold(vocabulary.word(word));
            let at = folded.find(&wanted).filter(|_| !wanted.is_empty())?;
            Some((word, f32::from(at == 0) + f32::from(folded == wanted)))
        };
        let hits = best((0..vocabulary.len() as u32).filter_map(hit), count);
        hits.into_iter().map(|(word, _)| vocabulary.word(word).to_owned()).collect()
    }

    /// Of keys that came from outside, those that exist, ascending.
    fn known(&self, keys: &[Key]) -> Vec<Key> {
        let mut known: Vec<Key> =
            keys.iter().copied().filter(|key| (*key as usize) < self.key_count()).collect();
        known.sort_unstable();
        known.dedup();
        known
    }

    fn key_count(&self) -> usize {
        self.basis.authors.len() + self.basis.vocabulary.len() + self.basis.papers.len()
    }

    fn key_of(&self, subject: &MapSubject) -> Result<Key> {
        match subject {
            MapSubject::Author(author) => self
                .basis
                .author_row(AuthorId(*author))
                .ok_or_else(|| error!(TooLittleData, "The models have seen no usable paper by this author.")),
            MapSubject::Word(word) => {
                let number = self.basis.vocabulary.number(word);
                let key = number.map(|number| self.basis.authors.len() as Key + number);
                key.ok_or_else(|| error!(NotFound, "The models do not know the word “{word}”."))
            }
        }
    }

    fn papers_of(&self, author: Key) -> &[u32] {
        &self.points.usage.papers_by_author[author as usize]
    }

    pub(super) fn vector(&self, key: Key) -> Vector {
        vector(self.basis, self.ranking, key)
    }
}
