//! XML as a flat run of nodes, read leniently. Entities that a file declares are never expanded.

use html_escape::decode_html_entities;
use quick_xml::Reader;
use quick_xml::events::Event;

use super::text::Text;
use crate::error::{Result, ensure, error};

/// Names are without their prefix.
pub(super) enum Node {
    Open(Element),
    Text(String),
    Close(String),
}

#[derive(Clone)]
pub(super) struct Element {
    pub(super) name: String,
    pub(super) attributes: Vec<(String, String)>,
}

impl Element {
    pub(super) fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }
}

/// Elements that lie deeper than this count as text of their parent.
const DEEPEST: usize = 32;

/// An element with all that is in it.
pub(super) struct Tree {
    pub(super) element: Element,
    /// Each child, after the text that precedes it.
    children: Vec<(String, Tree)>,
    last_text: String,
}

impl Tree {
    fn new(element: Element) -> Self {
        Self { element, children: Vec::new(), last_text: String::new() }
    }

    /// The descendants at a path such as `titles/title`.
    pub(super) fn all(&self, path: &str) -> Vec<&Self> {
        path.split('/').fold(vec![self], |parents, name| {
            let children = parents.into_iter().flat_map(|parent| &parent.children);
            children.map(|(_, child)| child).filter(|child| child.element.name == name).collect()
        })
    }

    pub(super) fn children(&self) -> impl Iterator<Item = &Self> {
        self.children.iter().map(|(_, child)| child)
    }

    pub(super) fn text(&self) -> String {
        self.children.iter().map(|(before, child)| before.clone() + &child.text()).collect::<String>()
            + &self.last_text
    }

    /// The text of the first descendant at a path, if there is one.
    pub(super) fn text_at(&self, path: &str) -> String {
        self.all(path).first().map(|found| found.text().trim().to_owned()).unwrap_or_default()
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

    /// The next element that `is_wanted`, and its line.
    pub(super) fn next_tree(&mut self, is_wanted: impl Fn(&str) -> bool) -> Result<Option<(usize, Tree)>> {
        let (mut open, mut line) = (Vec::<Tree>::new(), 0);
        while let Some(node) = self.next()? {
            match (node, open.last_mut()) {
                (Node::Open(element), None) if is_wanted(&element.name) => {
                    line = self.line();
                    open.push(Tree::new(element));
                }
                (Node::Open(element), Some(_)) => {
                    open.extend((open.len() < DEEPEST).then(|| Tree::new(element)))
                }
                (Node::Text(text), Some(parent)) => parent.last_text.push_str(&text),
                // This also closes whatever was left open inside it.
                (Node::Close(name), Some(_)) => {
                    let depth = open.iter().rposition(|tree| tree.element.name == name).unwrap_or(open.len());
                    while open.len() > depth
                        && let Some(tree) = open.pop()
                    {
                        let Some(parent) = open.last_mut() else { return Ok(Some((line, tree))) };
                        parent.children.push((std::mem::take(&mut parent.last_text), tree));
                    }
                }
                _ => {}
            }
        }
        ensure!(
            open.is_empty(),
            InvalidInput,
            "The XML is cut off in the record that starts at line {line}."
        );
        Ok(None)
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
