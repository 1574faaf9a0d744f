use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};

use serde::Serialize;

use crate::corpus::Record;

#[derive(Serialize)]
struct Line<'a> {
    id: &'a str,
    title: &'a str,
    authors: Vec<&'a str>,
    year: Option<i32>,
    text: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    doi: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    document: Option<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    author_ids: Vec<&'a [String]>,
    #[serde(flatten)]
    fields: BTreeMap<&'a String, &'a String>,
}

/// Writes records as JSON Lines, which [`super::Import`] reads back.
pub fn write_json_lines(records: &[Record], output: impl Write) -> io::Result<()> {
    let mut output = BufWriter::new(output);
    for record in records {
        let has_ids = record.authors.iter().any(|name| !name.ids.is_empty());
        let line = Line {
            id: &record.id,
            title: &record.title,
            authors: record.authors.iter().map(|name| name.written.as_str()).collect(),
            year: record.year,
            text: &record.text,
            doi: record.doi.as_deref(),
            document: record.document.as_deref(),
            author_ids: record.authors.iter().filter(|_| has_ids).map(|name| &name.ids[..]).collect(),
            fields: record
                .fields
                .iter()
                .filter(|(name, _)| !Record::OWN_COLUMNS.contains(&name.as_str()))
                .collect(),
        };
        serde_json::to_writer(&mut output, &line)?;
        output.write_all(b"\n")?;
    }
    output.flush()
}
