//! A JSON object as a record, going by the names of its keys.

use serde_json::{Map, Value};

use super::services;
use super::values::{add_authors, text_of, whole_text_of};
use crate::corpus::Record;
use crate::import::ids;
use crate::import::kept_rows::Unused;
use crate::import::roles::{self, Role};

/// The name of the object's format, its record, and its unused fields unless it is a service's.
pub(super) fn from_object(mut object: Map<String, Value>) -> (&'static str, Record, Unused) {
    // Crossref's answer about one work.
    if object.contains_key("message-type")
        && let Some(Value::Object(work)) = object.remove("message")
    {
        object = work;
    }
    let has = |key: &str| object.contains_key(key);
    let (format, record) = if has("authorships") || has("abstract_inverted_index") {
        ("OpenAlex", services::openalex(&Value::Object(object)))
    } else if has("authors_parsed") {
        ("arXiv snapshot", services::arxiv(&Value::Object(object)))
    } else if object.get("info").is_some_and(|info| info["title"].is_string()) {
        ("DBLP", services::dblp(&object["info"]))
    } else if object.get("content").is_some_and(Value::is_object) && !has("title") {
        ("OpenReview", services::openreview(&Value::Object(object)))
    } else if has("DOI") && !has("authors") && object.get("title").is_some_and(Value::is_array) {
        ("Crossref", services::csl(&Value::Object(object)))
    } else if has("paperId") {
        ("Semantic Scholar", services::semantic_scholar(&Value::Object(object)))
    } else if has("type") && !has("authors") && !has("text") && (has("issued") || has("container-title")) {
        let unused = services::unused_in_csl(&object);
        return ("CSL-JSON", services::csl(&Value::Object(object)), unused);
    } else {
        let (record, unused) = by_keys(object);
        return ("JSON", record, unused);
    };
    (format, record, Unused::new())
}

fn by_keys(mut object: Map<String, Value>) -> (Record, Unused) {
    // OpenReview has a paper's fields under `content`, and each perhaps under `value`.
    if let Some(Value::Object(content)) =
        object.get_mut("content").filter(|content| content.is_object()).map(Value::take)
    {
        let bare = |(key, mut field): (String, Value)| {
            (key, field.get_mut("value").map(Value::take).unwrap_or(field))
        };
        object.extend(content.into_iter().map(bare));
    }
    let is_empty = |value: &Value| value.is_null() || value == "";
    let mut entries: Vec<_> = object
        .into_iter()
        .filter(|(_, value)| !is_empty(value))
        .map(|(key, value)| (roles::meaning(&key), key, value))
        .collect();
    entries.sort_by_key(|(meaning, ..)| meaning.map(|meaning| (meaning.role as u8, meaning.rank)));
    let (mut record, mut unused, mut last) = (Record::default(), Unused::new(), Role::Field);
    for (meaning, key, value) in entries {
        let role = meaning.map_or(Role::Field, |meaning| meaning.role);
        // Of several keys for one thing, the first is the best.
        let is_second = std::mem::replace(&mut last, role) == role && role != Role::Field;
        match (if is_second { Role::Ignore } else { role }, value) {
            (Role::Authors, value) => add_authors(&mut record, &value),
            (Role::AuthorIds, Value::Array(lists)) if lists.len() == record.authors.len() => {
                for (name, list) in record.authors.iter_mut().zip(&lists) {
                    text_of(list).split("; ").for_each(|id| ids::give(name, id));
                }
            }
            (Role::Text | Role::Title, Value::Array(parts)) => {
                parts.iter().for_each(|part| role.fill(&mut record, &key, text_of(part)));
            }
            // HotCRP keys a paper's conflicts by the reviewers' addresses.
            (Role::Field, Value::Object(conflicts)) if key == "pc_conflicts" => {
                conflicts.keys().for_each(|address| roles::append_field(&mut record, &key, address));
            }
            (role, value) => {
                let shortest_dropped = role.shortest_dropped(&key);
                let whole = shortest_dropped.map(|shortest| (shortest, whole_text_of(&value)));
                let text = if let Value::String(text) = value { text } else { text_of(&value) };
                let dropped = whole.filter(|(shortest, whole)| whole.len() >= *shortest || text.is_empty());
                unused.extend(dropped.map(|(_, whole)| (key.clone(), whole)));
                role.fill(&mut record, &key, text);
            }
        }
    }
    (record, unused)
}
