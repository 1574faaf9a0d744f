//! Word's and LibreOffice's texts. Notes, comments and deleted words are left out, and so is the author in the
//! file's properties, who is often the owner of a template.

use rustc_hash::FxHashMap;

use super::Document;
use super::flow::Flow;
use super::line::Style;
use crate::error::Result;
use crate::import::limits::Limits;
use crate::import::text::Text;
use crate::import::xml::{Node, Nodes};

/// Reads `word/document.xml`.
pub(super) fn docx(mut xml: &[u8], limits: Limits) -> Result<Document> {
    let (mut nodes, mut flow) = (Nodes::new(Text::of_utf8(&mut xml)), Flow::new(limits));
    let (mut is_in_run, mut is_in_text) = (false, false);
    while let Some(node) = nodes.next()? {
        match node {
            Node::Open(element) => {
                let name = element.name.as_str();
                if flow.hides_opening(
                    name,
                    matches!(name, "del" | "moveFrom" | "Fallback" | "pPrChange" | "rPrChange"),
                ) {
                    continue;
                }
                let value = element.attribute("val").unwrap_or_default();
                match name {
                    "r" => (is_in_run, flow.is_raised) = (true, false),
                    "t" => is_in_text = true,
                    "pStyle" => flow.style = Style::named(value),
                    "sz" if is_in_run && !flow.is_raised => {
                        flow.size =
                            flow.size.or(value.parse().ok().map(|halves: u16| f32::from(halves) / 2.0));
                    }
                    "vertAlign" => flow.is_raised = is_in_run && value == "superscript",
                    "tab" => flow.push(" "),
                    "noBreakHyphen" => flow.push("-"),
                    "br" | "cr" if flow.style == Style::Title => flow.push(" "),
                    "br" | "cr" => flow.end_paragraph()?,
                    _ => {}
                }
            }
            Node::Text(text) if is_in_text => flow.push(&text),
            Node::Close(name) if !flow.hides_closing(&name) => match name.as_str() {
                "t" => is_in_text = false,
                "r" => is_in_run = false,
                "p" => {
                    flow.end_paragraph()?;
                    (flow.style, flow.size) = (Style::Plain, None);
                }
                _ => {}
            },
            _ => {}
        }
    }
    Ok(Document { lines: flow.finish()?, ..Document::default() })
}

/// What one of an ODT file's own styles adds to the style that it is made from.
#[derive(Default, Clone, Copy)]
struct Look {
    style: Style,
    size: Option<f32>,
    is_raised: bool,
}

/// Reads `content.xml`.
pub(super) fn odt(mut xml: &[u8], limits: Limits) -> Result<Document> {
    let (mut nodes, mut flow) = (Nodes::new(Text::of_utf8(&mut xml)), Flow::new(limits));
    let (mut looks, mut defined) = (FxHashMap::<String, Look>::default(), String::new());
    while let Some(node) = nodes.next()? {
        match node {
            Node::Open(element) => {
                let name = element.name.as_str();
                if flow.hides_opening(
                    name,
                    matches!(
                        name,
                        "note"
                            | "annotation"
                            | "tracked-changes"
                            | "table-of-content"
                            | "binary-data"
                            | "desc"
                    ),
                ) {
                    continue;
                }
                let attribute = |name| element.attribute(name).unwrap_or_default();
                let named = || Look { style: Style::named(attribute("style-name")), ..Look::default() };
                let look = looks.get(attribute("style-name")).copied().unwrap_or_else(named);
                match name {
                    "style" => {
                        attribute("name").clone_into(&mut defined);
                        looks.entry(defined.clone()).or_default().style =
                            Style::named(attribute("parent-style-name"));
                    }
                    "text-properties" => {
                        let look = looks.entry(defined.clone()).or_default();
                        look.size =
                            attribute("font-size").strip_suffix("pt").and_then(|size| size.parse().ok());
                        look.is_raised = attribute("text-position").starts_with("super");
                    }
                    "p" | "h" => {
                        flow.end_paragraph()?;
                        (flow.style, flow.size) =
                            (if name == "h" { Style::Heading } else { look.style }, look.size);
                    }
                    "span" => flow.is_raised = look.is_raised,
                    "s" | "tab" => flow.push(" "),
                    "line-break" => flow.end_paragraph()?,
                    _ => {}
                }
            }
            Node::Text(text) if !flow.is_hiding() => flow.push(&text),
            Node::Close(name) if !flow.hides_closing(&name) && name == "span" => flow.is_raised = false,
            _ => {}
        }
    }
    Ok(Document { lines: flow.finish()?, ..Document::default() })
}
