//! Values that the page only carries from one call to another, as bytes. Those never lie in wasm memory as a whole.

use std::io::{self, Read, Write};

use js_sys::Uint8Array;
use serde::de::{DeserializeOwned, Error as _};
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::api::Js;
use crate::stored;

pub(super) struct Packed<T>(pub(super) T);

impl<T: Serialize> Serialize for Packed<T> {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        let mut length = Length(0);
        stored::write(&self.0, &mut length).map_err(S::Error::custom)?;
        let bytes = Uint8Array::new_with_length(length.0);
        stored::write(&self.0, &mut Rest(bytes.clone())).map_err(S::Error::custom)?;
        Js(bytes).serialize(output)
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for Packed<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let Js::<Uint8Array>(bytes) = Js::deserialize(input)?;
        make_room(bytes.length() as usize);
        stored::read(&mut Rest(bytes)).map(Self).map_err(D::Error::custom)
    }
}

/// Has the memory grow at once. The allocator would ask the browser for 64 kB at a time, which is slow.
pub(super) fn make_room(bytes: usize) {
    let mut room = Vec::<u8>::new();
    _ = room.try_reserve_exact(bytes);
    std::hint::black_box(room);
}

struct Length(u32);

impl Write for Length {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 = self.0.checked_add(bytes.len() as u32).ok_or(io::ErrorKind::FileTooLarge)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// What is left of an array to be read or written.
struct Rest(Uint8Array);

impl Rest {
    fn next(&mut self, most: usize) -> Uint8Array {
        let next = self.0.subarray(0, most as u32);
        self.0 = self.0.subarray(next.length(), self.0.length());
        next
    }
}

impl Read for Rest {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let next = self.next(buffer.len());
        next.copy_to(&mut buffer[..next.length() as usize]);
        Ok(next.length() as usize)
    }
}

impl Write for Rest {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let next = self.next(bytes.len());
        next.copy_from(&bytes[..next.length() as usize]);
        Ok(next.length() as usize)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
