//! The records that were merged into other papers.

use serde::Serialize;
use tsify::Tsify;

use crate::corpus::{Corpus, PaperEdit, PaperId, Record};
use crate::error::{Result, error};
use crate::workspace::Action;

/// The first merges, and how many there are.
#[derive(Serialize, Tsify)]
pub(crate) struct DuplicateList {
    rows: Vec<Duplicate>,
    total: usize,
}

#[derive(Serialize, Tsify)]
pub(crate) struct Duplicate {
    id: PaperId,
    record: Citation,
    kept: Citation,
}

#[derive(Serialize, Tsify)]
pub(crate) struct Citation {
    title: String,
    authors: String,
    year: Option<i32>,
    doi: Option<String>,
}

/// Those whose titles differ come first, as they are the likeliest to be wrong.
pub(crate) fn list(corpus: &Corpus, count: usize) -> DuplicateList {
    let mut merges: Vec<_> = merges(corpus).collect();
    merges.sort_by_key(|&(_, record, kept)| record.title.eq_ignore_ascii_case(&corpus.record(kept).title));
    let row = |&(id, record, kept): &(PaperId, &Record, PaperId)| Duplicate {
        id,
        record: record.into(),
        kept: corpus.record(kept).into(),
    };
    DuplicateList { rows: merges.iter().take(count).map(row).collect(), total: merges.len() }
}

pub(crate) fn separate(corpus: &Corpus, duplicate: u32) -> Result<Action> {
    let (id, record, _) = merges(corpus)
        .find(|(id, ..)| id.0 == duplicate)
        .ok_or_else(|| error!(NotFound, "This record is no longer merged with another."))?;
    Ok(Action::new(format!("Kept “{}” as a paper of its own.", record.label()))
        .papers([PaperEdit::Separate(id)]))
}

fn merges(corpus: &Corpus) -> impl Iterator<Item = (PaperId, &Record, PaperId)> {
    corpus
        .sources()
        .values()
        .flat_map(|source| &source.merged)
        .map(|(id, record, kept)| (*id, &**record, *kept))
}

impl From<&Record> for Citation {
    fn from(record: &Record) -> Self {
        let names: Vec<_> = record.authors.iter().map(|name| name.written.as_str()).collect();
        Self {
            title: record.label().to_owned(),
            authors: names.join("; "),
            year: record.year,
            doi: record.doi.clone(),
        }
    }
}
