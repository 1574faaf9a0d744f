//! An analyst's first questions: who writes, in which teams, on what, and what is changing.

pub(crate) mod fields;
pub(crate) mod leaders;
pub(crate) mod person;
pub(crate) mod selection;
pub(crate) mod similar;
pub(crate) mod teams;
#[cfg(test)]
mod tests;
pub(crate) mod timeline;
pub(crate) mod trends;

use std::cmp::Reverse;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::corpus::{Corpus, PaperId};
use crate::terms::Terms;
use crate::workspace::Workspace;

/// Everything that the overview is worked out from. A text that was cut into passages counts as one paper.
pub(crate) struct Overview<'a> {
    workspace: &'a Workspace,
    corpus: &'a Corpus,
    works: Vec<PaperId>,
    /// For each paper id, the paper among `works` that stands for it.
    work_of: Vec<PaperId>,
}

impl<'a> Overview<'a> {
    pub(crate) fn of(workspace: &'a Workspace) -> Self {
        let corpus = workspace.corpus();
        let id_count = corpus.papers().max().map_or(0, |last| last.0 + 1);
        let mut work_of: Vec<PaperId> = (0..id_count).map(PaperId).collect();
        let mut firsts = FxHashMap::default();
        for paper in corpus.papers() {
            if let Some(document) = &corpus.record(paper).document {
                work_of[paper.0 as usize] = *firsts.entry(document).or_insert(paper);
            }
        }
        Self { workspace, corpus, works: corpus.works().collect(), work_of }
    }

    fn terms(&self) -> &'a Terms {
        self.workspace.terms()
    }

    /// Ascending.
    fn works_among(&self, papers: impl IntoIterator<Item = PaperId>) -> Vec<PaperId> {
        let mut works: Vec<_> = papers.into_iter().map(|paper| self.work_of[paper.0 as usize]).collect();
        works.sort_unstable();
        works.dedup();
        works
    }

    fn year(&self, paper: PaperId) -> Option<i32> {
        self.corpus.record(paper).year
    }

    /// The first year and the last.
    fn span(&self, papers: &[PaperId]) -> Option<[i32; 2]> {
        let years = || papers.iter().filter_map(|&paper| self.year(paper));
        years().min().zip(years().max()).map(Into::into)
    }

    fn term_names(&self, papers: &[PaperId], count: usize) -> Vec<String> {
        self.terms().distinctive(papers, count).into_iter().map(|found| found.term).collect()
    }
}

/// Each distinct item with its count, the commonest first.
fn tally<T: Ord + Hash + Clone>(items: impl IntoIterator<Item = T>) -> Vec<(T, usize)> {
    let mut counts = FxHashMap::default();
    items.into_iter().for_each(|item| *counts.entry(item).or_insert(0) += 1);
    let mut ranked = Vec::from_iter(counts);
    ranked.sort_unstable_by(|a, b| (Reverse(a.1), &a.0).cmp(&(Reverse(b.1), &b.0)));
    ranked
}
