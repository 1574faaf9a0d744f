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

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::Model;
use crate::corpus::{Corpus, Record, passages};
use crate::error::Result;
use crate::job::Progress;
use crate::models::matching::Indexing;
use crate::workspace::{StyleFitting, Workspace};

const INDEXING_STEP: Duration = Duration::from_millis(50);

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

/// Indexes the papers for a moment, so that no question has to. Gives the progress until all are done.
pub(crate) fn prepare_match(
    workspace: &Workspace,
    so_far: &mut Option<Indexing>,
) -> Result<Option<Progress>> {
    let models = workspace.models(Model::Match)?;
    Ok(models.matching()?.prepare(&models.basis.dataset, so_far, INDEXING_STEP))
}

/// The same for the style model.
pub(crate) fn prepare_style(
    workspace: &Workspace,
    so_far: &mut Option<StyleFitting>,
) -> Result<Option<Progress>> {
    workspace.prepare_style(so_far, INDEXING_STEP)
}

/// The texts of the corpus that have no authors, each whole again if it was cut into passages.
pub(crate) fn unsigned_texts(corpus: &Corpus) -> impl Iterator<Item = AskedText> {
    let whole = |parts: Vec<&Record>| passages::rejoin(&parts).unwrap_or_else(|| parts[0].clone()).into();
    corpus.unsigned_documents().into_iter().map(whole)
}
