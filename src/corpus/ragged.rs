use std::ops::{Index, Range};

use serde::{Deserialize, Serialize};

/// Rows of different lengths in one allocation.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ragged<T> {
    /// Where each row starts, and where the last one ends.
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T> Ragged<T> {
    /// No rows, and room for so many items.
    pub(crate) fn with_capacity(items: usize) -> Self {
        Self { starts: vec![0], items: Vec::with_capacity(items) }
    }

    pub(crate) fn push(&mut self, row: impl IntoIterator<Item = T>) {
        self.items.extend(row);
        self.starts.push(u32::try_from(self.items.len()).expect("imports are limited to fewer items"));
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
        let mut starts = vec![0u32; row_count + 1];
        pairs.clone().for_each(|(row, _)| starts[row as usize + 1] += 1);
        for row in 0..row_count {
            starts[row + 1] += starts[row];
        }
        let mut items = vec![T::default(); starts[row_count] as usize];
        let mut next = starts.clone();
        pairs.for_each(|(row, item)| {
            items[next[row as usize] as usize] = item;
            next[row as usize] += 1;
        });
        Self { starts, items }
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
