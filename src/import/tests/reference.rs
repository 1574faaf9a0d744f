//! Real exports, against counts from independent readers.

use serde_json::{Value, json};

use super::*;
use crate::corpus::Corpus;
use crate::reference_data;

fn read(names: &[&str]) -> Option<Import> {
    let paths: Option<Vec<_>> = names.iter().map(|name| reference_data::path(name)).collect();
    Some(Import::read(&paths?, ImportOptions::default(), |_| {}).unwrap())
}

#[test]
fn every_export_agrees_with_its_independent_reader() {
    let Some(path) = reference_data::path("exports/expected.json") else { return };
    let expected: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    for (name, expected) in expected.as_object().unwrap() {
        let import = read(&[&format!("exports/{name}")]).unwrap();
        let ([file], first) = (&import.report.files[..], &import.records[0]) else { panic!("{name}") };
        let bylines = || import.records.iter().map(|record| record.authors.len());
        let mut found = json!({
            "records": file.read,
            "records_with_abstract": file.read - file.without_abstract,
            "records_without_authors": file.without_authors,
            "max_authors": bylines().max(),
            "first_title": first.title,
        });
        if file.merged == 0 {
            found["author_slots"] = bylines().sum::<usize>().into();
        }
        for (key, value) in found.as_object().unwrap() {
            assert_eq!(value, &expected[key], "{name}: {key}");
        }
        let fullest =
            expected.get("first_authors_full").unwrap_or(&expected["first_authors"]).as_array().unwrap();
        let without_id = fullest.iter().map(|name| name.as_str().unwrap().split(" (").next().unwrap());
        assert_eq!(names(first), without_id.collect::<Vec<_>>(), "{name}");
        assert!(import.tables.iter().all(|table| table.preview.warning().is_none()), "{name}");
    }
}

#[test]
fn three_exports_of_fifty_records_are_fifty_papers() {
    let files = ["exports/wos_plaintext_old.txt", "exports/wos_tab_utf8.txt", "exports/wos_tab_utf16le.txt"];
    let Some(import) = read(&files) else { return };
    assert_eq!((import.records.len(), import.report.total(|file| file.merged)), (50, 100));
}

#[test]
fn scanned_papers_with_unsound_escapes_are_all_read() {
    let Some(import) = read(&["nips-1999-fulltext.jsonl.gz"]) else { return };
    assert_eq!(import.records.len(), 1740);
}

#[test]
fn distinct_papers_of_the_corpora_stay_distinct() {
    // Two of the 2,037 names in NIPS differ only by a hyphen.
    for (name, papers, authors) in [("arxiv-2017/train", 25_735, 9_864), ("nips-1999/train", 1_360, 2_036)] {
        let Some(import) = read(&[&format!("{name}.jsonl.gz")]) else { return };
        let corpus: Corpus = import.records.into_iter().collect();
        assert_eq!((corpus.records().len(), corpus.authors().count()), (papers, authors));
    }
    let Some(twice) = read(&["federalist.jsonl.gz"; 2]) else { return };
    assert_eq!(twice.records.len(), 85);
}
