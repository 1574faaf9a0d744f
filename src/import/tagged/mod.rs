//! The formats that put a tag before each line: RIS, and the plain text of PubMed, Web of Science, EndNote and RefWorks.

mod endnote;
mod pubmed;
mod refworks;
mod ris;
mod web_of_science;

use super::roles::Role;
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
    /// Moves into a record what the title and abstract tags do not cover.
    complete: fn(&mut Entry, &mut Record),
    /// Tags of unused fields that other formats have too, with the name that they share.
    common_tags: &'static [(&'static str, &'static str)],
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

    async fn hand_over(&self, mut entry: Entry, out: &mut Collector) -> Result<()> {
        // Tags between records, such as a file's own, are no record.
        if !entry.has_first_tag && !entry.has_title {
            return Ok(());
        }
        let title = entry.take_first(self.title_tags).unwrap_or_default();
        let mut texts = self.abstract_tags.iter().map(|tag| clean::one_line(&entry.take_all(tag).join(" ")));
        let text = texts.find(|text| !text.is_empty()).unwrap_or_default();
        let mut record = Record { title, text, ..Record::default() };
        (self.complete)(&mut entry, &mut record);
        let rest = entry.fields.iter().map(|(tag, value)| (self.field_name(tag), clean::one_line(value)));
        // Some databases repeat these under a second tag.
        let unused = rest.filter(|(_, value)| ![&record.title, &record.text].contains(&value)).collect();
        out.put_with(entry.line, record, unused).await
    }

    fn field_name(&self, tag: &str) -> String {
        let common = self.common_tags.iter().find(|(known, _)| *known == tag);
        common.map_or_else(|| format!("{tag} ({})", self.name), |(_, name)| (*name).to_owned())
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

    fn take_all(&mut self, tag: &str) -> Vec<String> {
        let values = self.all(tag).map(str::to_owned).collect();
        self.discard(&[tag]);
        values
    }

    /// The value of the first of these tags that has one, on one line.
    fn take_first(&mut self, tags: &[&str]) -> Option<String> {
        let first = tags.iter().find_map(|tag| self.all(tag).next())?.to_owned();
        self.fields.retain(|(tag, value)| !tags.contains(&tag.as_str()) || value.trim() != first);
        Some(clean::one_line(&first))
    }

    /// Mostly for other forms of the byline, which are outdated as soon as a name is corrected.
    fn discard(&mut self, tags: &[&str]) {
        self.fields.retain(|(tag, _)| !tags.contains(&tag.as_str()));
    }

    /// Fills the place that a column of this name has, from the first of these tags that has a value.
    fn fill(&mut self, record: &mut Record, name: &str, tags: &[&str]) {
        let Some(meaning) = roles::meaning(name) else { return };
        let first = tags.iter().find_map(|tag| self.all(tag).next());
        // A record has only the year of a date.
        let is_date = |value: &&str| meaning.role == Role::Year && value.trim_end_matches('/').len() > 4;
        if let Some(value) = first.filter(is_date).map(clean::one_line).or_else(|| self.take_first(tags)) {
            meaning.role.fill(record, name, value);
        }
    }

    fn list(&mut self, record: &mut Record, field: &str, tag: &str) {
        self.take_all(tag)
            .iter()
            .for_each(|value| roles::append_field(record, field, &clean::one_line(value)));
    }
}

fn is_tag(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_uppercase())
        && text.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit())
}
