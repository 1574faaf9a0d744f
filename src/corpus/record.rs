use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// About how many bytes of a text are shown at once.
const PART: usize = 20_000;
const LONGEST_WORD: usize = 100;

/// A paper as a source describes it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Record {
    /// The source's own id, or else one made from the record's place in its file.
    pub id: String,
    pub title: String,
    /// The abstract or the full text.
    pub text: String,
    /// The byline, in order.
    pub authors: Vec<Name>,
    pub year: Option<i32>,
    pub doi: Option<String>,
    /// The longer text that this is a passage of. Its passages stay in one part of any split.
    pub document: Option<String>,
    /// Other short columns, such as `venue` and `affiliations`. Several values are joined by `"; "`.
    pub fields: BTreeMap<String, String>,
    /// Whether the title is only the name of the text's file. Models and shared pages do without such a one.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_named_after_file: bool,
    /// Where a shared page left the text out: the words that models learn from, sorted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) left_out: Option<String>,
    /// And the terms that it held, also sorted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) left_out_terms: Option<String>,
}

/// A name in a byline.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Name {
    /// The fullest form that the source gives, as it is written there.
    pub written: String,
    /// Ids of the person, each with its scheme: `orcid:…`, `scopus:…`, `openalex:…`.
    pub ids: Vec<String>,
}

impl Record {
    /// What exports call everything but the [`Self::fields`].
    pub(crate) const OWN_COLUMNS: [&str; 8] =
        ["id", "title", "authors", "author_ids", "year", "doi", "document", "text"];

    /// The fields that say where a paper appeared, with their RIS tags.
    pub(crate) const RIS_FIELDS: [(&str, &str); 6] = [
        ("volume", "VL"),
        ("issue", "IS"),
        ("first_page", "SP"),
        ("last_page", "EP"),
        ("publisher", "PB"),
        ("issn", "SN"),
    ];

    /// A record with nothing but an id, a text and a byline.
    pub fn new<N: Into<Name>>(id: &str, text: &str, authors: impl IntoIterator<Item = N>) -> Self {
        let authors = authors.into_iter().map(Into::into).collect();
        Self { id: id.to_owned(), text: text.to_owned(), authors, ..Self::default() }
    }

    /// The title, unless it is no part of the paper.
    pub(crate) fn own_title(&self) -> &str {
        if self.is_named_after_file { "" } else { &self.title }
    }

    pub(crate) fn set_title(&mut self, title: String) {
        self.is_named_after_file &= title == self.title;
        self.title = title;
    }

    /// The text, or what models have in its place.
    pub(crate) fn body(&self) -> &str {
        self.left_out.as_ref().unwrap_or(&self.text)
    }

    pub(crate) fn part_count(&self) -> usize {
        self.text.len().div_ceil(PART).max(1)
    }

    /// A long text is shown in parts, which are cut at a space where there is one.
    pub(crate) fn part(&self, number: usize) -> &str {
        let start = |number: usize| {
            let even = self.text.floor_char_boundary(number.saturating_mul(PART));
            let before = self.text[..even].char_indices().rev().take(LONGEST_WORD);
            let space = before.filter(|_| even < self.text.len()).find(|(_, letter)| letter.is_whitespace());
            space.map_or(even, |(at, space)| at + space.len_utf8())
        };
        &self.text[start(number)..start(number.saturating_add(1))]
    }

    /// What lists call it.
    pub(crate) fn label(&self) -> &str {
        if self.title.is_empty() { &self.id } else { &self.title }
    }

    /// The values of one of the [`Self::fields`].
    pub(crate) fn values<'a>(&'a self, field: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        let values = self.fields.get(field).into_iter().flat_map(|joined| joined.split(';'));
        values.map(str::trim).filter(|value| !value.is_empty())
    }

    /// Adds a value to one of the [`Self::fields`], unless it is there.
    pub(crate) fn add_value(&mut self, field: &str, value: &str) {
        let mut values: Vec<_> = self.values(field).collect();
        if !value.is_empty() && !values.contains(&value) {
            values.push(value);
            self.fields.insert(field.to_owned(), values.join("; "));
        }
    }
}

impl From<&str> for Name {
    fn from(written: &str) -> Self {
        written.to_owned().into()
    }
}

impl From<String> for Name {
    fn from(written: String) -> Self {
        Self { written, ids: Vec::new() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_parts_of_a_text_are_short_and_make_it_up() {
        for text in
            ["Bees dance über all. ".repeat(3000), "蜜蜂舞蹈".repeat(5000), "a ".repeat(PART), String::new()]
        {
            let record = Record::new("book", &text, ["Ada"]);
            let parts: Vec<_> = (0..record.part_count()).map(|number| record.part(number)).collect();
            assert_eq!(parts.concat(), text);
            assert!(parts.iter().all(|part| part.len() <= PART + 4 * LONGEST_WORD));
            assert!(!text.contains(' ') || parts.iter().all(|part| part.ends_with(' ')));
            assert_eq!(record.part(usize::MAX), "");
        }
    }
}
