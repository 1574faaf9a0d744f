//! Merging and splitting names.

pub(crate) mod profile;
pub(crate) mod suggestions;
#[cfg(test)]
mod tests;
pub(crate) mod thesaurus;
pub(crate) mod variants;

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use tsify::Tsify;

pub(crate) use self::suggestions::Suggestions;
use crate::corpus::{AuthorId, Corpus};

#[derive(Serialize, Tsify)]
pub(crate) struct NameEdit {
    number: u32,
    description: String,
}

/// How the sources wrote one person.
#[derive(Serialize, Tsify)]
pub(crate) struct NameForms {
    /// Each with its number of papers.
    spellings: Vec<(String, usize)>,
    ids: Vec<String>,
}

/// The edits in force, the latest first.
pub(crate) fn name_edits(corpus: &Corpus) -> impl Iterator<Item = NameEdit> {
    let edits = corpus.name_edits().iter().rev();
    edits.map(|edit| NameEdit { number: edit.number, description: corpus.describe_edit(edit) })
}

pub(crate) fn name_forms(corpus: &Corpus, author: AuthorId) -> NameForms {
    let (mut spellings, mut ids) = (BTreeMap::new(), BTreeSet::new());
    let signatures = corpus.papers_of(author).flat_map(|paper| corpus.signed_by(paper));
    for (name, _) in signatures.filter(|&(_, person)| person == author) {
        *spellings.entry(name.written.clone()).or_default() += 1;
        ids.extend(name.ids.iter().cloned());
    }
    NameForms { spellings: spellings.into_iter().collect(), ids: ids.into_iter().collect() }
}
