//! Texts as directions in the sentence model's space, filed by the text so that none is computed twice.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::corpus::Record;
use crate::math::dot;

/// More than the model's 256 tokens can hold, unless the words are very long.
const PASSAGE_BYTES: usize = 2500;

/// What the model reads of a paper.
pub(crate) fn passage(record: &Record) -> String {
    let body = &record.text[..record.text.floor_char_boundary(PASSAGE_BYTES)];
    [record.own_title().trim(), body.trim()].join("\n").trim().to_owned()
}

/// A signed byte for each dimension, which moves a cosine by about 0.001.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Embedding(#[serde(with = "serde_bytes")] Vec<u8>);

impl Embedding {
    pub(crate) fn new(vector: &[f32]) -> Self {
        let largest = vector.iter().fold(f32::MIN_POSITIVE, |largest, value| value.abs().max(largest));
        Self(vector.iter().map(|value| ((value / largest * 127.0).round() as i8).cast_unsigned()).collect())
    }

    /// At length one.
    pub(crate) fn direction(&self) -> Vec<f32> {
        let vector: Vec<_> = self.0.iter().map(|byte| f32::from(byte.cast_signed())).collect();
        let length = dot(&vector, &vector).sqrt().max(1.0);
        vector.into_iter().map(|value| value / length).collect()
    }
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub(crate) struct Embeddings(BTreeMap<u64, Embedding>);

impl Embeddings {
    pub(crate) fn get(&self, text: &str) -> Option<&Embedding> {
        self.0.get(&key(text))
    }

    pub(crate) fn insert(&mut self, text: &str, embedding: Embedding) {
        self.0.insert(key(text), embedding);
    }

    pub(crate) fn extend(&mut self, more: Self) {
        self.0.extend(more.0);
    }

    /// The distinct texts that have no embedding yet.
    pub(crate) fn lacking(&self, texts: impl IntoIterator<Item = String>) -> Vec<String> {
        let mut lacking: Vec<_> = texts.into_iter().filter(|text| self.get(text).is_none()).collect();
        lacking.sort_unstable();
        lacking.dedup();
        lacking
    }
}

fn key(text: &str) -> u64 {
    Sha256::digest(text).iter().take(8).fold(0, |key, &byte| key << 8 | u64::from(byte))
}
