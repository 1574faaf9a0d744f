//! The user's own validation and test files, and keeping their papers out of training.

use rustc_hash::FxHashSet;

use crate::corpus::identity::fold;
use crate::corpus::{Corpus, PaperId, Record};

/// A shorter title, such as "Editorial", does not identify a paper.
const SHORTEST_TELLING_TITLE: usize = 25;

#[derive(Default)]
pub(crate) struct HeldOutFiles {
    pub(crate) valid: Vec<Record>,
    pub(crate) test: Vec<Record>,
}

impl HeldOutFiles {
    /// Those of the papers that give away none of the files' own.
    pub(super) fn unrelated(&self, corpus: &Corpus, papers: impl Iterator<Item = PaperId>) -> Vec<PaperId> {
        let held_out: FxHashSet<_> = self.valid.iter().chain(&self.test).flat_map(marks).collect();
        papers.filter(|&paper| !marks(corpus.record(paper)).any(|mark| held_out.contains(&mark))).collect()
    }
}

/// Anything that gives a held-out paper away if a training paper has it too.
#[derive(PartialEq, Eq, Hash)]
enum Mark<'a> {
    Text(&'a str),
    Title(String),
    Doi(&'a str),
    Document(&'a str),
}

fn marks(record: &Record) -> impl Iterator<Item = Mark<'_>> {
    let text = Some(record.text.trim()).filter(|text| !text.is_empty());
    let title =
        Some(fold(&record.title)).filter(|title| title.len() >= SHORTEST_TELLING_TITLE || text.is_none());
    let (doi, document) = (record.doi.as_deref(), record.document.as_deref());
    [text.map(Mark::Text), title.map(Mark::Title), doi.map(Mark::Doi), document.map(Mark::Document)]
        .into_iter()
        .flatten()
}
