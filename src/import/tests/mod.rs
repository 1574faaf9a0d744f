mod archives;
mod awkward;
mod bad_input;
mod documents;
mod formats;
mod fuzz;
mod reference;
mod tables;

use std::io::{Cursor, Write};
use std::path::PathBuf;

use super::*;

/// Every fixture holds the same two papers.
fn fixtures() -> Vec<(String, Vec<u8>)> {
    let folder = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/import");
    let read = |path: PathBuf| {
        (path.file_name().unwrap().to_string_lossy().into_owned(), std::fs::read(path).unwrap())
    };
    let mut files: Vec<_> =
        std::fs::read_dir(folder).unwrap().map(|entry| read(entry.unwrap().path())).collect();
    files.sort();
    files
}

fn fixture(name: &str) -> Vec<u8> {
    fixtures().into_iter().find(|(other, _)| other == name).unwrap().1
}

fn import_within(limits: Limits, files: &[(&str, &[u8])], options: ImportOptions) -> Result<Import> {
    let input = |(name, bytes): &(&str, &[u8])| {
        Input::new(name.to_string(), bytes.len() as u64, Cursor::new(bytes.to_vec()))
    };
    Import::job_within(limits, files.iter().map(input).collect(), options.clone())?
        .run(|_| {})
        .map(|import| import.into_papers(&options))
}

fn import_all(files: &[(&str, &[u8])]) -> Import {
    import_within(Limits::DEFAULT, files, ImportOptions::default()).unwrap()
}

pub(crate) fn import(name: &str, contents: impl AsRef<[u8]>) -> Import {
    import_all(&[(name, contents.as_ref())])
}

fn names(record: &Record) -> Vec<&str> {
    record.authors.iter().map(|name| name.written.as_str()).collect()
}

fn titles(import: &Import) -> Vec<&str> {
    import.records.iter().map(|record| record.title.as_str()).collect()
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        writer.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}
