//! The Atom feeds that arXiv's API answers with.

use super::roles::{self, Role};
use super::text::Text;
use super::xml::{Node, Nodes};
use super::{Collector, bylines, clean};
use crate::corpus::Record;
use crate::error::Result;

const UNCLOSED: &str = "The entry is not closed.";

pub(super) async fn read(text: Text<'_>, out: &mut Collector) -> Result<()> {
    out.name_format("arXiv Atom");
    let mut nodes = Nodes::new(text);
    let mut entry: Option<(usize, Record)> = None;
    let mut content = String::new();
    while let Some(node) = nodes.next()? {
        match node {
            Node::Open(element) if element.name == "entry" => {
                if let Some((line, _)) = entry.replace((nodes.line(), Record::default())) {
                    out.skip(line, UNCLOSED).await?;
                }
            }
            Node::Open(element) => {
                if let (Some((_, record)), Some(term)) = (&mut entry, element.attribute("term")) {
                    roles::append_field(record, "category", term);
                }
                if is_read(&element.name) {
                    content.clear();
                }
            }
            Node::Text(text) if entry.is_some() => content.push_str(&text),
            Node::Text(_) => {}
            Node::Close(name) if name == "entry" => {
                if let Some((line, record)) = entry.take() {
                    out.put(line, record).await?;
                }
            }
            Node::Close(name) => {
                if let Some((_, record)) = entry.as_mut().filter(|_| is_read(&name)) {
                    fill(record, &name, clean::one_line(&std::mem::take(&mut content)));
                }
            }
        }
    }
    match entry {
        Some((line, _)) => out.skip(line, UNCLOSED).await,
        None => Ok(()),
    }
}

fn is_read(name: &str) -> bool {
    matches!(name, "id" | "title" | "summary" | "published" | "name" | "affiliation" | "doi")
}

fn fill(record: &mut Record, name: &str, content: String) {
    match name {
        "id" => record.id = content.rsplit("/abs/").next().unwrap_or_default().to_owned(),
        "name" => record.authors.extend(bylines::person(&content)),
        _ => roles::meaning(name).map_or(Role::Ignore, |meaning| meaning.role).fill(record, name, content),
    }
}
