//! Files that were once misread, and others of their kinds.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::*;
use crate::corpus::{Corpus, tokens};

fn awkward(name: &str) -> Vec<u8> {
    std::fs::read(PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/awkward").join(name))
        .unwrap()
}

fn byline(cell: &str) -> Vec<String> {
    let import = import("a.csv", format!("title,authors\nBees,\"{cell}\"\n"));
    names(&import.records[0]).into_iter().map(str::to_owned).collect()
}

fn with(options: impl FnOnce(&mut ImportOptions), bytes: &[u8]) -> Import {
    let mut chosen = ImportOptions::default();
    options(&mut chosen);
    import_within(Limits::DEFAULT, &[("a.csv", bytes)], chosen).unwrap()
}

#[test]
fn every_awkward_file_gives_its_right_result() {
    let expected: Value = serde_json::from_slice(&awkward("expected.json")).unwrap();
    let words = |bylines: &Value| -> Vec<Vec<BTreeSet<String>>> {
        let bylines: Vec<Vec<String>> = serde_json::from_value(bylines.clone()).unwrap();
        bylines
            .iter()
            .map(|names| names.iter().map(|name| tokens::words(name).into_iter().collect()).collect())
            .collect()
    };
    for (name, expected) in expected.as_object().unwrap() {
        let import = import(name, awkward(name));
        let found = json!({
            "records": import.records.len(),
            "titles": titles(&import),
            "years": import.records.iter().map(|record| record.year).collect::<Vec<_>>(),
            "authors": import.records.iter().map(names).collect::<Vec<_>>(),
            "people": import.records.iter().cloned().collect::<Corpus>().authors().count(),
        });
        for (key, value) in expected.as_object().unwrap() {
            match key.as_str() {
                "why" => {}
                // Whether these are one person is left to the grouping of people, so the import only warns.
                "people" if name == "stroke-letters.csv" => {
                    assert!(import.warnings()[0].contains("“Łucja Wrona” and “Lucja Wrona”"));
                }
                "authors" => assert_eq!(words(&found[key]), words(value), "{name}"),
                "text_contains" => {
                    assert!(import.records[0].text.contains(value[0].as_str().unwrap()), "{name}")
                }
                _ => assert_eq!(&found[key], value, "{name}: {key}"),
            }
        }
    }
}

#[test]
fn present_headers_keep_ids_and_venues() {
    for (name, id, venue) in [
        ("openalex-2026.csv", "W100000001", "Hive Letters"),
        ("dimensions-anthology.csv", "pub.1", "Hive Letters"),
        ("dblp.json", "dblp.json:1", "Hive"),
    ] {
        let record = import(name, awkward(name)).records.remove(0);
        assert_eq!(
            (record.id.as_str(), record.title.as_str(), record.fields["venue"].as_str()),
            (id, "How bees dance", venue)
        );
    }
    let dspace = "dc.contributor.author,dc.date.accessioned,dc.date.issued,dc.description.abstract[en],dc.title[en_US]\n\
        \"Moor, Ada||Lind, Bo\",2024,2019,They dance.,Bees";
    let record = import("a.csv", dspace).records.remove(0);
    assert_eq!(
        (names(&record), record.year, record.text.as_str()),
        (vec!["Moor, Ada", "Lind, Bo"], Some(2019), "They dance.")
    );
}

#[test]
fn untidy_bylines_come_apart() {
    for cell in [
        "Ada Moor und Bo Lind",
        "Ada Moor y Bo Lind",
        "Ada Moor/Bo Lind",
        "Ada Moor · Bo Lind",
        "Ada MoorBo Lind",
        "Ada Moor¹², Bo Lind³*",
        "Ada Moor 1, 2, Bo Lind 3",
        "Ada Moor, MD, Bo Lind, MD",
        "Ada Moor PhD; Bo Lind, M.Sc., RN",
        "Ada Moor (ada@example.org), Bo Lind bo@example.org",
    ] {
        assert_eq!(byline(cell), ["Ada Moor", "Bo Lind"], "{cell}");
    }
    assert_eq!(byline("Moor, Ada / Lind, Bo"), ["Moor, Ada", "Lind, Bo"]);
    assert_eq!(byline("Ada McMoorBo DeLind"), ["Ada McMoor", "Bo DeLind"]);
}

#[test]
fn names_that_only_look_untidy_stay_whole() {
    for name in [
        "José Ortega y Gasset",
        "Ortega y Gasset, José",
        "Ada MacMoor",
        "YoungJin Park",
        "Moor, MD",
        "Lind, MPH",
        "Student 12",
        "Wei Wang 0001",
        "Null, Ada",
    ] {
        assert_eq!(byline(name), [name]);
    }
    for name in ["García Lomas, María José", "Park, Jr., Kim", "佐藤, 花子", "Centers for Bees and Wasps"]
    {
        assert_eq!(
            names(&import("a.ris", format!("TY  - JOUR\nTI  - Bees\nAU  - {name}\n")).records[0]),
            [name]
        );
    }
}

#[test]
fn a_name_that_is_still_odd_is_reported() {
    for name in ["Ada Moor Bo Lind Cy Park Di Roy", "Ada Moor 12 Hill Lane", "ada@example.org"] {
        assert!(
            import("a.csv", format!("title,authors,text\nBees,{name},They dance.")).warnings()[0]
                .contains(name)
        );
    }
}

#[test]
fn the_user_can_join_names_choose_any_separator_and_do_without_a_header() {
    let joined = import("a.csv", "Title,First name,Last name\nBees,Ada,Moor\nBees,Bo,Lind");
    assert_eq!(joined.records.iter().map(names).collect::<Vec<_>>(), [["Moor, Ada"], ["Lind, Bo"]]);
    let marked =
        with(|options| options.separate_authors_by("::").unwrap(), b"title,authors\nBees,Moor::Lind");
    assert_eq!(names(&marked.records[0]), ["Moor", "Lind"]);
    let headless = with(ImportOptions::expect_no_header, b"How bees dance,Ada Moor\nHow ice moves,Bo Lind");
    assert_eq!(titles(&headless), ["How bees dance", "How ice moves"]);
    let chosen = with(
        |options| options.assign_column("who", "authors").unwrap(),
        b"title,authors,author,who\nBees,X,Y,",
    );
    assert!(chosen.records[0].authors.is_empty());
}

#[test]
fn chapters_stay_apart_and_editorials_merge_in_any_number() {
    let chapters: String =
        (0..200).map(|number| format!("Chapter {number},Ada Moor,2019,10.5555/book\n")).collect();
    let editorials: String = (0..200u8)
        .map(|number| {
            format!(
                "Editorial,Ada M{}{},2019,\n",
                char::from(b'a' + number / 20),
                char::from(b'a' + number % 20)
            )
        })
        .collect();
    for rows in [chapters, editorials] {
        let file = format!("title,authors,year,doi\n{rows}");
        assert_eq!(import("a.csv", &file).records.len(), 200);
        assert_eq!(import_all(&[("a.csv", file.as_bytes()), ("b.csv", file.as_bytes())]).records.len(), 200);
    }
}

#[test]
fn cleaning_leaves_literal_text_alone() {
    for text in [
        r"Look in C:\temp\new files",
        r"Use \\hive\pi\data or \d+\n",
        "CSS and <table> layout",
        "The <b> and <div> tags",
    ] {
        assert_eq!(clean::line(text), text);
    }
    assert_eq!(clean::line(r"\emph{Bees} in C:\temp\new"), r"Bees in C:\temp\new");
}

#[test]
fn an_encoding_other_than_utf_8_is_named_and_can_be_overruled() {
    let bytes = ["title,authors,text\nBees,José Moor,They dance".as_bytes(), b"\x92."].concat();
    let guessed = import("a.csv", &bytes);
    let [decoding] = &guessed.report.files[0].encodings[..] else { panic!() };
    assert!(names(&guessed.records[0])[0].starts_with(&decoding.sample) && decoding.sample != "José");
    assert!(guessed.warnings()[0].contains(&decoding.encoding));
    let chosen = with(|options| options.decode_as("utf-8"), &bytes);
    assert_eq!((names(&chosen.records[0]), chosen.warnings().len()), (vec!["José Moor"], 0));
}

#[test]
fn thai_papers_share_their_word_for_bee() {
    for record in import("thai.csv", awkward("thai.csv")).records {
        let words = tokens::words(&format!("{} {}", record.title, record.text));
        assert!(words.contains(&"ผึ้ง".to_owned()), "{words:?}");
    }
}

#[test]
fn what_openalex_leaves_out_is_said() {
    let authorships: Vec<_> =
        (0..100).map(|number| json!({"raw_author_name": format!("A{number}")})).collect();
    let warnings =
        import("a.json", json!({"title": "Bees", "authorships": authorships}).to_string()).warnings();
    assert!(warnings[0].contains("1 byline at 100 authors") && warnings[1].contains("column “Abstract”"));
}

#[test]
fn a_group_is_an_author_and_keeps_no_duplicates_apart() {
    let pubmed = b"PMID- 1\nDP  - 2019\nTI  - Bees\nFAU - Moor, Ada\nCN  - The Hive Group\n";
    let import = import_all(&[("a.nbib", pubmed), ("b.csv", b"title,authors,year\nBees,Ada Moor,2019")]);
    assert_eq!(import.records.iter().map(names).collect::<Vec<_>>(), [["Moor, Ada", "The Hive Group"]]);
}
