use super::{Dialect, Entry, is_tag};
use crate::corpus::Record;
use crate::import::{bylines, ids};

pub(super) const DIALECT: Dialect = Dialect {
    name: "PubMed",
    first_tag: "PMID",
    title_tags: &["TI", "BTI", "TT"],
    abstract_tags: &["AB", "OAB"],
    split,
    complete,
    common_tags: &[("FED", "editor"), ("DP", "date")],
};

/// `FAU - value`, the tag filled up to four places.
fn split(line: &str) -> Option<(&str, &str)> {
    let (tag, rest) = line.split_at_checked(4)?;
    is_tag(tag.trim_end()).then_some((tag.trim_end(), rest.strip_prefix(['-', '–'])?))
}

fn complete(entry: &mut Entry, record: &mut Record) {
    // An `AU` repeats the `FAU` before it in short. Ids also follow investigators, who are not authors.
    let (mut has_full_name, mut is_author) = (false, false);
    for (tag, value) in &entry.fields {
        match tag.as_str() {
            "AU" if std::mem::take(&mut has_full_name) => {}
            "FAU" | "AU" => {
                let name = bylines::person(value);
                (has_full_name, is_author) = (tag == "FAU", name.is_some());
                record.authors.extend(name);
            }
            "CN" => {
                record.authors.extend(bylines::person(value));
                is_author = false;
            }
            "FIR" | "IR" | "FED" | "ED" => is_author = false,
            "AUID" if is_author => {
                record.authors.last_mut().into_iter().for_each(|name| ids::give(name, value))
            }
            "AID" | "LID" if value.trim_end().ends_with("[doi]") => record.doi = Some(value.clone()),
            _ => {}
        }
    }
    entry.discard(&["FAU", "AU", "CN", "AUID"]);
    entry.fill(record, "id", &["PMID"]);
    entry.fill(record, "year", &["DP"]);
    entry.fill(record, "venue", &["JT", "TA", "BTI"]);
    entry.fill(record, "language", &["LA"]);
    entry.fill(record, "volume", &["VI"]);
    entry.fill(record, "issue", &["IP"]);
    entry.fill(record, "pages", &["PG"]);
    entry.list(record, "type", "PT");
    entry.list(record, "affiliations", "AD");
    entry.list(record, "keywords", "OT");
}
