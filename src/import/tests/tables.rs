use super::*;

const ROWS: [[&str; 4]; 3] = [
    ["title", "authors", "year", "abstract"],
    [
        "Études; a \"survey\"",
        "Müller, René; Lefèvre, Zoé",
        "2019",
        "Les abeilles dansent près de la ruche, l’été.",
    ],
    ["Glaciers", "García Soto, Eva María", "2021", "Très lents.\nÀ côté du névé."],
];

fn written(delimiter: u8, rows: &[&[&str]]) -> String {
    let mut writer = csv::WriterBuilder::new().delimiter(delimiter).flexible(true).from_writer(Vec::new());
    rows.iter().for_each(|row| writer.write_record(*row).unwrap());
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

fn papers(import: Import) -> Vec<Record> {
    assert!(
        import
            .warnings()
            .iter()
            .all(|warning| warning.contains("read as windows-1252, which gives “Études”"))
    );
    import.records.into_iter().map(|record| Record { id: String::new(), ..record }).collect()
}

#[test]
fn an_untidy_table_gives_what_a_clean_one_does() {
    let [header, first, second] = ROWS.each_ref().map(|row| &row[..]);
    let clean = papers(import("a.csv", written(b',', &[header, first, second])));
    assert_eq!(
        clean.iter().map(names).collect::<Vec<_>>(),
        [&["Müller, René", "Lefèvre, Zoé"][..], &["García Soto, Eva María"]]
    );
    let shouting = [" TITLE", "Authors ", "Year", "ABSTRACT"];
    for delimiter in *b",;\t|" {
        for rows in [
            &[&shouting[..], first, second][..],
            &[&["Our papers, 2021; by title"], &[""], &["Title", "A list", "", ""], header, first, second],
            &[&["", "", "", ""], header, &[""], first, &["", "", "", ""], header, second, &[""]],
        ] {
            let text = written(delimiter, rows);
            assert_eq!(papers(import("a.txt", &text)), clean, "{text}");
            assert_eq!(papers(import("a.txt", encoding_rs::WINDOWS_1252.encode(&text).0)), clean, "{text}");
        }
    }
}

fn nameless() -> String {
    let text = "Bees dance on the comb to show the others where the nectar is. ".repeat(3);
    format!("Wer,Was,Inhalt\n\"Ada Moor, Bo Lind\",How bees dance,{text}\nCy Park,Why bees sting,{text}\n")
}

#[test]
fn unknown_columns_are_guessed_from_their_cells_and_the_doubt_is_told() {
    for table in [nameless(), nameless().split_once('\n').unwrap().1.to_owned()] {
        let import = import("a.csv", table);
        assert_eq!(titles(&import), ["How bees dance", "Why bees sting"]);
        assert_eq!(names(&import.records[0]), ["Ada Moor", "Bo Lind"]);
        assert!(import.warnings()[0].contains("was taken for the authors"));
    }
}

#[test]
fn columns_and_separator_can_be_corrected() {
    let mut options = ImportOptions::default();
    options.assign_column("wer", "authors").unwrap();
    options.assign_column("2", "text").unwrap();
    options.separate_authors_by("none").unwrap();
    let import =
        import_within(Limits::DEFAULT, &[("a.csv", nameless().as_bytes())], options.clone()).unwrap();
    let first = papers(import).remove(0);
    assert_eq!((first.text.as_str(), names(&first)), ("How bees dance", vec!["Ada Moor, Bo Lind"]));

    assert!(options.assign_column("wer", "who").unwrap_err().to_string().contains("Use one of `title`"));
    options.assign_column("Wann", "year").unwrap();
    let import = import_within(Limits::DEFAULT, &[("a.csv", nameless().as_bytes())], options).unwrap();
    assert!(import.report.refusal().unwrap().contains("no column “Wann”. The columns are: “Wer”"));
}

#[test]
fn a_date_gives_the_year_only_where_that_is_missing() {
    let import = import("a.csv", "Title,Date,Year\nBees,2018-12-30,2019\nIce\0,2021-03-04,");
    let papers: Vec<_> = import.records.iter().map(|record| (record.title.as_str(), record.year)).collect();
    assert_eq!(papers, [("Bees", Some(2019)), ("Ice", Some(2021))]);
}

#[test]
fn a_delimiter_after_every_row_changes_nothing() {
    for name in ["scopus-old.csv", "zotero.csv", "lens.csv"] {
        let trailing = String::from_utf8(fixture(name)).unwrap().replace('\n', ",\n");
        assert_eq!(import(name, trailing).records, import(name, fixture(name)).records, "{name}");
    }
}

#[test]
fn numbered_author_columns_make_one_byline() {
    let import =
        import("a.csv", "Title,Text,Author 1,Author 2\nBees,Dance,\"Moor, Ada\",Bo Lind\nIce,Melts,Cy Park,");
    assert_eq!(
        import.records.iter().map(names).collect::<Vec<_>>(),
        [&["Moor, Ada", "Bo Lind"][..], &["Cy Park"]]
    );
}

#[test]
fn submissions_keep_their_numbers_and_deleted_ones_are_left_out() {
    let table = "#,title,authors,keywords,abstract,deleted?\n\
        1,Bees,\"Ada Moor, Bo Lind and Cy Park\",\"wax\nhoney\",They dance.,no\n\
        2,Bees,\"Ada Moor, Bo Lind and Cy Park\",,They dance.,\n3,Ice,Cy Park,,It melts.,yes";
    let import = import("submission.csv", table);
    assert_eq!(import.records.iter().map(|record| &record.id).collect::<Vec<_>>(), ["1", "2"]);
    assert_eq!(
        (import.records[0].authors.len(), import.records[0].fields["keywords"].as_str()),
        (3, "wax; honey")
    );
}

#[test]
fn rows_are_also_given_as_they_are() {
    let rows = |bytes: &[u8]| {
        let mut rows = Vec::new();
        let outcome = for_each_row(bytes, |sheet, line, cells| {
            rows.push(format!("{sheet} {line} {}", cells.join("/")));
            Ok(())
        });
        outcome.map(|()| rows)
    };
    assert_eq!(rows(b"p1;r1;0,5\n\np2;r1;0,25\n").unwrap(), [" 1 p1/r1/0,5", " 3 p2/r1/0,25"]);
    assert_eq!(rows(&fixture("workbook.xlsx")).unwrap()[4], "Papers 3 /TITLE/Author(s)/Date/Summary");
    assert!(rows(b"%PDF-1.7").is_err());
}

#[test]
fn papers_taken_as_listed_are_not_merged() {
    let file = (
        "submissions.csv",
        &b"id,title,authors,year\n1,On bees,Ada Apis,2020\n2,On bees,Ada Apis,2020\n"[..],
    );
    let mut options = ImportOptions::default();
    options.take_as_listed();
    assert_eq!(import_within(Limits::DEFAULT, &[file], options).unwrap().records.len(), 2);
    assert_eq!(import_all(&[file]).records.len(), 1);
}

#[test]
fn the_guard_against_formulas_comes_off_again() {
    let record = &import("own.csv", "id,title,authors\n'-2zf,'Tis the season,Ada Apis\n").records[0];
    assert_eq!((record.id.as_str(), record.title.as_str()), ("-2zf", "'Tis the season"));
}

#[test]
fn a_long_scopus_row_is_skipped_if_cutting_it_shifts_its_columns() {
    let rows = "EID,Funding Text 1,Title,Authors\n2-s2.0-1,Grant,More,Bees,Ada\nGrant,More,2-s2.0-2,Ice,Bo\n";
    let import = import("a.csv", rows);
    assert_eq!(titles(&import), ["Bees"]);
    assert!(import.warnings()[0].contains("line 3") && import.warnings()[0].contains("EID is out of place"));
}
