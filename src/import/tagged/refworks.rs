use super::{Dialect, Entry, web_of_science};
use crate::corpus::Record;
use crate::import::bylines;

pub(super) const DIALECT: Dialect = Dialect {
    name: "RefWorks",
    first_tag: "RT",
    title_tags: &["T1"],
    abstract_tags: &["AB"],
    split: web_of_science::split,
    complete,
    common_tags: &[
        ("UL", "url"),
        ("LK", "url"),
        ("NO", "note"),
        ("A2", "editor"),
        ("PP", "place"),
        ("ED", "edition"),
        ("SN", "issn"),
        ("FD", "date"),
    ],
};

fn complete(entry: &mut Entry, record: &mut Record) {
    record.authors =
        entry.take_all("A1").iter().flat_map(|value| value.lines()).flat_map(bylines::people).collect();
    entry.fill(record, "year", &["YR", "FD"]);
    entry.fill(record, "venue", &["JF", "JO", "T2"]);
    for (field, tag) in [
        ("id", "ID"),
        ("doi", "DO"),
        ("type", "RT"),
        ("language", "LA"),
        ("volume", "VO"),
        ("issue", "IS"),
        ("first_page", "SP"),
        ("last_page", "OP"),
        ("publisher", "PB"),
    ] {
        entry.fill(record, field, &[tag]);
    }
    entry.list(record, "affiliations", "AD");
    entry.list(record, "keywords", "K1");
}
