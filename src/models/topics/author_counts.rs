//! How many tokens each author has in each topic, laid out for the sampler.

use crate::math::prefetch;

/// About how many counts stay in the processor's cache, and how many make a line of it.
const CACHED_COUNTS: usize = 1 << 19;
const CACHE_LINE: usize = 16;

/// An author's counts n_at and whatever follows them: long enough that no `u16` needs a bounds check.
pub(super) type AuthorRow = [i32; 1 << 16];

pub(super) struct AuthorCounts {
    topics: usize,
    /// n_at by author, with spare room so that every row can be seen as an [`AuthorRow`].
    pub(super) cells: Vec<i32>,
    /// n_a.
    pub(super) totals: Vec<i32>,
}

impl AuthorCounts {
    pub(super) fn new(authors: usize, topics: usize) -> Self {
        let spare = size_of::<AuthorRow>() / size_of::<i32>();
        Self { topics, cells: vec![0; authors * topics + spare], totals: vec![0; authors] }
    }

    #[inline(always)]
    pub(super) fn cell(&self, author: usize, topic: usize) -> usize {
        author * self.topics + topic
    }

    pub(super) fn add(&mut self, author: usize, topic: usize) {
        self.row_mut(author)[topic] += 1;
        self.totals[author] += 1;
    }

    /// n_at by author.
    pub(super) fn by_author(&self) -> &[i32] {
        &self.cells[..self.totals.len() * self.topics]
    }

    #[inline(always)]
    pub(super) fn row(&self, author: usize) -> &AuthorRow {
        self.cells[author * self.topics..].first_chunk().expect("it has spare room")
    }

    #[inline(always)]
    pub(super) fn row_mut(&mut self, author: usize) -> &mut AuthorRow {
        self.cells[author * self.topics..].first_chunk_mut().expect("it has spare room")
    }

    /// Brings the counts of pairs of an author and a topic into the cache, unless all fit there.
    pub(super) fn prefetch(&self, pairs: impl Iterator<Item = (usize, usize)>) {
        if self.cells.len() > CACHED_COUNTS {
            prefetch(pairs.map(|(author, topic)| self.cells[self.cell(author, topic)].cast_unsigned()));
        }
    }

    pub(super) fn prefetch_rows(&self, authors: &[usize]) {
        let lines = || (0..self.topics).step_by(CACHE_LINE).chain([self.topics - 1]);
        self.prefetch(authors.iter().flat_map(|&author| lines().map(move |topic| (author, topic))));
    }
}
