use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul, Sub};

use serde::{Deserialize, Serialize};
use wide::f32x4;

use crate::math::sum_lanes;

pub(crate) const DIMENSIONS: usize = 20;
const GROUPS: usize = DIMENSIONS / 4;

/// A word's or an author's vector. Its fixed size lets it live in SIMD registers.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f32; DIMENSIONS]", into = "[f32; DIMENSIONS]")]
pub(crate) struct Vector([f32x4; GROUPS]);

impl Vector {
    #[inline]
    pub(crate) fn dot(self, other: Self) -> f32 {
        sum_lanes(self.zip_with(other, Mul::mul).0.into_iter().fold(f32x4::ZERO, Add::add))
    }

    pub(crate) fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    /// In the same direction, but no longer than `length`.
    #[inline]
    pub(super) fn at_most(self, length: f32) -> Self {
        self * (length / self.length().max(length))
    }

    #[inline(always)]
    fn zip_with(mut self, other: Self, combine: impl Fn(f32x4, f32x4) -> f32x4) -> Self {
        for group in 0..GROUPS {
            self.0[group] = combine(self.0[group], other.0[group]);
        }
        self
    }
}

impl Add for Vector {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip_with(other, Add::add)
    }
}

impl AddAssign for Vector {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Vector {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip_with(other, Sub::sub)
    }
}

impl Mul<f32> for Vector {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        self.zip_with(Self([f32x4::splat(factor); GROUPS]), Mul::mul)
    }
}

impl Sum for Vector {
    #[inline]
    fn sum<I: Iterator<Item = Self>>(vectors: I) -> Self {
        vectors.fold(Self::default(), Add::add)
    }
}

impl From<[f32; DIMENSIONS]> for Vector {
    fn from(numbers: [f32; DIMENSIONS]) -> Self {
        Self(std::array::from_fn(|group| f32x4::from_array(numbers.as_chunks().0[group])))
    }
}

impl From<Vector> for [f32; DIMENSIONS] {
    fn from(vector: Vector) -> Self {
        std::array::from_fn(|place| vector.0[place / 4].to_array()[place % 4])
    }
}
