use super::*;
use crate::corpus::Corpus;

fn first_of(name: &str) -> Record {
    import(name, fixture(name)).records.remove(0)
}

#[test]
fn every_format_gives_the_same_papers_whatever_its_name() {
    for (name, bytes) in fixtures() {
        let import = import("download", bytes);
        assert_eq!(import.warnings(), [""; 0], "{name}");
        let [bees, ice] = &import.records[..] else { panic!("{name}: {:?}", import.records) };
        assert_eq!(titles(&import), ["How bees dance", "Glaciers, and how they move"], "{name}");
        assert_eq!([&bees.text, &ice.text], ["Bees dance to show where the nectar is.", ""], "{name}");
        assert_eq!([bees.year, ice.year], [Some(2019), Some(2021)], "{name}");
        let people = [names(bees), names(ice)].concat();
        assert_eq!(people.len(), 3, "{name}: {people:?}");
        assert!(
            people.iter().zip(["Moor", "Erdős", "van der Berg"]).all(|(a, b)| a.contains(b)),
            "{name}: {people:?}"
        );
        assert!(bees.doi.as_ref().is_none_or(|doi| doi == "10.5555/bees"), "{name}");
    }
}

#[test]
fn all_formats_together_are_two_papers_by_three_people() {
    let files = fixtures();
    let import =
        import_all(&files.iter().map(|(name, bytes)| (name.as_str(), &bytes[..])).collect::<Vec<_>>());
    assert_eq!(import.report.total(|file| file.merged), 2 * files.len() - 2);
    assert_eq!(import.records.into_iter().collect::<Corpus>().authors().count(), 3);
}

#[test]
fn line_ends_encoding_and_gzip_change_nothing() {
    for (name, bytes) in fixtures() {
        let Ok(text) = str::from_utf8(&bytes) else { continue };
        let utf_16 =
            |order: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(order).collect();
        let variants: [Vec<u8>; 6] = [
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            format!("\u{feff}{}", text.trim_end()).into(),
            utf_16(u16::to_le_bytes),
            utf_16(u16::to_be_bytes),
            gzipped(&bytes),
        ];
        for (number, variant) in variants.iter().enumerate() {
            assert_eq!(
                import(&name, variant).records,
                import(&name, &bytes).records,
                "{name}, variant {number}"
            );
        }
    }
}

#[test]
fn no_break_spaces_change_no_byline_or_year() {
    for name in ["scopus-old.csv", "zotero.csv", "pubmed.nbib", "numbered.ris", "wos.txt"] {
        let pasted = String::from_utf8(fixture(name)).unwrap().replace(' ', "\u{a0}");
        let (pasted, plain) = (import(name, pasted).records.remove(0), first_of(name));
        assert_eq!((pasted.title, pasted.authors, pasted.year), (plain.title, plain.authors, plain.year));
    }
}

#[test]
fn what_is_written_as_json_lines_reads_back_the_same() {
    for (name, bytes) in fixtures() {
        let (records, mut lines) = (import(&name, bytes).records, Vec::new());
        write_json_lines(&records, &mut lines).unwrap();
        assert_eq!(import("again", lines).records, records, "{name}");
    }
}

#[test]
fn ids_and_short_columns_are_kept() {
    let ids = |name| first_of(name).authors.iter().map(|name| name.ids.join(" ")).collect::<Vec<_>>();
    let orcid = "orcid:0000-0001-0000-0001";
    for name in ["scopus-old.csv", "scopus-new.csv"] {
        assert_eq!(ids(name), ["scopus:57190000001", "scopus:57190000002"]);
        assert_eq!(first_of(name).id, "2-s2.0-1");
    }
    assert_eq!([ids("wos.txt"), ids("pubmed.nbib")], [[orcid, ""], [orcid, ""]]);
    assert_eq!(ids("openalex.json"), [format!("{orcid} openalex:A5000000001"), String::new()]);
    for name in ["scopus-new.csv", "wos.txt", "spreadsheet-2003.xml"] {
        assert_eq!(first_of(name).fields["affiliations"], "Hill College; Lake University");
    }
    assert_eq!(first_of("library.bib").fields["venue"], "Hive Letters");
    assert_eq!(first_of("arxiv-snapshot.jsonl").fields["category"], "q-bio.PE; cs.MA");
    assert_eq!(first_of("table.csv").fields["shelf"], "Café");
}

#[test]
fn bibtex_splits_names_only_at_a_bare_and() {
    let people =
        ["Sandberg, Anand", "{Bees and Wasps Society}", "Park, Jr., Kim", "Metin And", r"Erd\H os, P\'al"];
    let expected = ["Sandberg, Anand", "Bees and Wasps Society", "Park, Jr., Kim", "Metin And", "Erdős, Pál"];
    let byline = format!("{} and others", people.join(" and "));
    // A line may be wrapped at any space.
    for (space, _) in byline.match_indices(' ') {
        let wrapped = format!("{}\n{}", &byline[..space], &byline[space + 1..]);
        let import = import("a.bib", format!("@misc{{a, title = {{T}}, author = {{{wrapped}}}}}"));
        assert_eq!(names(&import.records[0]), expected, "{wrapped}");
    }
}

