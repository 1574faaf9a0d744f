//! The command line from a file of papers to its tables.

use std::path::Path;
use std::process::{Command, Output};

use tempfile::TempDir;

const PAPERS: &str = r#"{"id": "1", "title": "Bees", "authors": ["Ada Apis"], "text": "bees gather nectar and bees dance"}
{"id": "2", "title": "Ice", "authors": ["Bo Firn"], "text": "glaciers carve valleys and glaciers melt"}
this line is broken
{"id": "3", "title": "Music", "authors": ["=Cy Viola"], "text": "violins play fugues"}
"#;

fn byline(folder: &Path, arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_byline")).current_dir(folder).args(arguments).output().unwrap()
}

fn printed(folder: &Path, arguments: &[&str]) -> String {
    let output = byline(folder, arguments);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn trained() -> TempDir {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("papers.jsonl"), PAPERS).unwrap();
    let output = byline(folder.path(), &["train", "papers.jsonl", "--out", "project"]);
    assert!(output.status.success() && output.stdout.is_empty());
    assert!(String::from_utf8_lossy(&output.stderr).contains("line 3"), "the broken line is named");
    folder
}

#[test]
fn words_are_a_table_with_the_best_first() {
    let table = printed(trained().path(), &["words", "project", "apis, ada", "--top", "2"]);
    assert!(table.starts_with("word,score,papers\nbees,") && table.lines().count() == 3, "{table}");
}

#[test]
fn a_name_that_looks_like_a_formula_stays_text() {
    let table = printed(trained().path(), &["attribute", "project", "papers.jsonl", "--top", "1"]);
    assert!(table.contains("\n3,1,'=Cy Viola,"), "{table}");
}

#[test]
fn a_seed_fixes_the_project_file() {
    let folder = trained();
    let file = |seed| {
        printed(folder.path(), &["train", "papers.jsonl", "--out", "again", "--seed", seed]);
        std::fs::read(folder.path().join("again")).unwrap()
    };
    assert!(file("5") == file("5") && file("5") != file("6"));
}

#[test]
fn a_failure_is_one_line_that_names_the_cause() {
    let folder = trained();
    for (arguments, cause) in [
        (&["words", "project", "Ada"][..], "Did you mean “Ada Apis”?"),
        (&["words", "papers.jsonl", "Ada"], "papers.jsonl: This is not a Byline project file."),
        (&["words", "missing", "Ada"], "missing: "),
        (&["words", "project", "Ada", "--top", "many"], "'many'"),
        (&["train", "papers.jsonl"], "--out"),
        (&["train", "papers.jsonl", "--out", "project", "--lambda-c", "NaN"], "λc must be between 0 and 100"),
        (&["train", "papers.jsonl", "--out", "project", "--topics", "0"], "must be between"),
    ] {
        let output = byline(folder.path(), arguments);
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && output.stdout.is_empty());
        assert!(message.contains(cause) && message.lines().count() == 1, "{message}");
    }
    assert!(
        printed(folder.path(), &["words", "project", "Ada Apis"]).contains("bees"),
        "the old file is kept"
    );
}

#[test]
fn train_replaces_nothing_but_a_project_and_says_so_before_it_starts() {
    let folder = tempfile::tempdir().unwrap();
    let papers = r#"{"title": "bees dance", "authors": ["Ada"]}"#;
    let train = |out: &str| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_byline"));
        let output = command.args(["train", "in.jsonl", "--out", out]).current_dir(&folder).output().unwrap();
        (output.status.success(), String::from_utf8(output.stderr).unwrap())
    };
    for name in ["in.jsonl", "notes.txt"] {
        std::fs::write(folder.path().join(name), papers).unwrap();
    }
    for (out, cause) in [
        ("./in.jsonl", "files to train on"),
        ("notes.txt", "not a Byline project"),
        (".", "folder"),
        ("no/p", "no"),
    ] {
        let (is_done, message) = train(out);
        assert!(!is_done && message.contains(cause) && !message.contains("warning"), "{message}");
    }
    assert_eq!(std::fs::read_to_string(folder.path().join("in.jsonl")).unwrap(), papers);

    // A link to the old file shows that it was replaced whole, and never written over.
    std::fs::write(folder.path().join("p"), "BYLINE, old").unwrap();
    std::fs::hard_link(folder.path().join("p"), folder.path().join("old")).unwrap();
    assert!(train("p").0);
    assert_eq!(std::fs::read_to_string(folder.path().join("old")).unwrap(), "BYLINE, old");
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 4);
}
