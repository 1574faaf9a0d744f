//! How many tokens each author has in each topic, laid out for the sampler.

use std::cell::Cell;

use wide::{f32x4, i32x4};

use crate::math::prefetch;

/// About how many counts stay in the processor's cache, and how many make a line of it.
const CACHED_COUNTS: usize = 1 << 19;
const CACHE_LINE: usize = 16;

/// Counts by topic and whatever follows them: long enough that no `u16` needs a bounds check.
pub(super) type Row = [Cell<i32>; ROW];
pub(super) const ROW: usize = 1 << 16;

pub(super) struct AuthorCounts {
    topics: u16,
    /// n_at by author, with spare room so that each author's can be seen as a [`Row`].
    pub(super) cells: Vec<i32>,
    /// n_a.
    totals: Vec<i32>,
}

impl AuthorCounts {
    pub(super) fn new(authors: usize, topics: usize) -> Self {
        Self { topics: topics as u16, cells: vec![0; authors * topics + ROW], totals: vec![0; authors] }
    }

    pub(super) fn add(&mut self, author: usize, topic: usize) {
        self.cells[author * usize::from(self.topics) + topic] += 1;
        self.totals[author] += 1;
    }

    /// n_at by author.
    pub(super) fn by_author(&self) -> &[i32] {
        &self.cells[..self.cells.len() - ROW]
    }

    #[inline(always)]
    pub(super) fn shared(&mut self) -> Authors<'_> {
        let shared = |counts| Cell::<[i32]>::from_mut(counts).as_slice_of_cells();
        Authors {
            topics: self.topics.into(),
            cells: shared(&mut self.cells),
            totals: shared(&mut self.totals),
        }
    }
}

/// The same counts in cells, so that a draw can hold several authors' and look each up only once.
#[derive(Clone, Copy)]
pub(super) struct Authors<'a> {
    topics: usize,
    cells: &'a [Cell<i32>],
    totals: &'a [Cell<i32>],
}

impl<'a> Authors<'a> {
    #[inline(always)]
    pub(super) fn count(self, author: usize, topic: usize) -> &'a Cell<i32> {
        &self.cells[author * self.topics + topic]
    }

    #[inline(always)]
    pub(super) fn total(self, author: usize) -> &'a Cell<i32> {
        &self.totals[author]
    }

    #[inline(always)]
    pub(super) fn row(self, author: usize) -> &'a Row {
        let start = author * self.topics;
        self.cells[start..start + ROW].as_array().expect("it was cut to that length")
    }

    /// Brings the counts of pairs of an author and a topic into the cache, unless all fit there.
    pub(super) fn prefetch(self, pairs: impl Iterator<Item = (usize, usize)>) {
        if self.cells.len() > CACHED_COUNTS {
            prefetch(pairs.map(|(author, topic)| self.count(author, topic).get().cast_unsigned()));
        }
    }

    pub(super) fn prefetch_rows(self, authors: &[usize]) {
        let lines = || (0..self.topics).step_by(CACHE_LINE).chain([self.topics - 1]);
        self.prefetch(authors.iter().flat_map(|&author| lines().map(move |topic| (author, topic))));
    }
}

#[inline(always)]
pub(super) fn add(count: &Cell<i32>, change: i32) {
    count.set(count.get() + change);
}

#[inline(always)]
pub(super) fn gather(row: &Row, [a, b, c, d]: [u16; 4]) -> f32x4 {
    let count = |topic: u16| row[usize::from(topic)].get();
    floats([count(a), count(b), count(c), count(d)])
}

#[inline(always)]
pub(super) fn floats(counts: [i32; 4]) -> f32x4 {
    f32x4::from_i32x4(i32x4::from_array(counts))
}
