//! Finding the submissions and reviewers that a file speaks of.

use rustc_hash::FxHashMap;

use super::Reviewing;
use super::reviewer::Reviewer;
use crate::corpus::identity::name_key;

/// The rows and columns that a file's ids, addresses and names stand for.
#[derive(Default)]
pub(super) struct Directory {
    papers: FxHashMap<String, usize>,
    exact: FxHashMap<String, usize>,
    /// By the letters of a name or address. `None` where several people have them.
    loose: FxHashMap<String, Option<usize>>,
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
        let known = self.loose.entry(loose_key(key)).or_insert(Some(column));
        *known = known.filter(|&other| other == column);
    }

    pub(super) fn is_member_id(&self, key: &str) -> bool {
        self.member_ids.contains_key(key)
    }

    pub(super) fn paper(&self, id: &str) -> Option<usize> {
        self.papers.get(id).or_else(|| self.papers.get(id.strip_prefix('#')?)).copied()
    }

    pub(super) fn reviewer(&self, key: &str) -> Option<usize> {
        let exact = self.exact.get(key).or_else(|| self.member_ids.get(key));
        exact.copied().or_else(|| *self.loose.get(&loose_key(key))?)
    }
}

impl Reviewing {
    pub(super) fn directory(&self) -> Directory {
        let mut directory =
            Directory::new(self.submissions.values().map(|record| &record.id), &self.labels());
        for (column, Reviewer { details, .. }) in self.committee.values().enumerate() {
            if !details.email.is_empty() {
                directory.add_key(column, &details.email);
            }
            if !details.member_id.is_empty() {
                directory.member_ids.insert(details.member_id.clone(), column);
            }
        }
        directory
    }
}

fn loose_key(key: &str) -> String {
    if key.contains('@') { key.to_lowercase() } else { name_key(key) }
}
