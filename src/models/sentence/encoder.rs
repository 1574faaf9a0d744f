//! BERT's encoder, in the size that MiniLM has.

use wide::f32x4;

use super::linear::{Linear, Rounded};
use super::onnx::Graph;
use crate::math::{add_scaled, dot, sum_lanes};

const WIDTH: usize = 384;
const LAYERS: usize = 6;
const HEAD_WIDTH: usize = 32;

/// One attention head's part of a token's state.
type Head = [f32x4; HEAD_WIDTH / 4];

pub(super) struct Encoder {
    words: Table,
    positions: Table,
    segments: Table,
    norm: LayerNorm,
    layers: Vec<Layer>,
}

/// Rows of bytes, of which 128 stands for zero.
struct Table {
    rows: Vec<u8>,
    scale: f32,
}

struct LayerNorm {
    weights: Vec<f32>,
    biases: Vec<f32>,
}

struct Layer {
    query: Linear,
    key: Linear,
    value: Linear,
    attention_output: Linear,
    attention_norm: LayerNorm,
    intermediate: Linear,
    output: Linear,
    output_norm: LayerNorm,
}

impl Encoder {
    pub(super) fn new(graph: &Graph<'_>) -> Option<Self> {
        let table = |name: &str| {
            let name = format!("embeddings.{name}_embeddings.weight");
            let scale = *graph.floats(&format!("{name}_scale"))?.first()?;
            Some(Table { rows: graph.bytes(&format!("{name}_quantized"))?.to_vec(), scale })
        };
        Some(Self {
            words: table("word")?,
            positions: table("position")?,
            segments: table("token_type")?,
            norm: LayerNorm::new(graph, "embeddings")?,
            layers: (0..LAYERS).map(|number| Layer::new(graph, number)).collect::<Option<_>>()?,
        })
    }

    /// The mean of the tokens' last states.
    pub(super) fn mean_state(&self, tokens: &[u32]) -> Vec<f32> {
        let mut states = vec![0.0; tokens.len() * WIDTH];
        for (position, (&token, state)) in tokens.iter().zip(states.chunks_exact_mut(WIDTH)).enumerate() {
            for (table, row) in
                [(&self.words, token as usize), (&self.positions, position), (&self.segments, 0)]
            {
                let values =
                    table.rows[row * WIDTH..].iter().map(|&byte| (f32::from(byte) - 128.0) * table.scale);
                state.iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
            }
        }
        self.norm.apply(&mut states);
        self.layers.iter().for_each(|layer| layer.apply(&mut states));
        let mut mean = vec![0.0; WIDTH];
        for state in states.chunks_exact(WIDTH) {
            add_scaled(&mut mean, 1.0 / tokens.len() as f32, state);
        }
        mean
    }
}

impl LayerNorm {
    fn new(graph: &Graph<'_>, owner: &str) -> Option<Self> {
        let part = |name| graph.floats(&format!("{owner}.LayerNorm.{name}"));
        Some(Self { weights: part("weight")?, biases: part("bias")? })
    }

    fn apply(&self, states: &mut [f32]) {
        for state in states.chunks_exact_mut(WIDTH) {
            let mean = dot(state, &[1.0 / WIDTH as f32; WIDTH]);
            state.iter_mut().for_each(|value| *value -= mean);
            let factor = 1.0 / (dot(state, state) / WIDTH as f32 + 1e-12).sqrt();
            for ((value, weight), bias) in state.iter_mut().zip(&self.weights).zip(&self.biases) {
                *value = *value * factor * weight + bias;
            }
        }
    }
}

impl Layer {
    fn new(graph: &Graph<'_>, number: usize) -> Option<Self> {
        let linear = |name: &str| {
            let matrix =
                graph.operand(&format!("/encoder/layer.{number}/{}/MatMul_quant", name.replace('.', "/")))?;
            let scales = graph.floats(&matrix.replace("_quantized", "_scale"))?;
            let biases = graph.floats(&format!("encoder.layer.{number}.{name}.bias"))?;
            Some(Linear::new(graph.bytes(matrix)?, scales, biases))
        };
        let norm = |name| LayerNorm::new(graph, &format!("encoder.layer.{number}.{name}"));
        Some(Self {
            query: linear("attention.self.query")?,
            key: linear("attention.self.key")?,
            value: linear("attention.self.value")?,
            attention_output: linear("attention.output.dense")?,
            attention_norm: norm("attention.output")?,
            intermediate: linear("intermediate.dense")?,
            output: linear("output.dense")?,
            output_norm: norm("output")?,
        })
    }

    fn apply(&self, states: &mut [f32]) {
        let input = Rounded::new(states, WIDTH);
        let [mut attended, keys, values] =
            [&self.query, &self.key, &self.value].map(|part| part.apply(&input));
        attend(&mut attended, &keys, &values);
        add_scaled(states, 1.0, &self.attention_output.apply(&Rounded::new(&attended, WIDTH)));
        self.attention_norm.apply(states);

        let mut hidden = self.intermediate.apply(&Rounded::new(states, WIDTH));
        hidden
            .as_chunks_mut()
            .0
            .iter_mut()
            .for_each(|quad| *quad = gelu(f32x4::from_array(*quad)).to_array());
        add_scaled(states, 1.0, &self.output.apply(&Rounded::new(&hidden, 4 * WIDTH)));
        self.output_norm.apply(states);
    }
}

/// Replaces each query by the mean of the values, weighted by how well their keys fit it.
fn attend(queries: &mut [f32], keys: &[f32], values: &[f32]) {
    let mut weights = vec![0.0; (keys.len() / WIDTH).next_multiple_of(4)];
    for start in (0..WIDTH).step_by(HEAD_WIDTH) {
        let head = |state: &[f32]| -> Head {
            std::array::from_fn(|quad| f32x4::from_array(state[start..].as_chunks().0[quad]))
        };
        let [keys, values] = [keys, values].map(|all| all.chunks_exact(WIDTH).map(head).collect::<Vec<_>>());
        for state in queries.chunks_exact_mut(WIDTH) {
            let query = head(state).map(|quad| quad * f32x4::splat(1.0 / (HEAD_WIDTH as f32).sqrt()));
            let mut highest = f32::MIN;
            for (weight, key) in weights.iter_mut().zip(&keys) {
                *weight = sum_lanes(query.iter().zip(key).fold(f32x4::ZERO, |sum, (&a, &b)| sum + a * b));
                highest = if *weight > highest { *weight } else { highest };
            }
            for quad in weights.as_chunks_mut().0 {
                *quad = exp(f32x4::from_array(*quad) - f32x4::splat(highest)).to_array();
            }
            let (mut sum, mut total) = (Head::default(), 0.0);
            for (&weight, value) in weights.iter().zip(&values) {
                sum.iter_mut().zip(value).for_each(|(sum, &quad)| *sum += quad * f32x4::splat(weight));
                total += weight;
            }
            for (output, quad) in state[start..].as_chunks_mut().0.iter_mut().zip(sum) {
                *output = (quad / f32x4::splat(total)).to_array();
            }
        }
    }
}

/// The usual approximation by tanh, written as a logistic function.
pub(super) fn gelu(x: f32x4) -> f32x4 {
    x / (f32x4::ONE + exp(x * (f32x4::splat(-1.595_769) - x * x * f32x4::splat(0.071_354_8))))
}

/// Bounded, since products of subnormal numbers are very slow.
fn exp(x: f32x4) -> f32x4 {
    x.fast_max(f32x4::splat(-30.0)).fast_min(f32x4::splat(30.0)).exp()
}
