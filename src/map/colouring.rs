//! Sorts the points into the classes that colours stand for.

use rustc_hash::FxHashMap;

use super::columns::{commonest, number};
use super::options::ColourBy;
use super::points::word_of;
use super::{Key, Map};
use crate::Model;
use crate::corpus::{Basis, Record};
use crate::workspace::{Grain, Models};

/// More colours than this cannot be told apart.
const COLUMN_VALUES: usize = 12;
const TEAMS: usize = 24;
const BANDS: usize = 6;
/// The class of a point that fits none.
pub(super) const UNCLASSED: u8 = u8::MAX;

pub(super) struct Colouring {
    pub(super) of_point: Vec<u8>,
    pub(super) names: Vec<String>,
    /// Whether the classes are bands of a number, from low to high.
    pub(super) is_ordered: bool,
}

struct Classes {
    names: Vec<String>,
    /// For each of [`Map::classed`], a place among the names.
    classes: Vec<Option<usize>>,
    is_ordered: bool,
}

impl Map<'_> {
    pub(super) fn colouring(&self, passing: &[bool], region_names: &[String]) -> Colouring {
        let Classes { mut names, classes, is_ordered } = match &self.options.colour_by {
            ColourBy::Region => {
                let (of_point, names) = (self.regions().regions.clone(), region_names.to_vec());
                return Colouring { of_point, names, is_ordered: false };
            }
            ColourBy::Topic => self.by_topic(),
            ColourBy::Team => self.by_team(),
            ColourBy::Year => self.by_number(passing, |record| record.year.map(f64::from)),
            ColourBy::Column(column) if self.is_quantity(column) => {
                self.by_number(passing, |record| number(record.fields.get(column)?))
            }
            ColourBy::Column(column) => self.by_column(column, passing),
        };
        names.truncate(UNCLASSED.into());
        let byte = |class: &Option<usize>| {
            class.filter(|&class| class < names.len()).map_or(UNCLASSED, |class| class as u8)
        };
        let of_classed: Vec<u8> = classes.iter().map(byte).collect();
        let has_words = self.points.keys.last().is_some_and(|&key| word_of(self.basis, key).is_some());
        let of_word = if has_words { self.word_classes(&of_classed, names.len()) } else { Vec::new() };
        let class = |&key| {
            word_of(self.basis, key).map_or_else(
                || of_classed[(key - self.classed().start) as usize],
                |word| of_word[word as usize],
            )
        };
        Colouring { of_point: self.points.keys.iter().map(class).collect(), names, is_ordered }
    }

    /// The keys that have classes of their own: all papers, or else all authors, whom the words follow.
    fn classed(&self) -> std::ops::Range<Key> {
        let Basis { authors, vocabulary, papers, .. } = self.basis;
        let first_paper = (authors.len() + vocabulary.len()) as Key;
        if self.shows_papers() {
            first_paper..first_paper + papers.len() as Key
        } else {
            0..authors.len() as Key
        }
    }

    fn by_topic(&self) -> Classes {
        let Ok(Models { basis, topics: Some(topics), .. }) = self.workspace.models(Model::Topics) else {
            return Classes {
                names: Vec::new(),
                classes: vec![None; self.classed().len()],
                is_ordered: false,
            };
        };
        let classes = if self.shows_papers() {
            let leading = &topics.usage(&basis.dataset).leading;
            let class = |&paper| Some(leading[basis.paper_row(paper)? as usize]? as usize);
            self.basis.papers.iter().map(class).collect()
        } else {
            let leading = topics.leading_topics();
            let class = |&author| Some(leading[basis.author_row(author)? as usize] as usize);
            self.basis.authors.iter().map(class).collect()
        };
        Classes {
            names: topics.display_names(topics.described(basis, self.workspace.terms())),
            classes,
            is_ordered: false,
        }
    }

    /// Only the teams with most papers get a colour.
    fn by_team(&self) -> Classes {
        let teams = self.workspace.teams(Grain::default());
        let coloured = 0..teams.len().min(TEAMS);
        let classes = if self.shows_papers() {
            let owned = coloured
                .clone()
                .rev()
                .flat_map(|team| teams.papers[team].iter().map(move |paper| (paper, team)));
            let owners: FxHashMap<_, _> = owned.collect();
            self.basis.papers.iter().map(|paper| owners.get(paper).copied()).collect()
        } else {
            self.basis.authors.iter().map(|&author| Some(teams.of(author)? as usize)).collect()
        };
        let names = coloured.map(|team| teams.name(self.corpus, team as u32)).collect();
        Classes { names, classes, is_ordered: false }
    }

    /// Whether a column holds only numbers, and more different ones than could each have a colour.
    fn is_quantity(&self, column: &str) -> bool {
        let cells = || self.records().flat_map(|record| record.values(column));
        cells().all(|cell| number(cell).is_some())
            && commonest(cells(), COLUMN_VALUES + 1).len() > COLUMN_VALUES
    }

    /// By the median over an author's papers, in bands of about equally many authors.
    fn by_number(&self, passing: &[bool], of_paper: impl Fn(&Record) -> Option<f64>) -> Classes {
        let ascending = |mut numbers: Vec<f64>| {
            numbers.sort_unstable_by(f64::total_cmp);
            numbers
        };
        let median = |author| {
            let numbers = ascending(self.passing_records(author, passing).filter_map(&of_paper).collect());
            numbers.get(numbers.len() / 2).copied()
        };
        let medians: Vec<_> = self.classed().map(median).collect();
        let sorted = ascending(medians.iter().flatten().copied().collect());
        let mut starts: Vec<f64> =
            sorted.iter().copied().step_by(sorted.len().div_ceil(BANDS).max(1)).collect();
        starts.dedup();
        let band = |value: f64| starts.partition_point(|&start| start <= value) - 1;
        let name = |members: &[f64]| match (members[0], members[members.len() - 1]) {
            (low, high) if low < high => format!("{low}–{high}"),
            (only, _) => only.to_string(),
        };
        Classes {
            names: sorted.chunk_by(|&a, &b| band(a) == band(b)).map(name).collect(),
            classes: medians.iter().map(|median| median.map(band)).collect(),
            is_ordered: true,
        }
    }

    /// By the value that most of an author's papers have.
    fn by_column(&self, column: &str, passing: &[bool]) -> Classes {
        let usual_value = |author| {
            commonest(self.passing_records(author, passing).flat_map(|record| record.values(column)), 1).pop()
        };
        let usual: Vec<Option<&str>> = self.classed().map(usual_value).collect();
        let mut names = commonest(usual.iter().flatten().copied(), COLUMN_VALUES);
        // Ordered by size, classes would swap colours when a filter changes which is largest.
        names.sort_unstable();
        let class = |value: &Option<&str>| names.iter().position(|&name| Some(name) == *value);
        Classes {
            names: names.iter().map(|&name| name.to_owned()).collect(),
            classes: usual.iter().map(class).collect(),
            is_ordered: false,
        }
    }

    /// A word goes with the class of authors that it marks most.
    fn word_classes(&self, of_author: &[u8], class_count: usize) -> Vec<u8> {
        let mut best = vec![(UNCLASSED, 0.0); self.basis.vocabulary.len()];
        for class in 0..class_count as u8 {
            let members: Vec<_> =
                self.classed().filter(|&author| of_author[author as usize] == class).collect();
            // Unweighted, a class of a few authors would claim every word that it happens to use.
            let weight = (members.len() as f32).sqrt();
            for (best, score) in
                best.iter_mut().zip(self.points.usage.distinctiveness(&self.basis.dataset, &members))
            {
                if score * weight > best.1 {
                    *best = (class, score * weight);
                }
            }
        }
        best.into_iter().map(|(class, _)| class).collect()
    }
}
