//! What conference systems mean by the columns of their exports of submissions.

use crate::corpus::Record;
use crate::corpus::identity::fold;
use crate::import::bylines::{self, Separator};

/// Columns that hold the id of a submission, although in a bibliography they would not.
const ID_COLUMNS: [&str; 14] = [
    "paper",
    "submission",
    "manuscriptid",
    "manuscriptnumber",
    "manuscript",
    "manuscriptno",
    "msid",
    "papernumber",
    "paperno",
    "submissionnumber",
    "submissionno",
    "number",
    "no",
    "nr",
];

pub(crate) fn holds_ids(column: &str) -> bool {
    fold(column) == "forum" || ID_COLUMNS.contains(&fold(column).as_str())
}

/// Gives a record its id, and parts the authors whom HotCRP groups before their common affiliation.
pub(super) fn as_submission(mut record: Record) -> Record {
    // OpenReview shows a number, but its uploads need the id that ends a forum's address.
    let forum = field(&record, "forum").and_then(|address| address.rsplit("id=").next()?.split('&').next());
    let other =
        || ID_COLUMNS.iter().filter(|_| is_invented_id(&record.id)).find_map(|name| field(&record, name));
    if let Some(id) = forum.or_else(other) {
        record.id = id.to_owned();
    }
    for name in std::mem::take(&mut record.authors) {
        let is_group =
            name.written.contains(',') && name.written.ends_with(')') || name.written.contains(" and ");
        match is_group {
            true => bylines::add(&mut record, &name.written, Separator::Automatic),
            false => record.authors.push(name),
        }
    }
    record
}

/// Whether the id is only a file's name, or a place in a file, such as `submissions.csv:2`.
pub(super) fn is_invented_id(id: &str) -> bool {
    // A second one from the same place has a number in brackets.
    let id = id.strip_suffix(')').and_then(|id| id.rsplit_once(" (")).map_or(id, |(id, _)| id);
    let file = id.trim_end_matches(|c: char| c.is_ascii_digit() || c == ':');
    let is_place = id[file.len()..].starts_with(':') && file.contains('.');
    is_place || [".pdf", ".txt", ".docx", ".md"].iter().any(|ending| id.to_lowercase().ends_with(ending))
}

/// Whether it was withdrawn, deleted, rejected without review or never submitted.
pub(super) fn is_withdrawn(record: &Record) -> bool {
    const STATES: [&str; 6] = ["withdr", "deskrej", "delete", "draft", "notsubmitted", "unsubmitted"];
    let says = |name| field(record, name).map(fold).unwrap_or_default();
    let states =
        ["status", "paperstatus", "submissionstatus", "state", "decision", "venue", "venueid"].map(says);
    let flags = ["withdrawn", "deleted", "draft"].map(says);
    states.iter().any(|state| STATES.iter().any(|word| state.contains(word)))
        || flags.iter().any(|flag| !["", "no", "n", "false", "0"].contains(&flag.as_str()))
        || says("submitted") == "false"
}

fn field<'a>(record: &'a Record, name: &str) -> Option<&'a str> {
    record
        .fields
        .iter()
        .find(|(own, value)| fold(own) == name && !value.is_empty())
        .map(|(_, value)| value.as_str())
}
