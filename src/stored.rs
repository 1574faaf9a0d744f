//! How values are written to project files and sent between workers.

use std::fmt;
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::marker::PhantomData;

use flate2::CrcWriter;
use serde::de::{DeserializeOwned, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::error::{Result, error};

/// Gives a working struct a stored type of its own, whose keys stay the same whatever its fields are called.
/// The fields after `..` are not stored, and start from their defaults.
macro_rules! stored {
    ($type:ident { $($key:literal: $field:ident),+ $(, ..$derived:ident)* $(,)? }) => {
        #[allow(non_camel_case_types, reason = "each field's type is inferred under the field's name")]
        const _: () = {
            #[derive(serde::Serialize, serde::Deserialize)]
            struct Stored<$($field),+> {
                $(#[serde(rename = $key)] $field: $field),+
            }

            impl serde::Serialize for $type {
                fn serialize<S: serde::Serializer>(&self, output: S) -> std::result::Result<S::Ok, S::Error> {
                    Stored { $($field: &self.$field),+ }.serialize(output)
                }
            }

            impl<'de> serde::Deserialize<'de> for $type {
                fn deserialize<D: serde::Deserializer<'de>>(input: D) -> std::result::Result<Self, D::Error> {
                    let Stored { $($field),+ } = Stored::deserialize(input)?;
                    Ok(Self { $($field,)+ $($derived: Default::default()),* })
                }
            }
        };
    };
}
pub(crate) use stored;

const BUFFER: usize = 1 << 16;

// Everything passes through one type of reader and one of writer, so that each (de)serialiser is compiled once.
pub(crate) fn write(value: &impl Serialize, output: &mut dyn Write) -> io::Result<()> {
    let mut output = BufWriter::with_capacity(BUFFER, output);
    cbor4ii::serde::to_writer(&mut output, value).map_err(io::Error::other)?;
    output.into_inner()?;
    Ok(())
}

/// Reads to the end, which is where a compressed stream verifies its checksum.
pub(crate) fn read<T: DeserializeOwned>(input: &mut dyn Read) -> io::Result<T> {
    let mut input = BufReader::with_capacity(BUFFER, input);
    let value = cbor4ii::serde::from_reader(&mut input).map_err(io::Error::other)?;
    if input.read(&mut [0])? == 0 { Ok(value) } else { Err(io::ErrorKind::InvalidData.into()) }
}

pub(crate) fn to_bytes(value: &impl Serialize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    write(value, &mut bytes).map_err(|error| error!(Io, "Data could not be packed: {error}."))?;
    Ok(bytes)
}

pub(crate) fn from_bytes<T: DeserializeOwned>(mut bytes: &[u8]) -> Result<T> {
    read(&mut bytes).map_err(|error| error!(Io, "Data could not be unpacked: {error}."))
}

/// The same for equal values on every platform, so it can be stored to tell later whether they changed.
pub(crate) fn checksum(value: &impl Serialize) -> u32 {
    let mut output = CrcWriter::new(io::sink());
    write(value, &mut output).expect("a sink takes anything");
    output.crc().sum()
}

/// Reads a list into one allocation. serde would let it grow, and wasm never gets the outgrown ones back.
pub(crate) fn long_list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    input: D,
) -> Result<Vec<T>, D::Error> {
    struct List<T>(PhantomData<T>);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for List<T> {
        type Value = Vec<T>;

        fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
            formatter.write_str("a list")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<T>, A::Error> {
            let mut list = Vec::new();
            // A damaged file may claim any length.
            _ = list.try_reserve_exact(items.size_hint().unwrap_or(0));
            while let Some(item) = items.next_element()? {
                list.push(item);
            }
            Ok(list)
        }
    }
    input.deserialize_seq(List(PhantomData))
}

/// A value as it comes back from another worker or a project file.
#[cfg(test)]
pub(crate) fn stored_and_read<T: Serialize + DeserializeOwned>(value: &T) -> T {
    from_bytes(&to_bytes(value).unwrap()).unwrap()
}
