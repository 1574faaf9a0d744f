//! The objects of the services and programs that have a JSON of their own.

use serde_json::{Map, Value};

use super::values::{add_authors, text_of, whole_text_of};
use crate::corpus::{Name, Record};
use crate::import::kept_rows::Unused;
use crate::import::{bylines, clean, roles};

pub(super) fn openalex(work: &Value) -> Record {
    let mut record = pick(
        work,
        &[
            ("id", &["/id"]),
            ("title", &["/title", "/display_name"]),
            ("text", &["/abstract"]),
            ("year", &["/publication_year", "/publication_date"]),
            ("doi", &["/doi"]),
            ("venue", &["/primary_location/source", "/host_venue"]),
            ("category", &["/primary_topic"]),
            ("citations", &["/cited_by_count"]),
            ("volume", &["/biblio/volume"]),
            ("issue", &["/biblio/issue"]),
            ("first_page", &["/biblio/first_page"]),
            ("last_page", &["/biblio/last_page"]),
            ("type", &["/type"]),
            ("language", &["/language"]),
        ],
    );
    if record.text.is_empty() {
        record.text = uninverted(&work["abstract_inverted_index"]);
    }
    for authorship in items(&work["authorships"]) {
        let author = &authorship["author"];
        if author["display_name"].is_string() {
            add_authors(&mut record, author);
        } else {
            record.authors.extend(authorship["raw_author_name"].as_str().and_then(bylines::person));
        }
        roles::append_field(&mut record, "affiliations", &text_of(&authorship["institutions"]));
    }
    record
}

/// OpenAlex gives an abstract as its words, each with its places.
fn uninverted(index: &Value) -> String {
    // On a way through a data frame, the places may have become fractions or texts.
    let number =
        |place: &Value| place.as_f64().or_else(|| place.as_str()?.parse().ok()).map(|place| place as u64);
    let words = index.as_object().into_iter().flatten().filter(|(word, _)| word.len() <= 200);
    let mut placed: Vec<_> = words
        .flat_map(|(word, places)| {
            items(places).filter_map(move |place| Some((number(place)?, word.as_str())))
        })
        .collect();
    placed.sort_unstable();
    placed.into_iter().map(|(_, word)| word).collect::<Vec<_>>().join(" ")
}

pub(super) fn arxiv(paper: &Value) -> Record {
    let mut record = pick(
        paper,
        &[
            ("id", &["/id"]),
            ("title", &["/title"]),
            ("year", &["/versions/0/created", "/update_date"]),
            ("doi", &["/doi"]),
        ],
    );
    record.text = clean::one_line(&text_of(&paper["abstract"]));
    roles::append_field(&mut record, "category", &text_of(&paper["categories"]).replace(' ', ";"));
    for person in items(&paper["authors_parsed"]) {
        let part = |place: usize| person[place].as_str().unwrap_or_default();
        record.authors.extend(bylines::person(&bylines::from_parts(part(0), part(2), part(1))));
        items(person)
            .skip(3)
            .for_each(|place| roles::append_field(&mut record, "affiliations", &text_of(place)));
    }
    record
}

pub(super) fn semantic_scholar(paper: &Value) -> Record {
    let mut record = pick(
        paper,
        &[
            ("id", &["/paperId"]),
            ("title", &["/title"]),
            ("text", &["/abstract", "/text"]),
            ("year", &["/year", "/publicationDate"]),
            ("doi", &["/externalIds/DOI", "/doi"]),
            ("citations", &["/citationCount"]),
            ("venue", &["/venue", "/journal"]),
            ("category", &["/fieldsOfStudy"]),
            ("type", &["/publicationTypes"]),
        ],
    );
    add_authors(&mut record, &paper["authors"]);
    record
}

const CSL: &[(&str, &[&str])] = &[
    ("id", &["/id", "/DOI"]),
    ("title", &["/title/0", "/title"]),
    ("text", &["/abstract"]),
    (
        "year",
        &["/issued/date-parts/0/0", "/published/date-parts/0/0", "/issued/raw", "/issued/literal", "/issued"],
    ),
    ("doi", &["/DOI"]),
    ("citations", &["/is-referenced-by-count"]),
    ("venue", &["/container-title/0", "/container-title"]),
    ("type", &["/type"]),
    ("language", &["/language"]),
    ("keywords", &["/keyword"]),
    ("volume", &["/volume"]),
    ("issue", &["/issue"]),
    ("pages", &["/page"]),
    ("publisher", &["/publisher"]),
];

pub(super) fn csl(item: &Value) -> Record {
    let mut record = pick(item, CSL);
    add_authors(&mut record, &item["author"]);
    record
}

