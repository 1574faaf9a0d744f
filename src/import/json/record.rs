//! A JSON object as a record, going by the names of its keys.

use serde_json::{Map, Value};

use super::services;
use crate::corpus::{Name, Record};
use crate::import::bylines::{self, Separator};
use crate::import::ids;
use crate::import::roles::{self, Role};

/// The record, and the name of the format that it is in.
pub(super) fn from_object(object: Map<String, Value>) -> (&'static str, Record) {
    let has = |key: &str| object.contains_key(key);
    if has("authorships") || has("abstract_inverted_index") {
        ("OpenAlex", services::openalex(&Value::Object(object)))
    } else if has("authors_parsed") {
        ("arXiv snapshot", services::arxiv(&Value::Object(object)))
    } else if has("paperId") {
        ("Semantic Scholar", services::semantic_scholar(&Value::Object(object)))
    } else if has("type") && !has("authors") && !has("text") && (has("issued") || has("container-title")) {
        ("CSL-JSON", services::csl(&Value::Object(object)))
    } else {
        ("JSON", by_keys(object))
    }
}

fn by_keys(object: Map<String, Value>) -> Record {
    let is_empty = |value: &Value| value.is_null() || value == "";
    let mut entries: Vec<_> = object
        .into_iter()
        .filter(|(_, value)| !is_empty(value))
        .map(|(key, value)| (roles::meaning(&key), key, value))
        .collect();
    entries.sort_by_key(|(meaning, ..)| meaning.map(|meaning| (meaning.role as u8, meaning.rank)));
    entries.dedup_by(|(later, ..), (better, ..)| {
        later.zip(*better).is_some_and(|(a, b)| a.role != Role::Field && a.role == b.role)
    });
    let mut record = Record::default();
    for (meaning, key, value) in entries {
        match (meaning.map_or(Role::Field, |meaning| meaning.role), value) {
            (Role::Authors, value) => add_authors(&mut record, &value),
            (Role::AuthorIds, Value::Array(lists)) if lists.len() == record.authors.len() => {
                for (name, list) in record.authors.iter_mut().zip(&lists) {
                    text_of(list).split("; ").for_each(|id| ids::give(name, id));
                }
            }
            (Role::Text | Role::Title, Value::Array(parts)) => {
                let role = meaning.map_or(Role::Text, |meaning| meaning.role);
                parts.iter().for_each(|part| role.fill(&mut record, &key, text_of(part)));
            }
            // HotCRP keys a paper's conflicts by the reviewers' addresses.
            (Role::Field, Value::Object(conflicts)) if key == "pc_conflicts" => {
                conflicts.keys().for_each(|address| roles::append_field(&mut record, &key, address));
            }
            (role, Value::String(text)) => role.fill(&mut record, &key, text),
            (role, value) => role.fill(&mut record, &key, text_of(&value)),
        }
    }
    record
}

pub(super) fn add_authors(record: &mut Record, authors: &Value) {
    match authors {
        Value::String(byline) => bylines::add(record, byline, Separator::Automatic),
        Value::Array(people) => people.iter().for_each(|person| add_person(record, person)),
        person => add_person(record, person),
    }
}

fn add_person(record: &mut Record, person: &Value) {
    let part = |keys: &[&str]| keys.iter().find_map(|key| person[key].as_str()).unwrap_or_default();
    let name = if person.is_object() {
        let whole = part(&["name", "literal", "display_name", "full_name"]);
        let family =
            [part(&["dropping-particle"]), part(&["non-dropping-particle"]), part(&["family", "lastName"])]
                .join(" ");
        let spoken =
            [part(&["first", "given_name", "first_name"]), part(&["last", "family_name", "last_name"])]
                .join(" ");
        let inverted = bylines::from_parts(&family, part(&["suffix"]), part(&["given", "firstName"]));
        [whole, &inverted, &spoken].into_iter().find_map(bylines::person)
    } else {
        // Whoever made a list of names has already chosen how each is written.
        bylines::as_written(&text_of(person))
    };
    let Some(mut name) = name else { return };
    give_ids(&mut name, person);
    record.authors.push(name);
    for (field, key) in
        [("affiliations", "affiliation"), ("affiliations", "affiliations"), ("emails", "email")]
    {
        if !person[key].is_null() {
            roles::append_field(record, field, &text_of(&person[key]));
        }
    }
}

fn give_ids(name: &mut Name, person: &Value) {
    for key in ["orcid", "ORCID", "id", "ids"] {
        text_of(&person[key]).split("; ").for_each(|id| ids::give(name, id));
    }
    if let Some(id) = person["authorId"].as_str() {
        ids::give(name, &format!("semanticscholar:{id}"));
    }
}

/// A value as text: a list joined by `"; "`, an object by its name.
pub(super) fn text_of(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(text_of).collect::<Vec<_>>().join("; "),
        Value::Object(object) => {
            object.get("display_name").or(object.get("name")).map(text_of).unwrap_or_default()
        }
        Value::Number(_) | Value::Bool(_) => value.to_string(),
    }
}
