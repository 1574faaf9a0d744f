use super::{Dialect, Entry, is_tag};
use crate::corpus::Record;
use crate::import::bylines::{self, Separator};

pub(super) const DIALECT: Dialect = Dialect {
    name: "RIS",
    first_tag: "TY",
    title_tags: &["TI", "T1", "CT", "BT"],
    abstract_tags: &["AB", "N2"],
    split,
    complete,
};

/// `AU  - value`, of which writers drop a space before or after the dash.
fn split(line: &str) -> Option<(&str, &str)> {
    let (tag, rest) = line.trim_start().split_at_checked(2).filter(|(tag, _)| is_tag(tag))?;
    let value = rest.strip_prefix([' ', '\t'])?.trim_start().strip_prefix(['-', '–'])?;
    (rest.starts_with("  -") || value.chars().next().is_none_or(char::is_whitespace)).then_some((tag, value))
}

fn complete(entry: &Entry, record: &mut Record) {
    // A2 holds editors, or in Ovid's files the authors that are cited.
    let tag = if entry.all("AU").next().is_some() { "AU" } else { "A1" };
    // A name is never wrapped, so a further line is a stray one.
    let names = entry
        .all(tag)
        .flat_map(|value| bylines::split(value.lines().next().unwrap_or(value), Separator::Semicolon));
    record.authors = names.filter_map(|name| bylines::person(&name)).collect();
    entry.fill(record, "id", &["ID", "AN"]);
    entry.fill(record, "year", &["PY", "Y1", "DA"]);
    entry.fill(record, "doi", &["DO", "DI"]);
    entry.fill(record, "venue", &["JF", "T2", "JO", "JA", "J2"]);
    entry.fill(record, "language", &["LA"]);
    entry.fill(record, "type", &["TY"]);
    for (field, tag) in Record::RIS_FIELDS {
        entry.fill(record, field, &[tag]);
    }
    entry.list(record, "affiliations", "AD");
    entry.list(record, "keywords", "KW");
}
