use super::*;

#[test]
fn one_bad_record_costs_only_itself_and_its_line_is_told() {
    let json = |broken: &str| format!("{{\"title\": \"A\"}}\n{broken}\n{{\"title\": \"B\"}}\n");
    let list = |broken: &str| format!("[{{\"title\": \"A\"}},\n  {broken},\n  {{\"title\": \"B\"}}]");
    let table = |broken: &str| format!("title,authors,year\nA,Ada,1\n{broken}\n\"B\",Bo,2\n");
    let cases = [
        (json("{\"title\": \"cut"), 2),
        (json("{\"title\": \"X\", \"authors\": ["), 2),
        (json("{\"title\": \"X\"\"}}}"), 2),
        (json("not json"), 2),
        (json("{\"year\": 1}"), 2),
        (list("{\"title\": \"X\""), 2),
        (list("{\"title\": X}"), 2),
        (list("null"), 2),
        (table("\"X,\"Cy\",3"), 3),
        (table("X, or Y,Cy,3"), 3),
        (table("Total: 3"), 3),
        ("@misc{a, title={A}}\n@misc{x, title={X,\n year=1}\n@misc{a, title={B}}".to_owned(), 2),
        ("TY  - JOUR\nTI  - A\nER  -\nTY  - JOUR\nPY  - 2019\nTY  - JOUR\nTI  - B".to_owned(), 4),
        (
            "<feed><entry><title>A</title></entry>\n<entry><title>X &\n<entry><title>B</title></entry>"
                .to_owned(),
            2,
        ),
    ];
    for (text, line) in cases {
        let import = import("a", &text);
        assert_eq!(titles(&import), ["A", "B"], "{text}");
        assert_eq!(
            import.report.problems.iter().map(|problem| problem.line).collect::<Vec<_>>(),
            [Some(line)],
            "{text}"
        );
    }
}

#[test]
fn a_wrong_kind_of_file_is_told_what_to_do_and_spoils_no_other() {
    let good = ("good.jsonl", &br#"{"title": "A", "text": "B"}"#[..]);
    for (name, bytes, advice) in [
        ("a.csv", &b""[..], "is empty"),
        ("a.csv", b" \r\n", "is empty"),
        ("a.csv", b"title,authors\n", "holds no papers"),
        ("a.json", b"[]", "holds no papers"),
        ("a.csv", b"x,y\n1,2\n3,4\n", "No column holds titles or texts"),
        ("a.csv", b"%PDF-1.7\n", "This PDF is damaged"),
        ("a.docx", &zipped(&[("word/document.xml", b"<w/>")]), "holds no text"),
        ("a.doc", b"\xd0\xcf\x11\xe0\xa1\xb1", "old Word or Excel"),
        ("a.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
        ("a.ris", b"<!DOCTYPE html><p>Sign in", "web page"),
        ("a.exe", b"hello", "no format that Byline knows"),
        ("a.zip", b"PK\x03\x04 and no more", "cut off, damaged"),
    ] {
        let refusal = import(name, bytes).report.refusal().unwrap();
        assert!(refusal.starts_with(name) && refusal.contains(advice), "{refusal}");
        assert_eq!(titles(&import_all(&[(name, bytes), good])), ["A"]);
    }
}

#[test]
fn a_gzip_that_is_cut_off_gives_what_it_has() {
    let lines: String = (0..5000).map(|id| format!("{{\"id\": {id}, \"text\": \"Text {id}\"}}\n")).collect();
    let packed = gzipped(lines.as_bytes());
    let import = import("a.jsonl.gz", &packed[..packed.len() / 2]);
    assert!((1000..5000).contains(&import.records.len()));
    assert!(import.warnings().last().unwrap().contains("cut off"));
}

#[test]
fn a_bare_backslash_or_tab_in_json_costs_no_paper() {
    let line = r#"{"title": "\"A\" \underline{b}@TAB\u00e9", "text": "One\ntwo\\ three \sim 4"}"#;
    let record = import("a.json", line.replace("@TAB", "\t")).records.remove(0);
    assert_eq!([record.title, record.text], ["\"A\" b é", "One\ntwo three ~ 4"]);
}

#[test]
fn lines_around_json_cost_no_paper() {
    let import = import("a.json", "```json\n[\n  {\n    \"title\": \"A\"\n  }\n]\n```");
    assert_eq!((titles(&import), import.report.problems.len()), (vec!["A"], 2));
}

#[test]
fn a_paper_without_words_is_kept_and_a_file_without_any_is_reported() {
    let wordless = "{\"id\": \"a\", \"text\": \"\"}\n{\"authors\": [\"Ada\"]}\n";
    assert!(import("a", wordless).warnings()[0].contains("No record has a title or a text"));
    let import = import("a", format!("{wordless}{{\"text\": \"Bees\"}}"));
    assert_eq!((import.records.len(), import.warnings().len()), (3, 0));
}

#[test]
fn imports_that_fit_one_by_one_are_refused_together() {
    let book = Record::new("book", &"a".repeat(1_000_000), ["Ada"]);
    let shelf = || std::iter::repeat_n(&book, 2_500);
    assert!(check_room(shelf()).is_ok());
    assert!(check_room(shelf().chain(shelf())).unwrap_err().to_string().contains("limit of 4000 MB"));
}

#[test]
fn having_no_abstracts_is_said() {
    let import = import("a.bib", "@misc{a, title={Bees}, author={Ada}}");
    assert!(import.warnings()[0].contains("goes on with their titles"));
}
