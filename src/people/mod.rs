//! Who is who, as the user sees and corrects it.

pub(crate) mod details;
#[cfg(test)]
mod grouping_tests;
pub(crate) mod profile;
pub(crate) mod queue;
#[cfg(test)]
mod tests;
pub(crate) mod thesaurus;

use crate::corpus::{AuthorId, Corpus, PaperId};
use crate::error::{Result, ensure};
use crate::workspace::Action;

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
