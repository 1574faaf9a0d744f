//! XML as a flat run of nodes, read leniently. Entities that a file declares are never expanded.

use html_escape::decode_html_entities;
use quick_xml::Reader;
use quick_xml::events::Event;

use super::text::Text;
use crate::error::{Result, error};

/// Names are without their prefix.
pub(super) enum Node {
    Open(Element),
    Text(String),
    Close(String),
}

pub(super) struct Element {
    pub(super) name: String,
    attributes: Vec<(String, String)>,
}

impl Element {
    pub(super) fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }
}

pub(super) struct Nodes<'a> {
    reader: Reader<Text<'a>>,
    buffer: Vec<u8>,
}

impl<'a> Nodes<'a> {
    pub(super) fn new(text: Text<'a>) -> Self {
        let mut reader = Reader::from_reader(text);
        let config = reader.config_mut();
        config.expand_empty_elements = true;
        config.check_end_names = false;
        config.allow_unmatched_ends = true;
        config.allow_dangling_amp = true;
        Self { reader, buffer: Vec::new() }
    }

    pub(super) fn line(&self) -> usize {
        self.reader.get_ref().line()
    }

    pub(super) fn next(&mut self) -> Result<Option<Node>> {
        loop {
            self.buffer.clear();
            return Ok(Some(match self.reader.read_event_into(&mut self.buffer) {
                Ok(Event::Start(tag)) => {
                    let mut attributes = tag.attributes();
                    let attributes = attributes.with_checks(false).map_while(Result::ok).map(|attribute| {
                        (
                            attribute.key.local_name().as_ref().to_owned(),
                            decode_html_entities(&attribute.value).into_owned(),
                        )
                    });
                    Node::Open(Element {
                        name: tag.local_name().as_ref().to_owned(),
                        attributes: attributes.collect(),
                    })
                }
                Ok(Event::End(tag)) => Node::Close(tag.local_name().as_ref().to_owned()),
                Ok(Event::Text(text)) => Node::Text(text.into_inner().into_owned()),
                Ok(Event::CData(text)) => Node::Text(text.into_inner().into_owned()),
                Ok(Event::GeneralRef(name)) => {
                    Node::Text(decode_html_entities(&format!("&{};", &*name)).into_owned())
                }
                Ok(Event::Eof) => return Ok(None),
                Ok(_) => continue,
                Err(error) => {
                    let line = self.reader.get_ref().line();
                    return Err(error!(
                        InvalidInput,
                        "The XML is broken at line {line} ({error}), so reading stopped there."
                    ));
                }
            }));
        }
    }
}
