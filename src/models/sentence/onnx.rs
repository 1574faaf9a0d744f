//! The weights in an ONNX file, which is a protocol buffer. The graph's operators are not read.

use rustc_hash::FxHashMap;

// Field numbers of onnx.proto.
const MODEL_GRAPH: u64 = 7;
const GRAPH_NODE: u64 = 1;
const GRAPH_INITIALIZER: u64 = 5;
const NODE_INPUT: u64 = 1;
const NODE_NAME: u64 = 3;
const TENSOR_FLOAT_DATA: u64 = 4;
const TENSOR_NAME: u64 = 8;
const TENSOR_RAW_DATA: u64 = 9;

pub(super) struct Graph<'a> {
    tensors: FxHashMap<&'a str, &'a [u8]>,
    /// The second input of each node. The matrices have no telling names of their own.
    operands: FxHashMap<&'a str, &'a str>,
}

impl<'a> Graph<'a> {
    pub(super) fn read(file: &'a [u8]) -> Option<Self> {
        let graph = fields(file, MODEL_GRAPH).next()?;
        let text = |message, number, place| str::from_utf8(fields(message, number).nth(place)?).ok();
        let tensor = |tensor| {
            let data = fields(tensor, TENSOR_RAW_DATA).chain(fields(tensor, TENSOR_FLOAT_DATA)).next();
            text(tensor, TENSOR_NAME, 0).zip(data)
        };
        let operand = |node| text(node, NODE_NAME, 0).zip(text(node, NODE_INPUT, 1));
        Some(Self {
            tensors: fields(graph, GRAPH_INITIALIZER).filter_map(tensor).collect(),
            operands: fields(graph, GRAPH_NODE).filter_map(operand).collect(),
        })
    }

    pub(super) fn bytes(&self, tensor: &str) -> Option<&'a [u8]> {
        self.tensors.get(tensor).copied()
    }

    pub(super) fn floats(&self, tensor: &str) -> Option<Vec<f32>> {
        Some(self.bytes(tensor)?.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect())
    }

    pub(super) fn operand(&self, node: &str) -> Option<&'a str> {
        self.operands.get(node).copied()
    }
}

/// The values of a message's field, which must be of a type that has a length.
fn fields(mut message: &[u8], wanted: u64) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        loop {
            let tag = varint(&mut message)?;
            let length = match tag & 7 {
                0 => varint(&mut message).map(|_| 0)?,
                1 => 8,
                2 => usize::try_from(varint(&mut message)?).ok()?,
                5 => 4,
                _ => return None,
            };
            let value = message.split_off(..length)?;
            if tag >> 3 == wanted {
                return Some(value);
            }
        }
    })
}

fn varint(bytes: &mut &[u8]) -> Option<u64> {
    let length = bytes.iter().position(|byte| byte & 0x80 == 0)? + 1;
    Some(bytes.split_off(..length)?.iter().rfold(0, |value, byte| value << 7 | u64::from(byte & 0x7f)))
}
