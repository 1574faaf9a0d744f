//! Questions about texts and authors.

pub(crate) mod authorship;
pub(crate) mod interests;
pub(crate) mod new_papers;
pub(crate) mod phrase;
mod reasons;
#[cfg(test)]
mod reference_tests;
pub(crate) mod style_map;
#[cfg(test)]
mod tests;
mod tree;
#[cfg(test)]
mod verdict_tests;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::corpus::{Corpus, Record, passages};

/// A text that the page asks about: pasted, or from a file.
#[derive(Debug, Clone, Default, Serialize, Deserialize, Tsify)]
pub(crate) struct AskedText {
    id: String,
    title: String,
    text: String,
    year: Option<i32>,
}

impl From<Record> for AskedText {
    fn from(Record { id, title, text, year, .. }: Record) -> Self {
        Self { id, title, text, year }
    }
}

impl From<AskedText> for Record {
    fn from(AskedText { id, title, text, year }: AskedText) -> Self {
        Self { id, title, text, year, ..Self::default() }
    }
}

/// The texts of the corpus that have no authors, each whole again if it was cut into passages.
pub(crate) fn unsigned_texts(corpus: &Corpus) -> impl Iterator<Item = AskedText> {
    let whole = |parts: Vec<&Record>| passages::rejoin(&parts).unwrap_or_else(|| parts[0].clone()).into();
    corpus.unsigned_documents().into_iter().map(whole)
}
