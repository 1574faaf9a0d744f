//! A dataset on its way to another worker. Its words go as blocks of bytes, which is far quicker than number by number.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_bytes::ByteArray;
use wide::bytemuck::{cast, cast_slice};

use super::{Dataset, Ragged};

const BLOCK: usize = 1024;

#[derive(Deserialize)]
#[serde(from = "ByteArray<{ 4 * BLOCK }>")]
struct Block([u32; BLOCK]);

impl From<ByteArray<{ 4 * BLOCK }>> for Block {
    fn from(bytes: ByteArray<{ 4 * BLOCK }>) -> Self {
        Self(cast(bytes.into_array()))
    }
}

struct Outgoing<'a>(&'a [u32]);

impl Serialize for Outgoing<'_> {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.collect_seq(self.0.chunks(BLOCK).map(|words| {
            let mut bytes = [0; 4 * BLOCK];
            bytes[..size_of_val(words)].copy_from_slice(cast_slice(words));
            ByteArray::new(bytes)
        }))
    }
}

#[derive(Deserialize)]
#[serde(transparent)]
struct Incoming(#[serde(deserialize_with = "crate::stored::long_list")] Vec<Block>);

pub(crate) fn serialize<S: Serializer>(dataset: &Dataset, output: S) -> Result<S::Ok, S::Error> {
    let lengths: Vec<_> = dataset.words.rows().map(|words| words.len() as u32).collect();
    (dataset.without_words(), lengths, Outgoing(dataset.words.items())).serialize(output)
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Arc<Dataset>, D::Error> {
    let (mut dataset, lengths, Incoming(blocks)): (Dataset, Vec<u32>, _) = Deserialize::deserialize(input)?;
    // This reuses the blocks' memory.
    let words = blocks.into_iter().map(|Block(words)| words).collect::<Vec<_>>().into_flattened();
    dataset.words = Ragged::cut(words, &lengths);
    Ok(dataset.into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stored::stored_and_read;

    #[test]
    fn a_dataset_arrives_as_it_left() {
        #[derive(Serialize, Deserialize)]
        struct Task(#[serde(with = "super")] Arc<Dataset>);

        for papers in [0, 1, 100, 512] {
            let dataset = Arc::new(Dataset::planted(3, papers, 0));
            assert_eq!(stored_and_read(&Task(Arc::clone(&dataset))).0, dataset);
        }
    }
}
