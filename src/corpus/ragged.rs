use std::ops::{Index, Range};

use serde::{Deserialize, Serialize};

/// Rows of different lengths in one allocation.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ragged<T> {
    /// Where each row starts, and where the last one ends.
    starts: Vec<u32>,
    #[serde(deserialize_with = "crate::stored::long_list", bound(deserialize = "T: Deserialize<'de>"))]
    items: Vec<T>,
}

impl<T> Ragged<T> {
    /// No rows, and room for so many items.
    pub(crate) fn with_capacity(items: usize) -> Self {
        Self { starts: vec![0], items: Vec::with_capacity(items) }
    }

    /// Items beyond the last row are dropped.
    pub(super) fn cut(mut items: Vec<T>, lengths: &[u32]) -> Self {
        let mut starts = vec![0];
        lengths.iter().for_each(|length| starts.push(starts[starts.len() - 1] + length));
        items.truncate(starts[lengths.len()] as usize);
        Self { starts, items }
    }

    pub(crate) fn push(&mut self, row: impl IntoIterator<Item = T>) {
        self.items.extend(row);
        self.starts.push(u32::try_from(self.items.len()).expect("imports are limited to fewer items"));
    }

    /// Gives back the room that was not needed.
    pub(crate) fn shrink(&mut self) {
        self.items.shrink_to_fit();
    }

    pub(crate) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The items of all rows, end to end.
    pub(crate) fn items(&self) -> &[T] {
        &self.items
    }

    pub(crate) fn row_mut(&mut self, row: usize) -> &mut [T] {
        let span = self.span(row);
        &mut self.items[span]
    }

    /// Where a row lies among [`Self::items`].
    pub(crate) fn span(&self, row: usize) -> Range<usize> {
        self.starts[row] as usize..self.starts[row + 1] as usize
    }

    /// The row of each of the [`Self::items`].
    pub(crate) fn owners(&self) -> Vec<u32> {
        (0..).zip(self.rows()).flat_map(|(row, items)| std::iter::repeat_n(row, items.len())).collect()
    }

    pub(crate) fn rows(&self) -> impl ExactSizeIterator<Item = &[T]> + Clone {
        (0..self.len()).map(|row| &self[row])
    }
}

impl<T: Copy + Default> Ragged<T> {
    /// Sorts `(row, item)` pairs into rows, keeping their order within each.
    pub(crate) fn grouped(row_count: usize, pairs: impl Iterator<Item = (u32, T)> + Clone) -> Self {
        let mut lengths = vec![0; row_count];
        pairs.clone().for_each(|(row, _)| lengths[row as usize] += 1);
        let mut filling = Filling::new(lengths);
        pairs.for_each(|(row, item)| filling.add(row, item));
        filling.finish()
    }
}

/// Rows of known lengths, which are filled in any order.
pub(crate) struct Filling<T> {
    rows: Ragged<T>,
    next: Vec<u32>,
}

impl<T: Copy + Default> Filling<T> {
    pub(crate) fn new(mut lengths: Vec<u32>) -> Self {
        let mut total = 0;
        for length in &mut lengths {
            (*length, total) = (total, total + *length);
        }
        let starts = [&lengths[..], &[total]].concat();
        Self { rows: Ragged { starts, items: vec![T::default(); total as usize] }, next: lengths }
    }

    #[inline]
    pub(crate) fn add(&mut self, row: u32, item: T) {
        self.rows.items[self.next[row as usize] as usize] = item;
        self.next[row as usize] += 1;
    }

    pub(crate) fn finish(self) -> Ragged<T> {
        debug_assert_eq!(self.next, self.rows.starts[1..]);
        self.rows
    }
}

impl Ragged<u32> {
    /// For each value below `value_count`, the rows that hold it.
    pub(crate) fn transposed(&self, value_count: usize) -> Self {
        let pairs =
            (0..).zip(self.rows()).flat_map(|(row, values)| values.iter().map(move |&value| (value, row)));
        Self::grouped(value_count, pairs)
    }
}

impl<T> Default for Ragged<T> {
    fn default() -> Self {
        Self { starts: vec![0], items: Vec::new() }
    }
}

impl<T> Index<usize> for Ragged<T> {
    type Output = [T];

    fn index(&self, row: usize) -> &[T] {
        &self.items[self.span(row)]
    }
}

impl<T, Row: IntoIterator<Item = T>> FromIterator<Row> for Ragged<T> {
    fn from_iter<I: IntoIterator<Item = Row>>(rows: I) -> Self {
        let mut ragged = Self::default();
        rows.into_iter().for_each(|row| ragged.push(row));
        ragged
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn transposing_keeps_empty_rows() {
        let rows: Ragged<u32> = [vec![0, 2], vec![], vec![2]].into_iter().collect();
        assert_eq!(rows.transposed(4).rows().collect::<Vec<_>>(), [&[0][..], &[], &[0, 2], &[]]);
        assert_eq!(rows.transposed(4).transposed(3), rows);
    }
}
