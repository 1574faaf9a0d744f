//! Finding the submissions and reviewers that a file speaks of.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::Reviewing;
use super::names::NameIndex;
use crate::corpus::identity::name_key;

/// The rows and columns that a file's ids, addresses and names stand for.
#[derive(Default)]
pub(super) struct Directory {
    papers: FxHashMap<String, usize>,
    exact: FxHashMap<String, usize>,
    /// By the letters of a name or address.
    loose: FxHashMap<String, Vec<usize>>,
    names: NameIndex<usize>,
    member_ids: FxHashMap<String, usize>,
}

impl Directory {
    pub(super) fn new<'a>(papers: impl IntoIterator<Item = &'a String>, reviewers: &[String]) -> Self {
        let mut directory =
            Self { papers: papers.into_iter().cloned().zip(0..).collect(), ..Self::default() };
        reviewers.iter().enumerate().for_each(|(column, name)| directory.add_key(column, name));
        directory
    }

    fn add_key(&mut self, column: usize, key: &str) {
        self.exact.insert(key.to_owned(), column);
        let known = self.loose.entry(loose_key(key)).or_default();
        if !known.contains(&column) {
            known.push(column);
            self.names.insert(key, column);
        }
    }

    /// Whether the reviewers are numbered as in EasyChair.
    pub(super) fn has_member_numbers(&self) -> bool {
        self.member_ids.keys().any(|id| id.parse::<u64>().is_ok())
    }

    pub(super) fn paper(&self, id: &str) -> Option<usize> {
        self.papers.get(id).or_else(|| self.papers.get(id.strip_prefix('#')?)).copied()
    }

    pub(super) fn reviewer(&self, key: &str) -> Option<usize> {
        let exact = self.exact.get(key).or_else(|| self.member_ids.get(key));
        let loose = || self.loose.get(&loose_key(key)).filter(|columns| columns.len() == 1)?.first();
        exact.or_else(loose).copied()
    }

    /// The one reviewer whom any of the keys is sure to mean, or else all whom they may mean.
    pub(super) fn possible_reviewers(&self, keys: &[String]) -> Vec<usize> {
        let possible = |key: &String| {
            let mut columns = self.names.find(key);
            columns.extend(self.loose.get(&loose_key(key)).into_iter().flatten());
            columns
        };
        match keys.iter().find_map(|key| self.reviewer(key)) {
            Some(sure) => vec![sure],
            None => keys.iter().flat_map(possible).collect::<BTreeSet<_>>().into_iter().collect(),
        }
    }
}

impl Reviewing {
    pub(super) fn directory(&self) -> Directory {
        let mut directory =
            Directory::new(self.submissions.values().map(|record| &record.id), &self.labels());
        for (column, reviewer) in self.committee.values().enumerate() {
            for key in reviewer.keys().filter(|&key| key != reviewer.name) {
                match key == reviewer.details.member_id || key.parse::<u64>().is_ok() {
                    true => _ = directory.member_ids.insert(key.to_owned(), column),
                    false => directory.add_key(column, key),
                }
            }
        }
        directory
    }
}

/// Equal for "Apis, Ada" and "ada apis". The punctuation of an address or a number counts.
pub(super) fn loose_key(key: &str) -> String {
    if key.contains(|c: char| c == '@' || c.is_ascii_digit()) { key.to_lowercase() } else { name_key(key) }
}
