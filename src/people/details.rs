//! What tells a person from their namesakes.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use tsify::Tsify;

use crate::corpus::{AuthorId, AuthorLine, Corpus, PaperId};
use crate::workspace::Workspace;

const AFFILIATIONS_SHOWN: usize = 2;
const NAMESAKES_SHOWN: usize = 12;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct PersonDetails {
    /// As the sources wrote them, each with its number of papers, the commonest first.
    pub(super) spellings: Vec<(String, usize)>,
    ids: Vec<String>,
    /// Those with most papers, and how many there are in all.
    pub(super) namesakes: Vec<AuthorLine>,
    namesake_count: usize,
    pub(super) may_be_several: bool,
}

/// One name of one byline, and who it is.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Signer<'a> {
    /// The record's id.
    pub paper: &'a str,
    /// The place in the byline, from 1.
    pub position: usize,
    /// A label that nobody else in the project has.
    pub person: &'a str,
}

pub(crate) fn signers(corpus: &Corpus) -> impl Iterator<Item = Signer<'_>> {
    corpus.papers().flat_map(move |paper| {
        let id = &corpus.record(paper).id;
        let people = (1..).zip(corpus.signers(paper));
        people.filter_map(move |(position, &person)| {
            Some(Signer { paper: id, position, person: corpus.author_name(person?) })
        })
    })
}

pub(crate) fn person_details(workspace: &Workspace, author: AuthorId) -> PersonDetails {
    let corpus = workspace.corpus();
    let papers: Vec<_> = corpus.papers_of(author).collect();
    let signatures = papers.iter().flat_map(|&paper| corpus.signed_by(paper));
    let names: Vec<_> = signatures.filter(|&(_, person)| person == author).map(|(name, _)| name).collect();
    let ids: BTreeSet<_> = names.iter().flat_map(|name| &name.ids).cloned().collect();
    let mut namesakes: Vec<_> = corpus.namesakes(author).map(|other| corpus.author_line(other)).collect();
    namesakes.sort_by_key(|other| Reverse(other.papers));
    PersonDetails {
        spellings: by_count(names.iter().map(|name| name.written.as_str())),
        ids: ids.into_iter().collect(),
        namesake_count: namesakes.len(),
        namesakes: namesakes.into_iter().take(NAMESAKES_SHOWN).collect(),
        may_be_several: workspace.may_be_several(author),
    }
}

pub(super) fn years(corpus: &Corpus, papers: &[PaperId]) -> Option<(i32, i32)> {
    let years = || papers.iter().filter_map(|&paper| corpus.record(paper).year);
    years().min().zip(years().max())
}

/// A record lists the affiliations of all its authors together, so these are the ones that recur most.
pub(super) fn affiliations(corpus: &Corpus, papers: &[PaperId]) -> Vec<String> {
    let counted = by_count(papers.iter().flat_map(|&paper| corpus.record(paper).values("affiliations")));
    let most = counted.first().map_or(0, |&(_, count)| count);
    let commonest = counted.into_iter().take_while(|&(_, count)| count == most);
    commonest.take(AFFILIATIONS_SHOWN).map(|(affiliation, _)| affiliation).collect()
}

fn by_count<'a>(values: impl Iterator<Item = &'a str>) -> Vec<(String, usize)> {
    let mut counts = BTreeMap::<_, usize>::new();
    values.for_each(|value| *counts.entry(value).or_default() += 1);
    let mut counts: Vec<_> = counts.into_iter().map(|(value, count)| (value.to_owned(), count)).collect();
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts
}
