//! The years and imported columns of the papers behind the points.

use std::cmp::{Ordering, Reverse};
use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use serde::Serialize;
use tsify::Tsify;

use super::points::{paper_of, word_of};
use super::{Key, Map};
use crate::corpus::Record;

/// What the map can be filtered and coloured by.
#[derive(Serialize, Tsify)]
pub(crate) struct MapColumns {
    names: Vec<String>,
    /// The first and the last.
    years: Option<[i32; 2]>,
    /// The commonest values of the filter's column.
    values: Vec<String>,
}

const VALUES_OFFERED: usize = 300;

impl Map<'_> {
    pub(crate) fn columns(&self) -> MapColumns {
        let mut names = BTreeSet::new();
        self.records().for_each(|record| names.extend(record.fields.keys()));
        let years = || self.records().filter_map(|record| record.year);
        let column = self.options.filter.column.as_deref().unwrap_or_default();
        let values = commonest(self.records().flat_map(|record| record.values(column)), VALUES_OFFERED);
        MapColumns {
            names: names.into_iter().cloned().collect(),
            years: years().min().zip(years().max()).map(Into::into),
            values: values.into_iter().map(str::to_owned).collect(),
        }
    }

    /// One for each paper row.
    pub(super) fn records(&self) -> impl Iterator<Item = &Record> {
        self.basis.papers.iter().map(|&paper| self.corpus.record(paper))
    }

    /// For each paper row, whether it passes the filter.
    pub(super) fn passing_papers(&self) -> Vec<bool> {
        let filter = &self.options.filter;
        let wanted = filter.value.trim();
        let column = filter.column.as_deref().filter(|_| !wanted.is_empty());
        let has_value = |record: &Record, column: &str| record.values(column).any(|value| value == wanted);
        let is_whole_value =
            column.is_some_and(|column| self.records().any(|record| has_value(record, column)));
        let (part, bound) = (wanted.to_lowercase(), Bound::parse(wanted));
        let matches = |record: &Record, column: &str| {
            if is_whole_value {
                return has_value(record, column);
            }
            record.fields.get(column).is_some_and(|field| match &bound {
                Some(bound) => number(field).is_some_and(|value| bound.admits(value)),
                None => field.to_lowercase().contains(&part),
            })
        };
        let passes = |record: &Record| {
            filter.from_year.is_none_or(|from| record.year.is_some_and(|year| year >= from))
                && filter.to_year.is_none_or(|to| record.year.is_some_and(|year| year <= to))
                && column.is_none_or(|column| matches(record, column))
        };
        self.basis
            .papers
            .iter()
            .map(|&paper| self.corpus.has(paper) && passes(self.corpus.record(paper)))
            .collect()
    }

    /// For each point, how many of the passing papers it is in.
    pub(super) fn paper_counts(&self, passing: &[bool]) -> Vec<u32> {
        let mut word_counts = self.basis.vocabulary.paper_counts().to_vec();
        if self.points.author_count < self.points.keys.len() {
            let mut last_seen = vec![usize::MAX; word_counts.len()];
            for (paper, words) in self.basis.dataset.words.rows().enumerate().filter(|row| !passing[row.0]) {
                for word in words.iter().map(|&word| word as usize) {
                    let is_new = std::mem::replace(&mut last_seen[word], paper) != paper;
                    word_counts[word] = word_counts[word].saturating_sub(is_new.into());
                }
            }
        }
        let count = |&key| match word_of(self.basis, key) {
            Some(word) => word_counts[word as usize],
            None => self.passing_records(key, passing).count() as u32,
        };
        self.points.keys.iter().map(count).collect()
    }

    /// Those of an author, or the one of a paper.
    pub(super) fn passing_records(&self, key: Key, passing: &[bool]) -> impl Iterator<Item = &Record> {
        let own = paper_of(self.basis, key);
        let is_author = own.is_none() && !self.basis.is_superseded(self.corpus, key);
        let written = if is_author { &self.points.usage.papers_by_author[key as usize] } else { &[][..] };
        let papers = written.iter().map(|&paper| paper as usize).chain(own);
        papers.filter(|&paper| passing[paper]).map(|paper| self.corpus.record(self.basis.papers[paper]))
    }
}

/// A filter such as `> 10` or `<= 0.5`.
struct Bound {
    limit: f64,
    side: Ordering,
    is_inclusive: bool,
}

impl Bound {
    fn parse(text: &str) -> Option<Self> {
        let signs = [('>', Ordering::Greater), ('<', Ordering::Less)];
        let (rest, side) =
            signs.into_iter().find_map(|(sign, side)| Some((text.strip_prefix(sign)?, side)))?;
        let after_equals = rest.strip_prefix('=');
        Some(Self {
            limit: number(after_equals.unwrap_or(rest))?,
            side,
            is_inclusive: after_equals.is_some(),
        })
    }

    fn admits(&self, value: f64) -> bool {
        value
            .partial_cmp(&self.limit)
            .is_some_and(|side| side == self.side || side.is_eq() && self.is_inclusive)
    }
}

pub(super) fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|value: &f64| value.is_finite())
}

pub(super) fn commonest<'a>(values: impl Iterator<Item = &'a str>, count: usize) -> Vec<&'a str> {
    let mut uses: FxHashMap<&str, u32> = FxHashMap::default();
    values.for_each(|value| *uses.entry(value).or_default() += 1);
    let mut ranked: Vec<_> = uses.into_iter().map(|(value, uses)| (Reverse(uses), value)).collect();
    ranked.sort_unstable();
    ranked.into_iter().take(count).map(|(_, value)| value).collect()
}
