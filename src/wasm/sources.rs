use std::io::{self, Read};

use js_sys::Uint8Array;
use tsify::Ts;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, FileReaderSync};

use super::{Owner, Reply, typed};
use crate::corpus::Record;
use crate::job::Progress;
use crate::project::parcel;

struct BlobReader {
    blob: Blob,
    position: f64,
}

impl Read for BlobReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let slice = self.blob.slice_with_f64_and_f64(self.position, self.position + buffer.len() as f64);
        let bytes = slice.and_then(|slice| FileReaderSync::new()?.read_as_array_buffer(&slice));
        let bytes =
            Uint8Array::new(&bytes.map_err(|_| io::Error::other("the browser could not read it"))?.into());
        let length = bytes.length() as usize;
        bytes.copy_to(&mut buffer[..length]);
        self.position += length as f64;
        Ok(length)
    }
}

#[wasm_bindgen]
pub struct ImportJob {
    waiting: Vec<(String, Blob)>,
    records: Vec<Record>,
}

#[wasm_bindgen]
impl ImportJob {
    #[wasm_bindgen(constructor)]
    pub fn new(names: Vec<String>, blobs: Vec<Blob>) -> Self {
        Self { waiting: names.into_iter().zip(blobs).rev().collect(), records: Vec::new() }
    }

    pub fn step(&mut self, _milliseconds: u32) -> Reply<bool> {
        if let Some((name, blob)) = self.waiting.pop() {
            self.records.extend(crate::import::read(&name, BlobReader { blob, position: 0.0 })?);
        }
        Ok(self.waiting.is_empty())
    }

    pub fn progress(&self) -> Reply<Ts<Progress>> {
        typed(Progress::new(1.0 / (1 + self.waiting.len()) as f32, "Reading"))
    }

    pub fn finish(self) -> Reply<Vec<u8>> {
        Ok(parcel::to_bytes(&self.records)?)
    }
}

#[wasm_bindgen]
impl Owner {
    #[wasm_bindgen(js_name = addImport)]
    pub fn add_import(&mut self, records: &[u8]) -> Reply<()> {
        self.project.add_records(parcel::from_bytes(records)?);
        Ok(())
    }
}
