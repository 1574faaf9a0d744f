use serde_json::Value;

use super::*;
use crate::reference_data;

const ABSTRACT: &str = "Bees dance to show where the nectar is. We watched forty hives through three summers and \
    found that the dance goes on at night.";
const BODY: &str =
    "Foragers return to the hive and walk in a figure of eight, which their sisters follow with care.";
pub(super) const PAPERS: [&str; 5] = ["paper.pdf", "paper.docx", "paper.odt", "paper.epub", "paper.html"];

pub(super) fn document(name: &str) -> Vec<u8> {
    std::fs::read(PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/documents").join(name))
        .unwrap()
}

fn essay(paragraphs: &[&str]) -> Vec<u8> {
    let xml: String =
        paragraphs.iter().map(|text| format!("<w:p><w:r><w:t>{text}</w:t></w:r></w:p>")).collect();
    zipped(&[("word/document.xml", xml.as_bytes())])
}

#[test]
fn every_kind_of_document_gives_the_same_paper_without_its_byline_in_the_text() {
    for name in PAPERS {
        let import = import(&format!("Downloads/{name}"), document(name));
        let [paper] = &import.records[..] else { panic!("{name}: {:?}", import.warnings()) };
        assert_eq!(
            (paper.title.as_str(), names(paper)),
            ("How Bees Dance in the Dark", vec!["Ada Moor", "Zoë Lind"]),
            "{name}"
        );
        assert_eq!(import.documents[0].summary, ABSTRACT, "{name}");
        let text = clean::one_line(&paper.text).replace("1 Intro", "Intro");
        assert_eq!(text, format!("{ABSTRACT} Introduction {BODY}"), "{name}");
    }
    let pdf = import("a", document("paper.pdf")).records.remove(0);
    assert_eq!((pdf.year, pdf.doi.as_deref()), (Some(2019), Some("10.5555/bees")));
}

#[test]
fn a_correction_replaces_the_abstract_and_keeps_the_body() {
    let mut import = import("a.pdf", document("paper.pdf"));
    let mut corrected = import.documents.clone();
    corrected[0].summary = "Bees dance.".to_owned();
    import.correct_documents(corrected.clone(), false);
    assert!(import.records[0].text.starts_with("Bees dance.\n\n1 Introduction"));
    import.correct_documents(corrected, true);
    assert_eq!(import.records[0].text, "Bees dance.");
}

#[test]
fn a_pdf_that_cannot_be_read_says_why_and_costs_only_itself() {
    let good = document("paper.pdf");
    for (bad, reason) in [
        (document("scanned.pdf"), "scanned"),
        (document("locked.pdf"), "password"),
        (good[..60].to_vec(), "damaged"),
    ] {
        let import = import_all(&[("bad.pdf", &bad), ("good.pdf", &good)]);
        assert_eq!(import.records.len(), 1);
        assert!(
            import.warnings()[0].starts_with("bad.pdf") && import.warnings()[0].contains(reason),
            "{:?}",
            import.warnings()
        );
    }
}

#[test]
fn a_pdf_cannot_draw_or_unpack_without_end() {
    assert!(import("a.pdf", document("endless.pdf")).report.refusal().is_some());
    let mut packed = flate2::write::ZlibEncoder::new(
        b"%PDF-1.4\n1 0 obj <<>> stream\n".to_vec(),
        flate2::Compression::fast(),
    );
    packed.write_all(&vec![b' '; 3_000_000]).unwrap();
    let limits = Limits { held: 2_000_000, ..Limits::DEFAULT };
    let import =
        import_within(limits, &[("a.pdf", &packed.finish().unwrap())], ImportOptions::default()).unwrap();
    assert!(import.warnings()[0].contains("limit of 2 MB"));
}

#[test]
fn an_essay_is_by_its_folder_or_else_by_the_name_at_its_head() {
    let headed =
        essay(&["Ada Moor", "Professor Lind", "English 101", "4 May 2021", "Why Bees Matter to Us", BODY]);
    let signed = essay(&["Why Bees Matter to Us", "By Ada Moor", BODY]);
    for bytes in [&headed, &signed] {
        let record = import("essays/one.docx", bytes).records.remove(0);
        assert_eq!(
            (record.title.as_str(), names(&record), record.text.as_str()),
            ("Why Bees Matter to Us", vec!["Ada Moor"], BODY)
        );
        assert!(import("anon_1.docx", bytes).records[0].authors.is_empty());
    }
    for head in [&["Ada Moor", "Ms. Lind", "4 May 2021", "Bees Matter"][..], &["Bees Matter", "Ada Moor"]] {
        let record = import("a.docx", essay(&[head, &[BODY]].concat())).records.remove(0);
        assert_eq!((record.title.as_str(), names(&record)), ("Bees Matter", vec!["Ada Moor"]));
    }
    let import = import_all(&[("class/Moor/a.docx", &signed), ("class/Lind/b.docx", &essay(&[BODY]))]);
    assert_eq!(import.records.iter().map(names).collect::<Vec<_>>(), [["Moor"], ["Lind"]]);
    assert_eq!((import.records[1].title.as_str(), import.records[1].text.as_str()), ("b", BODY));
}

#[test]
fn a_file_names_its_author_unless_a_folder_does() {
    type PathAuthorTitleYear = (&'static str, &'static str, &'static str, Option<i32>);
    let shelves: [&[PathAuthorTitleYear]; 5] = [
        &[
            ("corpus/Moor_Bees_1891.txt", "Moor", "Bees", Some(1891)),
            ("corpus/Bo Lind - Slow Ice.txt", "Bo Lind", "Slow Ice", None),
            ("corpus/park_wasps.txt", "park", "wasps", None),
            ("corpus/anon_Letter.txt", "", "Letter", None),
            ("corpus/Unknown2.txt", "", "Unknown2", None),
        ],
        &[
            ("Victorians/Moor_Bees.txt", "Moor", "Bees", None),
            ("Victorians/Lind_Slow_Ice.txt", "Lind", "Slow Ice", None),
        ],
        &[
            ("a/Moor/Bees_Part1.txt", "Moor", "Bees_Part1", None),
            ("a/Lind/Lind_Ice_1900.txt", "Lind", "Ice", Some(1900)),
        ],
        &[
            ("a/primary_set/Moor_Bees.txt", "Moor", "Bees", None),
            ("a/secondary_set/Lind_Ice.txt", "Lind", "Ice", None),
        ],
        &[("meeting_notes.txt", "", "meeting_notes", None), ("Chapter_One.txt", "", "Chapter_One", None)],
    ];
    for shelf in shelves {
        let files: Vec<_> = shelf.iter().map(|(path, ..)| (*path, path.as_bytes())).collect();
        let records = import_all(&files).records;
        assert_eq!(records.len(), shelf.len());
        for (record, &(path, author, title, year)) in records.iter().zip(shelf) {
            assert_eq!(
                (names(record).concat().as_str(), record.title.as_str(), record.year),
                (author, title, year),
                "{path}"
            );
        }
    }
}

#[test]
fn indented_paragraphs_are_no_table_and_the_user_has_the_last_word() {
    let indented = format!("\t{BODY}\n").repeat(40);
    assert_eq!(import("Moor_Bees.txt", &indented).records[0].text, indented.trim());
    let play = format!("Queen\t{BODY}\n").repeat(40);
    let mut options = ImportOptions::default();
    options.take_tables_as_text();
    let import = import_within(Limits::DEFAULT, &[("Moor_Hive.txt", play.as_bytes())], options).unwrap();
    assert_eq!((titles(&import), import.warnings().len()), (vec!["Hive"], 0));
}

#[test]
fn project_gutenberg_is_not_the_author() {
    let book = format!(
        "Title: Bees\n\nAuthor: Ada Moor\n\n*** START OF THE PROJECT GUTENBERG EBOOK BEES ***\n\nProduced by Cy Park\n\n\
         {BODY}\n\n*** END OF THE PROJECT GUTENBERG EBOOK BEES ***\nA long licence."
    );
    let record = import("pg12.txt", book).records.remove(0);
    assert_eq!(
        (record.title.as_str(), names(&record), record.text.as_str()),
        ("Bees", vec!["Ada Moor"], BODY)
    );
}

#[test]
fn real_novels_have_their_authors_and_years() {
    let Some(path) = reference_data::path("novels.zip") else { return };
    let novels = Import::read(&[path], ImportOptions::default(), |_| {}).unwrap().records;
    assert_eq!(novels.len(), 99);
    for novel in novels {
        assert!(novel.id.ends_with(&format!(
            "/{}_{}_{}.txt",
            names(&novel)[0],
            novel.title,
            novel.year.unwrap()
        )));
    }
}

#[test]
fn real_manuscripts_have_their_titles_bylines_and_abstracts() {
    let Some(path) = reference_data::path("manuscripts/expected.json") else { return };
    let expected: Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
    for (name, expected) in expected.as_object().unwrap() {
        let import = import(name, std::fs::read(path.with_file_name(name)).unwrap());
        let paper = &import.records[0];
        assert_eq!(paper.title.to_lowercase(), expected["title"].as_str().unwrap().to_lowercase());
        let surnames: Vec<_> = names(paper).iter().filter_map(|name| name.rsplit(' ').next()).collect();
        assert_eq!(Value::from(surnames), expected["surnames"]);
        assert!(import.documents[0].summary.contains(expected["text_contains"].as_str().unwrap()), "{name}");
        assert!(names(paper).iter().all(|name| !paper.text.contains(name)), "{name}");
    }
}
