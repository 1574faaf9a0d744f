use super::{Dialect, Entry, is_tag};
use crate::corpus::Record;
use crate::import::table::web_of_science_column;
use crate::import::{bylines, ids, roles};

pub(super) const DIALECT: Dialect = Dialect {
    name: "Web of Science",
    first_tag: "PT",
    title_tags: &["TI"],
    abstract_tags: &["AB"],
    split,
    complete,
};

/// `AU value`
pub(super) fn split(line: &str) -> Option<(&str, &str)> {
    line.split_at_checked(2).filter(|(tag, rest)| is_tag(tag) && (rest.is_empty() || rest.starts_with(' ')))
}

fn complete(entry: &Entry, record: &mut Record) {
    // Among authors and addresses a further line is a further item. Elsewhere it is wrapped text.
    let lines = |tag| entry.all(tag).flat_map(str::lines);
    let tag = if lines("AF").next().is_some() { "AF" } else { "AU" };
    record.authors = lines(tag).filter_map(bylines::person).collect();
    record.authors.extend(lines("CA").filter_map(bylines::person));
    ids::hand_out(&mut record.authors, &entry.first(&["OI"]).unwrap_or_default());
    if entry.first(&["C3"]).is_none() {
        lines("C1")
            .for_each(|address| roles::append_field(record, "affiliations", address.trim_end_matches('.')));
    }
    for tag in
        ["UT", "PY", "EA", "DI", "SO", "WC", "C3", "DE", "DT", "LA", "VL", "IS", "BP", "EP", "PU", "SN", "TC"]
    {
        entry.fill(record, web_of_science_column(tag).unwrap_or_default(), &[tag]);
    }
}
