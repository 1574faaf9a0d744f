//! What a file held beyond its records, deflated, since it is seldom needed again.

use std::io::{BufReader, BufWriter, Write};
use std::sync::Arc;

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_bytes::ByteBuf;

use super::roles::{self, Role};
use crate::corpus::Record;

/// The fields of an entry that are no part of its record, each with its name. A name may come several times.
pub(crate) type Unused = Vec<(String, String)>;

/// JSON, a row after the other.
pub(super) struct KeptRows(BufWriter<DeflateEncoder<Vec<u8>>>);

const IN_MEMORY: &str = "writing to memory cannot fail";

impl KeptRows {
    pub(super) fn new() -> Self {
        Self(BufWriter::new(DeflateEncoder::new(Vec::new(), Compression::fast())))
    }

    pub(super) fn push(&mut self, row: &impl Serialize) {
        serde_json::to_writer(&mut self.0, row).expect(IN_MEMORY);
    }

    pub(super) fn finish(mut self) -> Arc<ByteBuf> {
        self.0.flush().expect(IN_MEMORY);
        Arc::new(self.0.into_parts().0.finish().expect(IN_MEMORY).into())
    }

    pub(super) fn read<T: DeserializeOwned>(rows: &[u8]) -> impl Iterator<Item = T> {
        let text = serde_json::Deserializer::from_reader(BufReader::new(DeflateDecoder::new(rows)));
        text.into_iter().map_while(Result::ok)
    }
}

/// For a file that is no table: the place of each record that has unused fields, and those fields.
pub(crate) fn unused_fields(rows: &[u8]) -> impl Iterator<Item = (u32, Unused)> {
    let named = |(name, value): (String, String)| (export_name(&name), value);
    KeptRows::read::<(u32, Unused)>(rows)
        .map(move |(place, fields)| (place, fields.into_iter().map(named).collect()))
}

/// What exports call an unused field, so that it is not read back as a record's own.
pub(super) fn export_name(name: &str) -> String {
    let name = name.to_lowercase();
    let is_text = roles::meaning(&name).is_some_and(|known| matches!(known.role, Role::Title | Role::Text));
    if is_text || Record::OWN_COLUMNS.contains(&name.as_str()) { format!("{name} (as read)") } else { name }
}
