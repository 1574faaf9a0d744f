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
    common_tags: &[("BE", "editor")],
};

/// `AU value`
pub(super) fn split(line: &str) -> Option<(&str, &str)> {
    line.split_at_checked(2).filter(|(tag, rest)| is_tag(tag) && (rest.is_empty() || rest.starts_with(' ')))
}

fn complete(entry: &mut Entry, record: &mut Record) {
    // Among people, addresses and references a further line is a further item. Elsewhere it is wrapped text.
    let lines = |tag| entry.all(tag).flat_map(str::lines);
    let tag = if lines("AF").next().is_some() { "AF" } else { "AU" };
    record.authors = lines(tag).filter_map(bylines::person).collect();
    record.authors.extend(lines("CA").filter_map(bylines::person));
    if entry.all("C3").next().is_none() {
        lines("C1")
            .for_each(|address| roles::append_field(record, "affiliations", address.trim_end_matches('.')));
    }
    ids::hand_out(&mut record.authors, &entry.take_first(&["OI"]).unwrap_or_default());
    entry.discard(&["AF", "AU", "CA", "ER", "EF", "FN", "VR"]);
    for (_, items) in entry.fields.iter_mut().filter(|(tag, _)| ["BE", "C1", "CR"].contains(&tag.as_str())) {
        *items = items.trim().replace('\n', "; ");
    }
    for tag in
        ["UT", "PY", "EA", "DI", "SO", "WC", "C3", "DE", "DT", "LA", "VL", "IS", "BP", "EP", "PU", "SN", "TC"]
    {
        entry.fill(record, web_of_science_column(tag).unwrap_or_default(), &[tag]);
    }
}
