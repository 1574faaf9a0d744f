//! Files that pass through a worker a window at a time, since wasm memory never shrinks.

use std::error::Error;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};

use js_sys::{Array, Uint8Array};
use web_sys::{Blob, FileReaderSync};

use super::api::{Bytes, Js, Reply};

/// Each read or write is a call to the browser's main process, so they are few and large.
const WINDOW: u64 = 1 << 20;

pub(super) struct BlobReader {
    blob: Blob,
    position: u64,
    window: Vec<u8>,
    window_start: u64,
}

impl BlobReader {
    pub(super) fn new(blob: Blob) -> Self {
        Self { blob, position: 0, window: Vec::new(), window_start: 0 }
    }
}

impl Read for BlobReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.position >= self.blob.size() as u64 {
            return Ok(0);
        }
        if !(self.window_start..self.window_start + self.window.len() as u64).contains(&self.position) {
            self.window_start = self.position - self.position % WINDOW;
            let slice = self
                .blob
                .slice_with_f64_and_f64(self.window_start as f64, (self.window_start + WINDOW) as f64);
            let bytes = slice.and_then(|slice| FileReaderSync::new()?.read_as_array_buffer(&slice));
            let bytes = bytes.map_err(|_| io::Error::other("it was moved or changed, or is a folder"))?;
            self.window = Uint8Array::new(&bytes).to_vec();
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
            SeekFrom::End(offset) => (self.blob.size() as u64).checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

/// A blob of whatever `write` puts out.
pub(super) fn written<E: Error>(write: impl FnOnce(&mut dyn Write) -> Result<(), E>) -> Reply<Js<Blob>> {
    let mut output = BufWriter::with_capacity(WINDOW as usize, BlobParts(Array::new()));
    write(&mut output)?;
    output.flush()?;
    Ok(Js(joined(&output.get_ref().0)?))
}

struct BlobParts(Array);

impl Write for BlobParts {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.push(joined(&Array::of1(&Uint8Array::from(bytes)))?.as_ref());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn joined(parts: &Array) -> io::Result<Blob> {
    Blob::new_with_blob_sequence(parts).map_err(|_| io::Error::other("the browser has no room for it"))
}

/// The same for a small file.
pub(super) fn bytes<E: Error>(write: impl FnOnce(&mut Vec<u8>) -> Result<(), E>) -> Reply<Bytes> {
    let mut file = Vec::new();
    write(&mut file)?;
    Ok(file.into())
}
