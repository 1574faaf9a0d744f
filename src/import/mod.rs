//! Reading the files that people have into records.

use std::io::{self, BufRead, BufReader, Read};

use serde_json::{Map, Value};

use crate::corpus::{Name, Record};
use crate::error::{Error, Result, ensure};

/// Reads JSON Lines, JSON or CSV, plain or gzipped.
pub(crate) fn read(name: &str, input: impl Read) -> Result<Vec<Record>> {
    let objects = objects(input).map_err(|error| Error::new(format!("{name}: {error}.")))?;
    ensure!(!objects.is_empty(), "{name} holds no papers.");
    Ok((1..).zip(objects).map(|(number, object)| record(object, format!("{name}:{number}"))).collect())
}

fn objects(input: impl Read) -> io::Result<Vec<Map<String, Value>>> {
    let mut input = BufReader::with_capacity(1 << 20, input);
    let mut input: Box<dyn BufRead> = if input.fill_buf()?.starts_with(&[0x1f, 0x8b]) {
        Box::new(BufReader::with_capacity(1 << 16, flate2::bufread::MultiGzDecoder::new(input)))
    } else {
        Box::new(input)
    };
    match input.fill_buf()?.trim_ascii_start().first() {
        Some(b'[') => Ok(serde_json::from_reader(input)?),
        Some(b'{') => input.lines().map(|line| Ok(serde_json::from_str(&line?)?)).collect(),
        _ => {
            let mut table = csv::Reader::from_reader(input);
            let header: Vec<_> = table.headers()?.iter().map(str::to_lowercase).collect();
            let object =
                |row: csv::StringRecord| header.iter().cloned().zip(row.iter().map(Value::from)).collect();
            table.records().map(|row| Ok(object(row?))).collect()
        }
    }
}

fn record(object: Map<String, Value>, id: String) -> Record {
    let mut record = Record { id, ..Record::default() };
    for (key, value) in object {
        let text = text_of(value);
        match key.as_str() {
            _ if text.is_empty() => {}
            "id" => record.id = text,
            "title" => record.title = text,
            "text" | "abstract" => record.text = text,
            "authors" => record.authors = text.split(';').map(|name| Name::from(name.trim())).collect(),
            "year" => record.year = text.parse().ok(),
            "document" => record.document = Some(text),
            "categories" => drop(record.fields.insert("category".to_owned(), text)),
            _ => drop(record.fields.insert(key, text)),
        }
    }
    record
}

fn text_of(value: Value) -> String {
    match value {
        Value::String(text) => text,
        Value::Array(items) => items.into_iter().map(text_of).collect::<Vec<_>>().join("; "),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}
