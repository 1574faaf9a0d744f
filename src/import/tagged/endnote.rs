use super::{Dialect, Entry};
use crate::corpus::Record;
use crate::import::bylines;

pub(super) const DIALECT: Dialect = Dialect {
    name: "EndNote",
    first_tag: "0",
    title_tags: &["T"],
    abstract_tags: &["X"],
    split,
    complete,
    common_tags: &[
        ("U", "url"),
        ("Z", "note"),
        ("E", "editor"),
        ("C", "place"),
        ("S", "series"),
        ("7", "edition"),
        ("@", "isbn"),
        ("D", "date"),
        ("8", "date"),
    ],
};

/// `%A value`
fn split(line: &str) -> Option<(&str, &str)> {
    let (tag, rest) = line.strip_prefix('%')?.split_at_checked(1)?;
    (tag != " " && (rest.is_empty() || rest.starts_with([' ', '\t']))).then_some((tag, rest))
}

fn complete(entry: &mut Entry, record: &mut Record) {
    record.authors =
        entry.take_all("A").iter().flat_map(|value| value.lines()).flat_map(bylines::people).collect();
    // Each link has a line of its own.
    let links = entry.take_all("U");
    entry
        .fields
        .extend(links.iter().flat_map(|links| links.lines()).map(|link| ("U".to_owned(), link.to_owned())));
    entry.fill(record, "id", &["M", "F"]);
    entry.fill(record, "year", &["D", "8"]);
    entry.fill(record, "venue", &["J", "B"]);
    for (field, tag) in [
        ("doi", "R"),
        ("type", "0"),
        ("language", "G"),
        ("volume", "V"),
        ("issue", "N"),
        ("pages", "P"),
        ("publisher", "I"),
    ] {
        entry.fill(record, field, &[tag]);
    }
    entry.list(record, "affiliations", "+");
    entry
        .take_all("K")
        .iter()
        .for_each(|keywords| crate::import::roles::append_field(record, "keywords", keywords));
}
