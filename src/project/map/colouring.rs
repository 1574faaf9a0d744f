//! Sorts the points into the classes that colours stand for.

use super::Map;
use super::columns::{commonest, values};
use super::options::ColourBy;
use super::points::word_of;

/// More colours than this cannot be told apart.
const COLUMN_VALUES: usize = 12;
const PERIODS: usize = 6;
/// The class of a point that fits none.
pub(super) const UNCLASSED: u8 = u8::MAX;

pub(super) struct Colouring {
    pub(super) of_point: Vec<u8>,
    pub(super) names: Vec<String>,
}

/// The names of the classes, and each author row's place among them.
type AuthorClasses = (Vec<String>, Vec<Option<usize>>);

impl Map<'_> {
    pub(super) fn colouring(&self, passing: &[bool]) -> Colouring {
        let (mut names, classes) = match &self.options.colour_by {
            ColourBy::Region => {
                let regions = self.atlas().regions.clone();
                return Colouring { of_point: regions.of_point, names: regions.names };
            }
            ColourBy::Topic => self.by_topic(),
            ColourBy::Year => self.by_year(passing),
            ColourBy::Column(column) => self.by_column(column, passing),
        };
        names.truncate(UNCLASSED.into());
        let byte = |class: &Option<usize>| {
            class.filter(|&class| class < names.len()).map_or(UNCLASSED, |class| class as u8)
        };
        let of_author: Vec<u8> = classes.iter().map(byte).collect();
        let has_words = self.points.author_count < self.points.keys.len();
        let of_word = if has_words { self.word_classes(&of_author, names.len()) } else { Vec::new() };
        let class = |&key| {
            word_of(self.basis, key).map_or_else(|| of_author[key as usize], |word| of_word[word as usize])
        };
        Colouring { of_point: self.points.keys.iter().map(class).collect(), names }
    }

    fn author_rows(&self) -> std::ops::Range<u32> {
        0..self.basis.authors.len() as u32
    }

    fn by_topic(&self) -> AuthorClasses {
        let Ok(topics) = self.models.topics() else {
            return (Vec::new(), vec![None; self.basis.authors.len()]);
        };
        let classes = topics.leading_topics().into_iter().map(|topic| Some(topic as usize));
        (topics.display_names(&self.basis.vocabulary), classes.collect())
    }

    /// By the middle year of an author's papers, in periods of about equally many authors.
    fn by_year(&self, passing: &[bool]) -> AuthorClasses {
        let middle_year = |author| {
            let mut years: Vec<i32> =
                self.passing_records(author, passing).filter_map(|record| record.year).collect();
            years.sort_unstable();
            years.get(years.len() / 2).copied()
        };
        let years: Vec<_> = self.author_rows().map(middle_year).collect();
        let mut sorted: Vec<i32> = years.iter().flatten().copied().collect();
        sorted.sort_unstable();
        let mut starts: Vec<i32> =
            sorted.iter().copied().step_by(sorted.len().div_ceil(PERIODS).max(1)).collect();
        starts.dedup();
        let ends = starts.iter().skip(1).map(|next| next - 1).chain(sorted.last().copied());
        let name = |(&start, end)| if start == end { format!("{start}") } else { format!("{start}–{end}") };
        let period = |year: &Option<i32>| year.map(|year| starts.partition_point(|&start| start <= year) - 1);
        (starts.iter().zip(ends).map(name).collect(), years.iter().map(period).collect())
    }

    /// By the value that most of an author's papers have.
    fn by_column(&self, column: &str, passing: &[bool]) -> AuthorClasses {
        let usual_value = |author| {
            commonest(self.passing_records(author, passing).flat_map(|record| values(record, column)), 1)
                .pop()
        };
        let usual: Vec<Option<&str>> = self.author_rows().map(usual_value).collect();
        let names = commonest(usual.iter().flatten().copied(), COLUMN_VALUES);
        let class = |value: &Option<&str>| names.iter().position(|&name| Some(name) == *value);
        (names.iter().map(|&name| name.to_owned()).collect(), usual.iter().map(class).collect())
    }

    /// A word goes with the class of authors that it marks most.
    fn word_classes(&self, of_author: &[u8], class_count: usize) -> Vec<u8> {
        let mut best = vec![(UNCLASSED, 0.0); self.basis.vocabulary.len()];
        for class in 0..class_count as u8 {
            let members: Vec<_> =
                self.author_rows().filter(|&author| of_author[author as usize] == class).collect();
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
