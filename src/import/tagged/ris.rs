use super::{Dialect, Entry, is_tag};
use crate::corpus::Record;
use crate::import::bylines;

pub(super) const DIALECT: Dialect = Dialect {
    name: "RIS",
    first_tag: "TY",
    title_tags: &["TI", "T1", "CT", "BT"],
    abstract_tags: &["AB", "N2"],
    split,
    complete,
    common_tags: &[
        ("UR", "url"),
        ("N1", "note"),
        ("ED", "editor"),
        ("CY", "place"),
        ("PY", "date"),
        ("DA", "date"),
    ],
};

/// `AU  - value`, of which writers drop a space before or after the dash.
fn split(line: &str) -> Option<(&str, &str)> {
    let (tag, rest) = line.trim_start().split_at_checked(2).filter(|(tag, _)| is_tag(tag))?;
    let value = rest.strip_prefix([' ', '\t'])?.trim_start().strip_prefix(['-', '–'])?;
    (rest.starts_with("  -") || value.chars().next().is_none_or(char::is_whitespace)).then_some((tag, value))
}

fn complete(entry: &mut Entry, record: &mut Record) {
    // A2 holds editors, or in Ovid's files the authors that are cited.
    let tag = if entry.all("AU").next().is_some() { "AU" } else { "A1" };
    // A name is never wrapped, so a further line is a stray one.
    record.authors =
        entry.all(tag).filter_map(|value| value.lines().next()).flat_map(bylines::people).collect();
    entry.discard(&["AU", "A1", "ER"]);
    entry.fill(record, "id", &["ID", "AN"]);
    entry.fill(record, "year", &["PY", "Y1", "DA"]);
    // Databases that predate the DO tag put the DOI among their links or notes.
    let doi = entry.take_first(&["DO", "DI"]);
    let links = ["L3", "M3", "UR", "L1", "L2", "N1"].into_iter().flat_map(|tag| entry.all(tag));
    let is_doi = |value: &&str| {
        value.starts_with("10.") || value.contains("doi.org/10.") || value.to_lowercase().starts_with("doi:")
    };
    record.doi = doi.or_else(|| links.into_iter().find(is_doi).map(str::to_owned));
    entry.fill(record, "venue", &["JF", "T2", "JO", "JA", "J2"]);
    entry.fill(record, "language", &["LA"]);
    entry.fill(record, "type", &["TY"]);
    for (field, tag) in Record::RIS_FIELDS {
        entry.fill(record, field, &[tag]);
    }
    entry.list(record, "affiliations", "AD");
    entry.list(record, "keywords", "KW");
}
