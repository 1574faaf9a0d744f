//! Telling a text's format from how it starts.

use super::table::{self, Delimited};
use super::tagged::{self, Dialect};
use super::text::Text;
use super::{Collector, atom, bibtex, documents, json, xml_exports};
use crate::error::{Result, error};

pub(super) enum Format {
    Json,
    Atom,
    Xml(&'static xml_exports::Schema),
    Html,
    SpreadsheetXml,
    Tagged(&'static Dialect),
    Bibtex,
    /// With its delimiter.
    Table(u8),
    Prose,
}

pub(super) async fn read(path: &str, mut text: Text<'_>, out: &mut Collector) -> Result<()> {
    out.open_file(path);
    match Format::of(path, text.peek())? {
        Format::Json => json::read(text, out).await,
        Format::Atom => atom::read(text, out).await,
        Format::Xml(schema) => xml_exports::read(text, schema, out).await,
        Format::Html => documents::read(path, documents::html::read(&text.rest(), out.limits)?, out).await,
        Format::SpreadsheetXml => {
            let sheets = table::xml_sheets(text, out.limits)?;
            table::read_sheets(path, sheets, out).await
        }
        Format::Tagged(dialect) => tagged::read(text, dialect, out).await,
        Format::Bibtex => bibtex::read(text, out).await,
        Format::Table(_)
            if out.options.correction(out.tables.len()).is_some_and(|choice| choice.is_plain_text) =>
        {
            out.tables.push(table::Table::taken_as_text(path));
            documents::read_text(path, &text.rest(), out).await
        }
        Format::Table(delimiter) => table::read(path, &mut Delimited::new(text, delimiter), out).await,
        Format::Prose => documents::read_text(path, &text.rest(), out).await,
    }
}

impl Format {
    /// The name decides only where the content does not.
    pub(super) fn of(path: &str, head: &str) -> Result<Self> {
        let refuse = |reason: &str| Err(error!(InvalidInput, "{reason}"));
        let head = head.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        if head.is_empty() {
            return refuse("The file is empty.");
        }
        if json::is_start(head) {
            return Ok(Self::Json);
        }
        let name = path.rsplit('/').next().unwrap_or(path).to_lowercase();
        let extension = name.trim_end_matches(".gz").rsplit_once('.').map_or("", |(_, extension)| extension);
        if matches!(extension, "html" | "htm" | "xhtml") {
            return Ok(Self::Html);
        }
        if let Some(format) = Self::of_markup(head) {
            return format;
        }
        if extension == "txt" && documents::is_gutenberg(head) {
            return Ok(Self::Prose);
        }
        if let Some(dialect) = Dialect::of(head) {
            return Ok(Self::Tagged(dialect));
        }
        let shape = table::Shape::of(head);
        let is_named_table = matches!(extension, "csv" | "tsv" | "tab");
        let is_named_prose = matches!(extension, "txt" | "text" | "md" | "markdown" | "rst" | "tex" | "");
        let controls = head.chars().filter(|c| c.is_control() && !c.is_whitespace()).count();
        if controls * 50 > head.len() {
            refuse("This is not text. Export the papers as CSV, RIS, BibTeX or JSON, in UTF-8.")
        } else if shape.known_columns >= 2 {
            Ok(Self::Table(shape.delimiter))
        } else if head.lines().any(|line| bibtex::entry_kind(line).is_some()) {
            Ok(Self::Bibtex)
        } else if extension.starts_with("json") || head.lines().take(20).any(|line| line.starts_with("{\"")) {
            Ok(Self::Json)
        } else if is_named_table || (shape.is_regular && (shape.delimiter == b'\t' || !is_named_prose)) {
            Ok(Self::Table(shape.delimiter))
        } else if is_named_prose {
            Ok(Self::Prose)
        } else {
            refuse(
                "This is in no format that Byline knows. Export the papers as CSV, RIS, BibTeX or JSON. If it is \
                 one text in plain words, give it the ending .txt.",
            )
        }
    }

    fn of_markup(head: &str) -> Option<Result<Self>> {
        let start = head[..head.floor_char_boundary(1000)].to_lowercase();
        let starts = |openings: &[&str]| openings.iter().any(|opening| start.starts_with(opening));
        let refuse = |reason: &str| Some(Err(error!(InvalidInput, "{reason}")));
        if !start.starts_with('<') {
            None
        } else if start.contains("<feed") {
            Some(Ok(Self::Atom))
        } else if start.contains("<pubmedarticle") || start.contains("<pubmedbookarticle") {
            Some(Ok(Self::Xml(&xml_exports::PUBMED)))
        } else if start.contains("<xml>") && start.contains("<records") {
            Some(Ok(Self::Xml(&xml_exports::ENDNOTE)))
        } else if start.contains("office:spreadsheet") {
            Some(Ok(Self::SpreadsheetXml))
        } else if starts(&["<!doctype html", "<html"]) {
            refuse(
                "This is a web page. Use the site's export to get the papers as CSV, RIS or BibTeX. To read the page as a text, give it the ending .html.",
            )
        } else if starts(&["<?xml", "<!doctype", "<xml"]) {
            refuse("Byline reads the XML of arXiv, PubMed and EndNote only. Export as RIS, BibTeX or CSV.")
        } else {
            None
        }
    }
}
