use super::*;

const TEXTS: [(&str, &[u8]); 6] = [
    ("novels/Moor, Ada/bees.txt", b"[Chapter 1]\nBees dance, and sting,\nand sleep, at night."),
    ("novels/Moor, Ada/scan.pdf", b"%PDF-1.4"),
    ("novels/Bo Lind/.DS_Store", b"\0\0\0\x01"),
    ("novels/Bo Lind/ice.txt", b"Ice moves."),
    ("novels/README.txt", b"Two authors."),
    ("__MACOSX/novels/._README.txt", b"\0\x05"),
];

#[test]
fn a_text_is_by_its_folder_in_a_folder_or_a_zip() {
    let zip = zipped(&TEXTS);
    for mut import in [import_all(&TEXTS), import("a.zip", &zip), import("b.zip", zipped(&[("a.zip", &zip)]))]
    {
        import.records.sort_by(|one, other| one.title.cmp(&other.title));
        assert_eq!(titles(&import), ["README", "bees", "ice"]);
        assert_eq!(
            import.records.iter().map(names).collect::<Vec<_>>(),
            [&[][..], &["Moor, Ada"], &["Bo Lind"]]
        );
        let ([file], [problem]) = (&import.report.files[..], &import.report.problems[..]) else { panic!() };
        assert_eq!((file.read, file.without_authors), (3, 1));
        assert!(problem.file.ends_with("scan.pdf") && problem.reason.contains("damaged"));
    }
}

#[test]
fn passages_are_not_merged_with_each_other() {
    let mut options = ImportOptions::default();
    options.cut_into_passages(20);
    let line = format!(
        r#"{{"title": "Log", "year": 1900, "doi": "10.5555/a", "authors": ["Ada"], "text": "{}"}}"#,
        "All is calm today. ".repeat(50)
    );
    let import = import_within(Limits::DEFAULT, &[("a.jsonl", line.as_bytes())], options).unwrap();
    assert_eq!(import.records.len(), 10);
}

const SMALL: Limits =
    Limits { record: 1_000_000, unpacked: 5_000_000, held: 2_000_000, records: 20_000, nesting: 2 };

fn refusal(bytes: &[u8]) -> String {
    match import_within(SMALL, &[("a", bytes)], ImportOptions::default()) {
        Ok(import) => import.warnings().join("\n"),
        Err(error) => error.to_string(),
    }
}

#[test]
fn every_limit_is_named_when_it_is_passed() {
    let lines = |count: usize, text: &str| {
        (0..count)
            .map(|id| format!("{{\"id\": {id}, \"text\": \"{text}\"}}\n"))
            .collect::<String>()
            .into_bytes()
    };
    let nested = format!("{{\"text\": \"a\", \"x\": {}{}}}", "[".repeat(200), "]".repeat(200));
    let padded = format!("{{\"id\": 1, \"text\": \"a\"{}}}\n", " ".repeat(100_000)).repeat(60);
    for (bytes, limit) in [
        (gzipped(&b"a ".repeat(2_000_000)), "longer than the limit of 1 MB"),
        (
            gzipped(&[&b"title,text\na,\""[..], &b"\n".repeat(1_500_000)].concat()),
            "longer than the limit of 1 MB",
        ),
        (gzipped(padded.as_bytes()), "unpack to more than the limit of 5 MB"),
        (zipped(&[("a.txt", &vec![b'a'; 6_000_000])]), "unpack to more than the limit of 5 MB"),
        (lines(3000, &"a".repeat(1000)), "limit of 2 MB of text"),
        (b"{}\n".repeat(30_000), "limit of 20000 records"),
        (gzipped(&gzipped(&gzipped(b"a"))), "deeper than the limit of 2"),
        (nested.into_bytes(), "limit of 128 levels"),
    ] {
        assert!(refusal(&bytes).contains(limit), "{limit}: {}", refusal(&bytes));
    }
}

#[test]
fn abbreviations_cannot_multiply() {
    let doubling: String =
        (0..60).map(|step| format!("@string{{s{} = s{step} # s{step}}}\n", step + 1)).collect();
    let import = import("a.bib", format!("@string{{s0 = \"ha\"}}\n{doubling}@misc{{a, title = s60}}"));
    assert!(import.records[0].title.len() < 5000);
}