#[test]
fn ris_is_read_whole_with_a_stray_line_anywhere() {
    let record = |title: &str| {
        format!("TY  - JOUR\nAU  - Moor, Ada\nAU  - Lind, Bo\nTI  - {title}\nPY  - 2019\nER  - \n")
    };
    let file = record("Bees") + &record("Ice");
    let lines: Vec<_> = file.lines().collect();
    for stray in ["", "\n12.", "\nLink to the text - see below", "KW  -", "AU  - ", "AB  -"] {
        for place in 0..=lines.len() {
            let import = import("a.ris", [&lines[..place], &[stray], &lines[place..]].concat().join("\n"));
            assert_eq!(titles(&import), ["Bees", "Ice"], "{stray:?} at {place}");
            assert!(import.records.iter().all(|record| names(record) == ["Moor, Ada", "Lind, Bo"]));
        }
    }
}

#[test]
fn json_is_read_in_any_layout() {
    let [a, b] = ["A", "B"]
        .map(|title| format!(r#"{{"title": "{title}", "authors": ["x ]}} \" y"], "data": [{{}}]}}"#));
    let pretty = |text: &str| format!("{:#}", text.parse::<serde_json::Value>().unwrap());
    for layout in [
        format!("{a}\n\n{b}\n"),
        format!("{a}{b}"),
        format!("[{a},{b}]"),
        format!("[\n{a},\n{b},\n]"),
        pretty(&format!("[{a},{b}]")),
        pretty(&a) + "\n" + &pretty(&b),
        pretty(&format!(r#"{{"tags": [1], "title": "All", "papers": [{a},{b}], "z": [{{}}]}}"#)),
        format!("{{\"results\": [{a}], \"next\": 2}}\n{{\"results\": [\n{b}\n]}}"),
    ] {
        let import = import("a.json", &layout);
        assert_eq!((titles(&import), import.report.problems.len()), (vec!["A", "B"], 0), "{layout}");
    }
}

#[test]
fn a_record_without_an_id_is_named_after_its_place() {
    let import = import("a.json", "[{\"title\": \"A\"}, {\"title\": \"B\"},\n{\"title\": \"C\"}]");
    let ids: Vec<_> = import.records.iter().map(|record| &record.id).collect();
    assert_eq!(ids, ["a.json:1", "a.json:1:2", "a.json:2"]);
}

#[test]
fn a_review_system_gives_addresses_and_conflicts() {
    let hotcrp = r#"[{"pid": 7, "title": "Bees", "abstract": "They dance.", "topics": ["Insects"],
        "authors": [{"first": "Ada", "last": "Moor", "email": "ada@example.org", "affiliation": "Hill College"}],
        "pc_conflicts": {"bo@example.org": "advisor", "cy@example.org": true}}]"#;
    let record = import("data.json", hotcrp).records.remove(0);
    assert_eq!((record.id.as_str(), names(&record)), ("7", vec!["Ada Moor"]));
    let fields: Vec<_> = record.fields.values().collect();
    assert_eq!(fields, ["Hill College", "Insects", "ada@example.org", "bo@example.org; cy@example.org"]);
}

#[test]
fn a_byline_of_thousands_is_read_and_merged() {
    let people: Vec<_> = (0..3000).map(|number| format!("Moor{number}, A.B.")).collect();
    let table = format!("title,year,authors\nBosons,2012,\"{}\"", people.join(", "));
    let bibtex =
        format!("@misc{{a, title = {{Bosons}}, year = 2012, author = {{{}}}}}", people.join(" and "));
    let import = import_all(&[("a.csv", table.as_bytes()), ("a.bib", bibtex.as_bytes())]);
    assert_eq!(import.records.iter().map(names).collect::<Vec<_>>(), [people]);
}

#[test]
fn given_names_with_one_initial_stay_two_people_across_sources() {
    let short = "Authors,Title,Year,DOI\nWang W.,Bees,2019,10.5555/a\nWang W.,Ice,2019,10.5555/b";
    let full = "@misc{a, title={Bees}, author={Wang, Wei}, doi={10.5555/a}}\n@misc{b, title={Ice}, year=2019, author={Wang, Wen}}";
    for files in [[("a.csv", short), ("b.bib", full)], [("b.bib", full), ("a.csv", short)]] {
        let corpus: Corpus =
            import_all(&files.map(|(name, text)| (name, text.as_bytes()))).records.into_iter().collect();
        let people: Vec<_> = corpus.authors().map(|author| corpus.author_name(author)).collect();
        assert_eq!((corpus.records().len(), people), (2, vec!["Wang, Wei", "Wang, Wen"]));
    }
}
