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
use crate::corpus::{AuthorId, Corpus, PaperId};
use crate::error::{Result, ensure};
use crate::workspace::Action;

/// How the sources wrote one person.
#[derive(Serialize, Tsify)]
pub(crate) struct NameForms {
    /// Each with its number of papers.
    spellings: Vec<(String, usize)>,
    ids: Vec<String>,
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

pub(crate) fn merge(corpus: &Corpus, from: AuthorId, into: AuthorId) -> Result<Action> {
    ensure!(from != into, InvalidArgument, "Choose two different names to merge.");
    let description = format!("Merged “{}” into “{}”.", corpus.author_name(from), corpus.author_name(into));
    Ok(Action::new(description).names([corpus.merge(from, corpus.target(into))]))
}

pub(crate) fn split(corpus: &Corpus, author: AuthorId, papers: &[PaperId]) -> Result<Action> {
    corpus.split(author, papers).map(|(description, change)| Action::new(description).names([change]))
}

pub(crate) fn keep_apart(corpus: &Corpus, pair: [AuthorId; 2]) -> Action {
    let [one, other] = pair.map(|author| corpus.author_name(author));
    Action::new(format!("Marked “{one}” and “{other}” as two people.")).names(corpus.apart(pair))
}
