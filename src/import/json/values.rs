//! Authors and other values, in the shapes that JSON gives them.

use serde_json::Value;

use crate::corpus::{Name, Record};
use crate::import::bylines::{self, Separator};
use crate::import::{ids, roles};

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
    for ids in ["orcid", "ORCID", "id", "ids"].into_iter().filter_map(|key| person.get(key)) {
        text_of(ids).split("; ").for_each(|id| ids::give(name, id));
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

/// The same, but an object without a name stays JSON.
pub(super) fn whole_text_of(value: &Value) -> String {
    match value {
        Value::Array(items) => items.iter().map(whole_text_of).collect::<Vec<_>>().join("; "),
        Value::Object(object) if !object.is_empty() && text_of(value).is_empty() => value.to_string(),
        _ => text_of(value),
    }
}
