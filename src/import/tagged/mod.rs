//! The formats that put a tag before each line: RIS, and the plain text of PubMed, Web of Science, EndNote and RefWorks.

mod endnote;
mod pubmed;
mod refworks;
mod ris;
mod web_of_science;

use super::text::Text;
use super::{Collector, clean, roles};
use crate::corpus::Record;
use crate::error::Result;

pub(super) struct Dialect {
    name: &'static str,
    /// The tag that starts a record.
    first_tag: &'static str,
    title_tags: &'static [&'static str],
    abstract_tags: &'static [&'static str],
    /// A line's tag and value, if it has a tag.
    split: fn(&str) -> Option<(&str, &str)>,
    /// Adds to a record what the title and abstract tags do not cover.
    complete: fn(&Entry, &mut Record),
}

/// The tags and values of a record. The lines of a value are joined by line ends.
#[derive(Default)]
struct Entry {
    line: usize,
    fields: Vec<(String, String)>,
    has_first_tag: bool,
    has_title: bool,
}

impl Dialect {
    /// Goes by the first record, which some databases put under a few lines of their own.
    pub(super) fn of(head: &str) -> Option<&'static Self> {
        [&ris::DIALECT, &pubmed::DIALECT, &web_of_science::DIALECT, &endnote::DIALECT, &refworks::DIALECT]
            .into_iter()
            .find(|dialect| {
                let lines = head.lines().filter(|line| !line.trim().is_empty());
                let mut tags = lines.map(|line| {
                    (dialect.split)(&line.replace('\u{a0}', " ")).map(|(tag, _)| tag == dialect.first_tag)
                });
                tags.by_ref().take(40).any(|is_first| is_first == Some(true))
                && tags.take(10).any(|tag| tag.is_some())
                // A list of retweets starts its lines with "RT" too.
                && (dialect.first_tag != "RT" || head.contains("\nT1 "))
            })
    }

    async fn hand_over(&self, entry: Entry, out: &mut Collector) -> Result<()> {
        // Tags between records, such as a file's own, are no record.
        if !entry.has_first_tag && !entry.has_title {
            return Ok(());
        }
        let title = entry.first(self.title_tags).unwrap_or_default();
        let paragraphs = self.abstract_tags.iter().map(|tag| entry.all(tag).collect::<Vec<_>>().join(" "));
        let text =
            paragraphs.map(|text| clean::one_line(&text)).find(|text| !text.is_empty()).unwrap_or_default();
        let mut record = Record { title, text, ..Record::default() };
        (self.complete)(&entry, &mut record);
        out.put(entry.line, record).await
    }
}

pub(super) async fn read(mut text: Text<'_>, dialect: &Dialect, out: &mut Collector) -> Result<()> {
    out.name_format(dialect.name);
    let mut entry = Entry::default();
    let mut follows_blank = false;
    while let Some((number, line)) = text.next_line() {
        // Text that was copied from a web page has no-break spaces.
        let line = if line.is_ascii() { line } else { line.replace('\u{a0}', " ") };
        if let Some((tag, value)) = (dialect.split)(&line) {
            let is_first = tag == dialect.first_tag;
            if tag == "ER" || (is_first && entry.has_first_tag) {
                dialect.hand_over(std::mem::take(&mut entry), out).await?;
            }
            if entry.fields.is_empty() || is_first {
                entry.line = number;
            }
            entry.has_first_tag |= is_first;
            entry.has_title |= dialect.title_tags.contains(&tag);
            entry.fields.push((tag.to_owned(), value.trim().to_owned()));
        } else if let Some((tag, value)) = entry.fields.last_mut() {
            // After a blank line, only an abstract can go on. Anything else is a stray line.
            if !follows_blank || dialect.abstract_tags.contains(&tag.as_str()) {
                value.extend(["\n", line.trim()]);
            }
        }
        follows_blank = line.trim().is_empty();
    }
    dialect.hand_over(entry, out).await
}

impl Entry {
    fn all(&self, tag: &str) -> impl Iterator<Item = &str> {
        let values = self.fields.iter().filter(move |(known, _)| known == tag);
        values.map(|(_, value)| value.trim()).filter(|value| !value.is_empty())
    }

    /// The value of the first of these tags that has one, on one line.
    fn first(&self, tags: &[&str]) -> Option<String> {
        tags.iter().find_map(|tag| self.all(tag).next()).map(clean::one_line)
    }

    /// Fills the place that a column of this name has, from the first of these tags that has a value.
    fn fill(&self, record: &mut Record, name: &str, tags: &[&str]) {
        if let (Some(meaning), Some(value)) = (roles::meaning(name), self.first(tags)) {
            meaning.role.fill(record, name, value);
        }
    }

    fn list(&self, record: &mut Record, field: &str, tag: &str) {
        self.all(tag).for_each(|value| roles::append_field(record, field, &clean::one_line(value)));
    }
}

fn is_tag(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_uppercase())
        && text.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit())
}
