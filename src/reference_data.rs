//! Real corpora for tests. They may not be passed on, so they lie outside the repository.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;

use crate::corpus::Record;

/// A file under `BYLINE_DATA` or `../shared/data`. Says that the test is skipped when it is not there.
pub(crate) fn path(name: &str) -> Option<PathBuf> {
    let beside = || PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../shared/data");
    let path = std::env::var_os("BYLINE_DATA").map_or_else(beside, PathBuf::from).join(name);
    if !path.exists() {
        // Unlike `eprintln!`, this is not swallowed by the test harness.
        writeln!(std::io::stderr(), "skipped: the reference data has no {name}").unwrap();
    }
    path.exists().then_some(path)
}

/// The records of a corpus such as `nips-1999/train`.
pub(crate) fn records(name: &str) -> Option<Vec<Record>> {
    let file = std::fs::File::open(path(&format!("{name}.jsonl.gz"))?).unwrap();
    let record = |line: std::io::Result<String>| {
        let value: serde_json::Value = serde_json::from_str(&line.unwrap()).unwrap();
        let text = |key: &str| value[key].as_str().unwrap_or_default();
        let names = value["authors"].as_array().into_iter().flatten().filter_map(|name| name.as_str());
        let year = value["year"].as_i64().map(|year| year as i32);
        let mut record =
            Record { title: text("title").to_owned(), year, ..Record::new(text("id"), text("text"), names) };
        record.add_value("venue", text("venue"));
        record
    };
    Some(BufReader::new(flate2::read::GzDecoder::new(file)).lines().map(record).collect())
}

/// Each author's books, from files named `Author_Title_Year.txt`.
pub(crate) fn novels() -> Option<Vec<Vec<Record>>> {
    let mut archive = zip::ZipArchive::new(std::fs::File::open(path("novels.zip")?).unwrap()).unwrap();
    let mut books: Vec<_> = (0..archive.len())
        .map(|number| {
            let file = archive.by_index(number).unwrap();
            let name = file.enclosed_name().unwrap().file_stem().unwrap().to_string_lossy().into_owned();
            Record::new(&name, &std::io::read_to_string(file).unwrap(), name.split('_').take(1))
        })
        .collect();
    books.sort_by(|a, b| a.id.cmp(&b.id));
    Some(books.chunk_by(|a, b| a.authors == b.authors).map(Vec::from).collect())
}
