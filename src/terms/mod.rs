//! The corpus's own words and phrases, as its authors write them. Get them with `workspace.terms()`.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::corpus::{PaperId, Record};

/// A term, until the texts or the word settings change. Store a term's name, never this.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct TermId(pub(crate) u32);

/// A term that describes some papers.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[non_exhaustive]
pub struct TermScore {
    /// As authors write it. [`Terms::find`] knows it by this name.
    pub term: String,
    /// How many of the described papers hold it.
    pub papers: usize,
    /// How far it sets them apart.
    pub score: f32,
}

pub(crate) struct Terms;

impl Terms {
    /// The ids are `0..len`.
    pub(crate) fn len(&self) -> usize {
        todo!()
    }

    pub(crate) fn name(&self, term: TermId) -> &str {
        todo!()
    }

    pub(crate) fn is_phrase(&self, term: TermId) -> bool {
        todo!()
    }

    /// Whether a term names a subject. Stock words of the genre ("propose", "results show") do not.
    pub(crate) fn is_subject(&self, term: TermId) -> bool {
        todo!()
    }

    /// The term that a name stands for, whatever its capitals, hyphens and number, or by its acronym.
    pub(crate) fn find(&self, name: &str) -> Option<TermId> {
        todo!()
    }

    /// A paper's distinct terms, ascending, those inside longer ones included. Also where its text was left out.
    pub(crate) fn of_paper(&self, paper: PaperId) -> &[TermId] {
        todo!()
    }

    /// The same for a text from outside, such as a submission.
    pub(crate) fn of_record(&self, record: &Record) -> Vec<TermId> {
        todo!()
    }

    /// Ascending.
    pub(crate) fn papers_with(&self, term: TermId) -> &[PaperId] {
        todo!()
    }

    /// The subjects that set some papers apart from the corpus, best first. None repeats another.
    pub(crate) fn distinctive(&self, papers: &[PaperId], count: usize) -> Vec<TermScore> {
        todo!()
    }

    /// The same against other papers, for a comparison of two people or two periods.
    pub(crate) fn contrast(&self, papers: &[PaperId], others: &[PaperId], count: usize) -> Vec<TermScore> {
        todo!()
    }

    /// The most telling of `wanted` that the papers hold: the evidence for a pairing of a text and a person.
    pub(crate) fn in_common(&self, wanted: &[TermId], papers: &[PaperId], count: usize) -> Vec<TermScore> {
        todo!()
    }

    /// A short name for each group of papers, such as regions or teams. No two are the same.
    pub(crate) fn name_groups(&self, groups: &[Vec<PaperId>]) -> Vec<String> {
        todo!()
    }

    /// The best of any scored subjects, without those that repeat a better one ("neural network" after
    /// "graph neural network" in the same papers). For trends.
    pub(crate) fn without_repeats(&self, scored: Vec<(TermId, f32)>, count: usize) -> Vec<(TermId, f32)> {
        todo!()
    }
}