pub(super) fn unused_in_csl(item: &Map<String, Value>) -> Unused {
    let pointers = CSL.iter().flat_map(|(_, pointers)| *pointers);
    let is_used = |key: &str| key == "author" || pointers.clone().any(|pointer| pointer[1..] == *key);
    let text = |value: &Value| match ["/date-parts/0", "/raw", "/literal"]
        .iter()
        .find_map(|part| value.pointer(part))
    {
        Some(date) => text_of(date).replace("; ", "/"),
        None if value[0]["family"].is_string() || value[0]["literal"].is_string() => {
            let mut people = Record::default();
            add_authors(&mut people, value);
            people.authors.into_iter().map(|name| name.written).collect::<Vec<_>>().join("; ")
        }
        None => whole_text_of(value),
    };
    let date = item.get("issued").filter(|date| text(date).len() > "2020".len());
    let rest = item.iter().map(|(key, value)| (key.as_str(), value)).filter(|(key, _)| !is_used(key));
    rest.chain(date.map(|date| ("date", date))).map(|(key, value)| (key.to_owned(), text(value))).collect()
}

pub(super) fn dblp(info: &Value) -> Record {
    let mut record = pick(
        info,
        &[
            ("id", &["/key"]),
            ("title", &["/title"]),
            ("year", &["/year"]),
            ("doi", &["/doi"]),
            ("venue", &["/venue"]),
            ("type", &["/type"]),
            ("volume", &["/volume"]),
            ("pages", &["/pages"]),
        ],
    );
    // DBLP ends every title with a full stop, and gives a sole author without a list.
    record.title.truncate(record.title.trim_end_matches('.').len());
    let authors = &info["authors"]["author"];
    for author in authors.as_array().map_or(std::slice::from_ref(authors), Vec::as_slice) {
        let written = author["text"].as_str().or(author.as_str()).unwrap_or_default();
        // The id says what a namesake's number does.
        let id = author["@pid"].as_str().map(|id| format!("dblp:{}", id.replace('/', "-")));
        let written =
            if id.is_some() { written.trim_end_matches(|c: char| c.is_ascii_digit()) } else { written };
        record
            .authors
            .extend(bylines::person(written).map(|name| Name { ids: id.into_iter().collect(), ..name }));
    }
    record
}

/// The second version of OpenReview's API wraps each value in an object.
pub(super) fn openreview(note: &Value) -> Record {
    let mut record = pick(
        note,
        &[
            ("id", &["/id"]),
            ("title", &["/content/title/value", "/content/title"]),
            ("text", &["/content/abstract/value", "/content/abstract"]),
            ("venue", &["/content/venue/value", "/content/venue"]),
            ("category", &["/content/primary_area/value"]),
            ("keywords", &["/content/keywords/value", "/content/keywords"]),
        ],
    );
    // These tell a withdrawn or deleted submission.
    for (field, value) in [("venueid", &note["content"]["venueid"]["value"]), ("deleted", &note["ddate"])] {
        if !value.is_null() {
            roles::append_field(&mut record, field, &text_of(value));
        }
    }
    const MILLISECONDS_A_YEAR: i64 = 31_556_952_000;
    let time = ["pdate", "cdate", "tcdate"].iter().find_map(|key| note[key].as_i64());
    record.year = time.and_then(|time| clean::year(&(1970 + time / MILLISECONDS_A_YEAR).to_string()));
    let list = |key: &str| note["content"][key].get("value").unwrap_or(&note["content"][key]);
    add_authors(&mut record, list("authors"));
    let ids: Vec<_> = items(list("authorids")).map(text_of).collect();
    for (place, id) in ids.iter().enumerate() {
        if id.contains('@') {
            roles::append_field(&mut record, "emails", id);
        } else if id.starts_with('~') && ids.len() == record.authors.len() {
            record.authors[place].ids.push(format!("openreview:{id}"));
        } else if id.starts_with('~') {
            roles::append_field(&mut record, "authorids", id);
        }
    }
    record
}

/// Fills the place of each name from the first of its JSON pointers that leads to something.
fn pick(object: &Value, places: &[(&str, &[&str])]) -> Record {
    let mut record = Record::default();
    for (name, pointers) in places {
        let mut values = pointers.iter().filter_map(|pointer| object.pointer(pointer)).map(text_of);
        if let (Some(meaning), Some(value)) = (roles::meaning(name), values.find(|value| !value.is_empty())) {
            meaning.role.fill(&mut record, name, value);
        }
    }
    record
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}
