use std::io::Write;

use rand::RngExt;
use wide::f32x4;

use super::linear::{Linear, Rounded};
use super::*;
use crate::math::{dot, seeded};

#[test]
fn a_dense_layer_agrees_with_plain_arithmetic() {
    let (mut rng, inputs, outputs) = (seeded(1, 0), 12, 16);
    let matrix: Vec<u8> = (0..inputs * outputs).map(|_| rng.random()).collect();
    let mut floats = |count| (0..count).map(|_| rng.random_range(-1.0..1.0)).collect::<Vec<f32>>();
    let (scales, biases) = (floats(outputs), floats(outputs));
    // Whole numbers that span 255 are not changed by rounding.
    let mut rows: Vec<_> = floats(7 * inputs).into_iter().map(|value| (value * 100.0).round()).collect();
    rows[..2].copy_from_slice(&[-100.0, 155.0]);
    let found = Linear::new(&matrix, scales.clone(), biases.clone()).apply(&Rounded::new(&rows, inputs));
    assert_eq!(found.len(), 7 * outputs);
    for (place, found) in found.into_iter().enumerate() {
        let (row, column) = (place / outputs, place % outputs);
        let term = |input: usize| {
            rows[row * inputs + input] * f32::from(matrix[input * outputs + column].cast_signed())
        };
        let exact = (0..inputs).map(term).sum::<f32>() * scales[column] + biases[column];
        assert!((found - exact).abs() < 0.05, "{found} {exact}");
    }
}

#[test]
fn gelu_is_near_its_definition() {
    for x in (-400..400).map(|step| step as f32 / 10.0) {
        let exact = x * (1.0 + libm::erff(x / 2f32.sqrt())) / 2.0;
        assert!((encoder::gelu(f32x4::splat(x)).to_array()[0] - exact).abs() < 1e-3, "{x}");
    }
}

#[test]
fn words_are_cut_into_their_longest_pieces() {
    let file = br###"{"model": {"vocab": {"be": 1, "bee": 2, "##s": 3, "##hive": 4, ",": 5}}}"###;
    let tokenizer = WordPiece::read(file).unwrap();
    assert_eq!(tokenizer.tokens("Béehives,beet be", 9), [101, 2, 4, 3, 5, 100, 1, 102]);
    assert_eq!(tokenizer.tokens("bees bees", 5), [101, 2, 3, 2, 102]);
}

#[test]
fn a_cut_or_foreign_file_is_refused() {
    let refusal = |weights: &[u8]| SentenceModel::read(weights, b"").err().unwrap().to_string();
    assert!(refusal(b"ONNX").contains("is cut short: it has 4 of"));
    assert!(refusal(&vec![0; FILES[0].size]).contains("checksum differs"));
}

#[test]
fn vectors_agree_with_onnxruntime() {
    let Some(folder) = std::env::var_os("BYLINE_MODEL") else {
        return writeln!(std::io::stderr(), "skipped: BYLINE_MODEL names no sentence model").unwrap();
    };
    let model = SentenceModel::open(Path::new(&folder)).unwrap();
    let expected: Vec<(String, Vec<f32>)> =
        serde_json::from_str(include_str!("../../../tests/fixtures/reviewers/onnxruntime-vectors.json"))
            .unwrap();
    for (text, vector) in expected {
        let cosine = dot(&model.embed(&text).direction(), &Embedding::new(&vector).direction());
        assert!(cosine > 0.99, "{text}: {cosine}");
    }
}
