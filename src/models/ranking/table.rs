//! Tables in which a change to every row costs as little as a change to one.

use super::Vector;
use crate::stored::stored;

/// Below this, the scale is multiplied into the rows before they lose precision.
const SMALLEST_SCALE: f32 = 0.05;

/// Word `i` is `scale · rows[i]`.
#[derive(Clone, PartialEq)]
pub(super) struct WordTable {
    rows: Vec<Vector>,
    scale: f32,
}
stored!(WordTable { "rows": rows, "scale": scale });

impl WordTable {
    pub(super) fn new(rows: Vec<Vector>) -> Self {
        Self { rows, scale: 1.0 }
    }

    pub(super) fn len(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn get(&self, word: u32) -> Vector {
        self.rows[word as usize] * self.scale
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Vector> {
        self.rows.iter().map(|&row| row * self.scale)
    }

    pub(super) fn weighted_sum(&self, bag: &[(u32, f32)]) -> Vector {
        bag.iter().map(|&(word, count)| self.rows[word as usize] * count).sum::<Vector>() * self.scale
    }

    /// Multiplies each word of the bag by `shrink`, then adds `change` once for each of its uses.
    pub(super) fn update(&mut self, bag: &[(u32, f32)], shrink: f32, change: Vector) {
        let change = change * (1.0 / self.scale);
        for &(word, count) in bag {
            let row = &mut self.rows[word as usize];
            *row = *row * shrink + change * count;
        }
    }

    pub(super) fn scale_all(&mut self, factor: f32) {
        self.scale *= factor;
        if self.scale < SMALLEST_SCALE {
            *self = Self::new(self.iter().collect());
        }
    }
}

/// Author `k` is `scale · (rows[k] + offset)`.
#[derive(Clone, PartialEq)]
pub(super) struct AuthorTable {
    rows: Vec<Vector>,
    row_sum: Vector,
    offset: Vector,
    scale: f32,
}
stored!(AuthorTable { "rows": rows, "row_sum": row_sum, "offset": offset, "scale": scale });

impl AuthorTable {
    pub(super) fn new(rows: Vec<Vector>) -> Self {
        Self { row_sum: rows.iter().copied().sum(), rows, offset: Vector::default(), scale: 1.0 }
    }

    pub(super) fn len(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn get(&self, author: u32) -> Vector {
        (self.rows[author as usize] + self.offset) * self.scale
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Vector> {
        self.rows.iter().map(|&row| (row + self.offset) * self.scale)
    }

    pub(super) fn sum(&self) -> Vector {
        (self.row_sum + self.offset * self.len() as f32) * self.scale
    }

    pub(super) fn add_to_some(&mut self, authors: &[u32], change: Vector) {
        let change = change * (1.0 / self.scale);
        authors.iter().for_each(|&author| self.rows[author as usize] += change);
        self.row_sum += change * authors.len() as f32;
    }

    pub(super) fn add_to_all(&mut self, change: Vector) {
        self.offset += change * (1.0 / self.scale);
    }

    pub(super) fn scale_all(&mut self, factor: f32) {
        self.scale *= factor;
        if self.scale < SMALLEST_SCALE {
            self.settle();
        }
    }

    /// Applies what is pending, which also clears the rounding errors of the running sum.
    pub(super) fn settle(&mut self) {
        *self = Self::new(self.iter().collect());
    }
}
