//! Tables that have a row for each author of a paper.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::corpus::Record;
use crate::corpus::identity::may_be_one_person;

/// Without a text, an id or a DOI, a shorter title may be that of many papers: "Editorial", "Book reviews".
const TELLING_TITLE_WORDS: usize = 3;
const LONGEST_BYLINE: usize = 10_000;

/// The papers so far that were given with one author.
#[derive(Default)]
pub(super) struct AuthorRows {
    places: FxHashMap<u64, usize>,
    last: Option<usize>,
}

impl AuthorRows {
    /// The place of the paper to which a row only adds an author. Otherwise the row is to follow `papers`.
    pub(super) fn paper_of(&mut self, row: &Record, papers: &[Record]) -> Option<usize> {
        let next_place = papers.len();
        let Record { id, title, text, year, doi, authors, document, .. } = row;
        let last = self.last.take().filter(|&last| last < next_place);
        if authors.len() != 1 || document.is_some() {
            return None;
        }
        // Cells that are merged downwards are blank below their first row.
        if title.is_empty() && text.is_empty() && id.is_empty() {
            self.last = last;
            return last;
        }
        let is_told_apart = !text.is_empty()
            || !id.is_empty()
            || doi.is_some()
            || title.split(' ').count() >= TELLING_TITLE_WORDS;
        let key = FxBuildHasher.hash_one((doi.as_ref().unwrap_or(id), title, text, year));
        // Without a title, equal texts may be two people's answers.
        let is_known = is_told_apart && (!title.is_empty() || !id.is_empty());
        let place = if is_known { *self.places.entry(key).or_insert(next_place) } else { next_place };
        self.last = Some(place);
        // The same author again is a duplicate, which the corpus merges and lists.
        let is_repeat = |paper: &Record| {
            matches!(&paper.authors[..], [only] if may_be_one_person(only, &authors[0]))
                || paper.authors.contains(&authors[0])
        };
        papers
            .get(place)
            .filter(|paper| paper.authors.len() < LONGEST_BYLINE && !is_repeat(paper))
            .map(|_| place)
    }
}
