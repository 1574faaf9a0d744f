//! Files that pass through a worker a window at a time, since wasm memory never shrinks.

use std::error::Error;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};

use js_sys::{Array, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, FileReaderSync};

use super::api::{Bytes, Js, Reply};

/// Each read or write is a call to the browser's main process, so they are few and large.
const WINDOW: u64 = 1 << 20;

/// A blob or, where workers cannot read those, its bytes.
pub(super) type Readable = Js<JsValue>;

pub(super) struct BlobReader {
    source: JsValue,
    pub(super) size: u64,
    position: u64,
    window: Vec<u8>,
    window_start: u64,
}

impl BlobReader {
    pub(super) fn new(Js(source): Readable) -> Self {
        let size = match source.dyn_ref::<Uint8Array>() {
            Some(bytes) => bytes.length().into(),
            None => source.unchecked_ref::<Blob>().size() as u64,
        };
        Self { source, size, position: 0, window: Vec::new(), window_start: 0 }
    }

    fn slice(&self, start: u64, end: u64) -> Result<Uint8Array, JsValue> {
        if let Some(bytes) = self.source.dyn_ref::<Uint8Array>() {
            return Ok(bytes.subarray(start as u32, end as u32));
        }
        let slice = self.source.unchecked_ref::<Blob>().slice_with_f64_and_f64(start as f64, end as f64)?;
        Ok(Uint8Array::new(&FileReaderSync::new()?.read_as_array_buffer(&slice)?.into()))
    }
}

impl Read for BlobReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.position >= self.size {
            return Ok(0);
        }
        if !(self.window_start..self.window_start + self.window.len() as u64).contains(&self.position) {
            self.window_start = self.position - self.position % WINDOW;
            let bytes = self.slice(self.window_start, self.size.min(self.window_start + WINDOW));
            self.window =
                bytes.map_err(|_| io::Error::other("it was moved or changed, or is a folder"))?.to_vec();
        }
        let mut ahead = self.window.get((self.position - self.window_start) as usize..).unwrap_or_default();
        let count = ahead.read(buffer)?;
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for BlobReader {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
            SeekFrom::End(offset) => self.size.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

/// A file in pieces, which the page joins. In WebKit, a worker of a local page cannot be trusted with a blob.
pub(super) type Chunks = Js<Array>;

/// Whatever `write` puts out.
pub(super) fn written<E: Error>(write: impl FnOnce(&mut dyn Write) -> Result<(), E>) -> Reply<Chunks> {
    let mut output = BufWriter::with_capacity(WINDOW as usize, ChunkWriter(Array::new()));
    write(&mut output)?;
    output.flush()?;
    Ok(Js(output.get_ref().0.clone()))
}

struct ChunkWriter(Array);

impl Write for ChunkWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.push(&Uint8Array::from(bytes));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The same for a small file.
pub(super) fn bytes<E: Error>(write: impl FnOnce(&mut Vec<u8>) -> Result<(), E>) -> Reply<Bytes> {
    let mut file = Vec::new();
    write(&mut file)?;
    Ok(file.into())
}
