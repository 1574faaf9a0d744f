//! How values are written to project files and sent between workers.

use std::io::{self, BufWriter, Write};

use flate2::CrcWriter;
use serde::Serialize;
use serde::de::DeserializeOwned;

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

pub(crate) fn to_bytes(value: &impl Serialize) -> Result<Vec<u8>> {
    cbor4ii::serde::to_vec(Vec::new(), value)
        .map_err(|error| error!(Io, "Data could not be packed: {error}."))
}

pub(crate) fn from_bytes<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    cbor4ii::serde::from_slice(bytes).map_err(|error| error!(Io, "Data could not be unpacked: {error}."))
}

/// The same for equal values on every platform, so it can be stored to tell later whether they changed.
pub(crate) fn checksum(value: &impl Serialize) -> u32 {
    let mut output = BufWriter::new(CrcWriter::new(io::sink()));
    cbor4ii::serde::to_writer(&mut output, value).expect("a sink takes anything");
    output.flush().expect("a sink takes anything");
    output.get_ref().crc().sum()
}

/// A value as it comes back from another worker or a project file.
#[cfg(test)]
pub(crate) fn stored_and_read<T: Serialize + DeserializeOwned>(value: &T) -> T {
    from_bytes(&to_bytes(value).unwrap()).unwrap()
}
