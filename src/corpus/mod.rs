//! Papers and their authors, and how they become the numbers that models read.

mod basis;
mod dataset;
pub(crate) mod duplicates;
pub(crate) mod identity;
mod lexicon;
mod listing;
mod ragged;
mod record;
pub(crate) mod split;
pub(crate) mod stop_words;
pub(crate) mod tokens;
mod vocabulary;

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub(crate) use self::basis::Basis;
pub(crate) use self::dataset::{AuthorScorer, Dataset, Text};
pub(crate) use self::lexicon::Lexicon;
pub use self::listing::WordScore;
pub(crate) use self::listing::{AuthorLine, PaperLine};
pub(crate) use self::ragged::Ragged;
pub use self::record::{Name, Record};
pub(crate) use self::vocabulary::Vocabulary;
pub use self::vocabulary::WordSettings;
use crate::stored::stored;

/// A paper's place among the records, which only ever grow. Never a model's row.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Tsify)]
pub(crate) struct PaperId(pub(crate) u32);

/// A person, for as long as the project lives. Never a model's row.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Tsify)]
pub(crate) struct AuthorId(pub(crate) u32);

/// The records as they were read, and who their names stand for.
#[derive(Default, Clone)]
pub(crate) struct Corpus {
    records: Vec<Record>,
    authorship: identity::Authorship,
    lexicon: OnceLock<Lexicon>,
}
stored!(Corpus { "records": records, "authorship": authorship, ..lexicon });

impl Corpus {
    /// Adds records, merging those that are already here.
    pub(crate) fn add(&mut self, records: Vec<Record>) -> duplicates::Added {
        let added = duplicates::merge_into(&mut self.records, records);
        self.authorship.update(&self.records);
        self.lexicon.take();
        added
    }

    /// Keeps everything of each record but its abstract or full text.
    pub(crate) fn forget_texts(&mut self) {
        self.records.iter_mut().for_each(|record| record.text = String::new());
        self.lexicon.take();
    }

    pub(crate) fn records(&self) -> &[Record] {
        &self.records
    }

    pub(crate) fn record(&self, paper: PaperId) -> &Record {
        &self.records[paper.0 as usize]
    }

    pub(crate) fn papers(&self) -> impl ExactSizeIterator<Item = PaperId> + use<> {
        (0..self.records.len() as u32).map(PaperId)
    }

    /// The texts that have no authors, each as its passages.
    pub(crate) fn unsigned_documents(&self) -> Vec<Vec<&Record>> {
        let unsigned = self.papers().filter(|&paper| self.byline(paper).is_empty());
        let records: Vec<_> = unsigned.map(|paper| self.record(paper)).collect();
        records.chunk_by(|a, b| a.document.is_some() && a.document == b.document).map(Vec::from).collect()
    }

    /// Every paper's words, tokenised once for all vocabularies.
    pub(crate) fn lexicon(&self) -> &Lexicon {
        self.lexicon.get_or_init(|| Lexicon::new(&self.records))
    }
}

impl FromIterator<Record> for Corpus {
    fn from_iter<I: IntoIterator<Item = Record>>(records: I) -> Self {
        let mut corpus = Self::default();
        corpus.add(records.into_iter().collect());
        corpus
    }
}
