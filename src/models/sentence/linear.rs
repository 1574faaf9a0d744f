//! A dense layer with 8-bit weights, where nearly all the time goes.
//!
//! Inputs are rounded to integers too, since wasm and SSE2 multiply eight pairs of those in one instruction.

use wide::bytemuck::cast;
use wide::{f32x4, i16x8, i32x4};

/// Inputs and outputs that are worked on together. Their eight sums stay in registers.
const ROWS: usize = 4;
const COLUMNS: usize = 8;
/// The steps between the lowest and the highest input, as in ONNX's `DynamicQuantizeLinear`.
const STEPS: f32 = 255.0;

pub(super) struct Linear {
    /// For each block of outputs, for each pair of inputs: the pair's two weights for each output.
    weights: Vec<[i16x8; 2]>,
    scales: Vec<f32>,
    biases: Vec<f32>,
}

/// Rows of inputs as integers.
pub(super) struct Rounded {
    /// For each block of rows, for each pair of inputs: the pair in each row.
    pairs: Vec<[[i16; 2]; ROWS]>,
    rows: usize,
    scale: f32,
}

impl Rounded {
    pub(super) fn new(values: &[f32], width: usize) -> Self {
        fn quads(values: &[f32]) -> impl Iterator<Item = f32x4> {
            values.as_chunks().0.iter().copied().map(f32x4::from_array)
        }
        let widen = |(low, high): (f32x4, f32x4), quad| (low.fast_min(quad), high.fast_max(quad));
        let (low, high) = quads(values).fold((f32x4::ZERO, f32x4::ZERO), widen);
        let [low, high] = [-low, high].map(|lanes| lanes.to_array().into_iter().fold(1e-20, f32::max));
        let (rows, scale) = (values.len() / width, (low + high) / STEPS);
        let mut pairs = vec![[[0; 2]; ROWS]; rows.div_ceil(ROWS) * width / 2];
        for (place, row) in values.chunks_exact(width).enumerate() {
            let block = &mut pairs[place / ROWS * width / 2..];
            for ([first, second], quad) in block.as_chunks_mut().0.iter_mut().zip(quads(row)) {
                let [a, b, c, d] =
                    (quad / f32x4::splat(scale)).fast_round_int().to_array().map(|value| value as i16);
                (first[place % ROWS], second[place % ROWS]) = ([a, b], [c, d]);
            }
        }
        Self { pairs, rows, scale }
    }
}

impl Linear {
    /// `matrix` has a row of signed bytes for each input. Each output has a scale and a bias.
    pub(super) fn new(matrix: &[u8], scales: Vec<f32>, biases: Vec<f32>) -> Self {
        let outputs = biases.len();
        let mut weights = Vec::with_capacity(matrix.len() / (2 * COLUMNS));
        for block in (0..outputs).step_by(COLUMNS) {
            for pair in matrix.chunks_exact(2 * outputs) {
                let weight = |first: usize, lane: usize| {
                    pair[lane % 2 * outputs + first + lane / 2].cast_signed().into()
                };
                weights.push(
                    [block, block + 4]
                        .map(|first| i16x8::from_array(std::array::from_fn(|lane| weight(first, lane)))),
                );
            }
        }
        Self { weights, scales, biases }
    }

    pub(super) fn apply(&self, input: &Rounded) -> Vec<f32> {
        let outputs = self.biases.len();
        let pairs = self.weights.len() * COLUMNS / outputs;
        let mut output = vec![0.0; input.rows * outputs];
        let quad = |values: &[f32], start: usize| f32x4::from_array(values[start..].as_chunks().0[0]);
        for (first, weights) in (0..).step_by(COLUMNS).zip(self.weights.chunks_exact(pairs)) {
            for (top, rows) in (0..).step_by(ROWS).zip(input.pairs.chunks_exact(pairs)) {
                for (row, sums) in (top..input.rows).zip(products(rows, weights)) {
                    for (column, sum) in [first, first + 4].into_iter().zip(sums) {
                        let scale = quad(&self.scales, column) * f32x4::splat(input.scale);
                        let values = sum.round_float() * scale + quad(&self.biases, column);
                        output[row * outputs + column..][..4].copy_from_slice(&values.to_array());
                    }
                }
            }
        }
        output
    }
}

fn products(rows: &[[[i16; 2]; ROWS]], weights: &[[i16x8; 2]]) -> [[i32x4; 2]; ROWS] {
    // Written out, so that the sums stay in registers at any level of optimisation.
    let step = |[left, right]: [i32x4; 2], pair: [i16; 2], weights: &[i16x8; 2]| {
        let pair: i16x8 = cast(i32x4::splat(cast(pair)));
        [left + pair.dot(weights[0]), right + pair.dot(weights[1])]
    };
    rows.iter().zip(weights).fold([[i32x4::ZERO; 2]; ROWS], |[a, b, c, d], (pairs, weights)| {
        [
            step(a, pairs[0], weights),
            step(b, pairs[1], weights),
            step(c, pairs[2], weights),
            step(d, pairs[3], weights),
        ]
    })
}
