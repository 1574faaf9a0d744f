//! Web pages, and the chapters of an e-book.

use html5gum::{DefaultEmitter, Token, Tokenizer};

use super::Document;
use super::flow::Flow;
use super::line::Style;
use crate::corpus::identity::fold;
use crate::corpus::{Name, Record};
use crate::error::Result;
use crate::import::limits::Limits;
use crate::import::xml::{Element, Node};
use crate::import::{bylines, clean};

const ASIDES: &str = "script style nav footer aside form button select noscript template svg figure title rt";
const BLOCKS: &str =
    "p div br hr li dd dt tr td th pre blockquote section article header main address h1 h2 h3 h4 h5 h6";
const VOID: &str = "br hr img input link meta source wbr";

pub(in crate::import) fn read(html: &str, limits: Limits) -> Result<Document> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let (mut flow, mut tags, mut title) = (Flow::new(limits), Vec::new(), None);
    let mut follows_title = false;
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        let node = match token {
            Token::StartTag(tag) => {
                let attributes =
                    tag.attributes.iter().map(|(name, value)| (text(name), text(value))).collect();
                Node::Open(Element { name: text(&tag.name), attributes })
            }
            Token::EndTag(tag) => Node::Close(text(&tag.name)),
            Token::String(content) => Node::Text(text(&content)),
            _ => continue,
        };
        match &node {
            Node::Open(element) if element.name == "meta" => tags.push(element.clone()),
            Node::Text(text) if follows_title => _ = title.get_or_insert_with(|| fold(text)),
            _ => {}
        }
        follows_title = matches!(&node, Node::Open(element) if element.name == "title");
        add(&mut flow, node)?;
    }
    let mut stated = Record { authors: authors(&tags), ..Record::default() };
    tags.iter().for_each(|tag| note(&mut stated, tag));
    Ok(Document { lines: flow.finish()?, stated, title_hint: title.unwrap_or_default(), is_paged: false })
}

pub(super) fn add(flow: &mut Flow, node: Node) -> Result<()> {
    let is_among = |names: &str, name: &str| names.split(' ').any(|known| known == name);
    match node {
        Node::Open(element) => {
            let (name, class) = (element.name.as_str(), element.attribute("class").unwrap_or_default());
            let is_aside =
                is_among(ASIDES, name) || is_among(class, "pg-boilerplate") || is_among(class, "pagenum");
            if flow.hides_opening(name, is_aside && !is_among(VOID, name)) {
                return Ok(());
            }
            flow.is_raised |= name == "sup";
            if name == "br" && flow.style != Style::Plain {
                flow.push(" ");
            } else if is_among(BLOCKS, name) {
                flow.end_paragraph()?;
                (flow.style, flow.size) = match name {
                    "h1" => (Style::Heading, Some(20.0)),
                    "h2" | "h3" | "h4" => (Style::Heading, None),
                    _ if ["author", "authors", "byline"].iter().any(|own| is_among(class, own)) => {
                        (Style::Author, None)
                    }
                    _ => (Style::Plain, None),
                };
            }
        }
        Node::Text(text) if !flow.is_hiding() => flow.push(&text),
        Node::Close(name) if !flow.hides_closing(&name) => {
            flow.is_raised &= name != "sup";
            if is_among(BLOCKS, &name) && name != "br" {
                flow.end_paragraph()?;
                (flow.style, flow.size) = (Style::Plain, None);
            }
        }
        _ => {}
    }
    Ok(())
}

/// Publishers describe an article in tags for search engines.
fn note(stated: &mut Record, meta: &Element) {
    let (Some(name), Some(content)) = (meta.attribute("name"), meta.attribute("content")) else { return };
    match name.to_lowercase().as_str() {
        "citation_title" | "dc.title" => content.clone_into(&mut stated.title),
        "citation_abstract" => content.clone_into(&mut stated.text),
        "citation_doi" => stated.doi = Some(content.to_owned()),
        "citation_publication_date" | "citation_date" | "dc.date" => {
            stated.year = stated.year.or(clean::year(content))
        }
        _ => {}
    }
}

/// A page may list its authors in several ways, of which the most scholarly counts.
fn authors(tags: &[Element]) -> Vec<Name> {
    let listed = |kind: &str| {
        let tags = tags
            .iter()
            .filter(|tag| tag.attribute("name").is_some_and(|name| name.eq_ignore_ascii_case(kind)));
        tags.filter_map(|tag| tag.attribute("content")).flat_map(bylines::people).collect::<Vec<_>>()
    };
    ["citation_author", "dc.creator", "author"]
        .into_iter()
        .map(listed)
        .find(|names| !names.is_empty())
        .unwrap_or_default()
}
