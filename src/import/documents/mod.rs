//! Files that are one text each: plain texts, PDFs, word processors' files, e-books and web pages.

mod byline;
mod flow;
mod gutenberg;
mod headings;
pub(super) mod html;
mod line;
mod office;
mod package;
mod parts;
mod paths;
pub(super) mod pdf;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub(super) use self::gutenberg::is_gutenberg;
use self::line::Line;
pub(super) use self::package::Package;
use self::parts::Parts;
pub(super) use self::paths::Folders;
use super::{Collector, bylines, clean};
use crate::corpus::{Name, Record};
use crate::error::{Result, ensure};

pub(super) const TEXT_FILES: &str = "Text files";
pub(super) const DOCUMENTS: &str = "Documents";
const OPENING_BYTES: usize = 300;

#[derive(Default)]
pub(super) struct Document {
    lines: Vec<Line>,
    is_paged: bool,
    /// What the file says about itself in a form that can be trusted.
    stated: Record,
    /// The folded title in the file's properties, which counts only if the text has it too.
    title_hint: String,
}

/// What was taken from a document, for the user to correct.
#[derive(Clone, Serialize, Deserialize, Tsify)]
pub(crate) struct FrontMatter {
    /// The place of its record in the import.
    pub(super) record: usize,
    file: String,
    title: String,
    authors: Vec<String>,
    year: Option<i32>,
    doi: Option<String>,
    pub(super) summary: String,
    /// The first words after the abstract.
    opening: String,
}

pub(super) async fn read_text(path: &str, text: &str, out: &mut Collector) -> Result<()> {
    out.name_format(TEXT_FILES);
    let (mut record, book) = (out.folders.describe(path), gutenberg::parts(text));
    if record.authors.is_empty() && !paths::is_unsigned(path) {
        record.authors = book.author.map(bylines::people).unwrap_or_default();
    }
    if let Some(title) = book.title {
        (record.title, record.is_named_after_file) = (title.to_owned(), false);
    }
    record.text = book.text.to_owned();
    out.put(1, record).await
}

pub(super) async fn read(path: &str, mut document: Document, out: &mut Collector) -> Result<()> {
    out.open_file(path);
    out.name_format(DOCUMENTS);
    gutenberg::trim(&mut document.lines);
    ensure!(!document.lines.is_empty(), InvalidInput, "The document holds no text.");
    let (parts, stated, named) = (Parts::of(&document), document.stated, out.folders.describe(path));
    let summary = if stated.text.is_empty() { parts.summary } else { stated.text };
    let printed: Vec<_> = parts.authors.iter().filter_map(|name| bylines::person(name)).collect();
    // A paper is by those who sign it, wherever it is filed. An essay is by the student in whose folder it lies.
    let is_person = |name: &Name| paths::names_author(path) || bylines::shape::is_full_name(&name.written);
    let is_filed = out.folders.is_one_of_several(path);
    let filed: Vec<_> = named
        .authors
        .into_iter()
        .filter(|name| is_filed || (summary.is_empty() && is_person(name)))
        .collect();
    let bylines = if paths::is_unsigned(path) {
        vec![]
    } else if is_filed && summary.is_empty() {
        vec![filed, stated.authors, printed]
    } else {
        vec![stated.authors, printed, filed]
    };
    let has_body = summary.is_empty() || !out.options.abstracts_only;
    let title = [stated.title, parts.title].into_iter().find(|title| !title.is_empty());
    let record = Record {
        is_named_after_file: title.is_none() && named.is_named_after_file,
        title: title.unwrap_or(named.title),
        text: joined(&summary, if has_body { &parts.body } else { "" }),
        authors: bylines.into_iter().find(|names| !names.is_empty()).unwrap_or_default(),
        year: stated.year.or(named.year).or(parts.year),
        doi: stated.doi.or(parts.doi),
        ..Record::new(path, "", [""; 0])
    };
    let place = out.records.len();
    out.put(1, record).await?;
    if let Some(record) = out.records.get(place) {
        // Cleaning may have shortened the abstract.
        let paragraphs = summary.split("\n\n").filter(|paragraph| !paragraph.is_empty());
        let length: usize = record.text.split_inclusive("\n\n").take(paragraphs.count()).map(str::len).sum();
        let (summary, body) = record.text.split_at(length);
        out.documents.push(FrontMatter {
            record: place,
            file: path.to_owned(),
            title: record.title.clone(),
            authors: record.authors.iter().map(|name| name.written.clone()).collect(),
            year: record.year,
            doi: record.doi.clone(),
            summary: summary.trim_end().to_owned(),
            opening: body[..body.floor_char_boundary(OPENING_BYTES)].to_owned(),
        });
    }
    Ok(())
}

impl FrontMatter {
    /// Puts this in the place of what was `found` in a record.
    pub(super) fn correct(&self, found: &Self, record: &mut Record, abstracts_only: bool) {
        let body = record.text.strip_prefix(&found.summary).unwrap_or(&record.text);
        let has_body = !abstracts_only || self.summary.trim().is_empty();
        record.text = joined(&self.summary, if has_body { body } else { "" });
        record.set_title(clean::one_line(&self.title));
        record.authors = self.authors.iter().filter_map(|name| bylines::as_written(name)).collect();
        (record.year, record.doi) = (self.year, self.doi.as_deref().and_then(clean::doi));
    }
}

fn joined(summary: &str, body: &str) -> String {
    format!("{}\n\n{}", summary.trim(), body.trim()).trim().to_owned()
}
