use super::queue::queue;
use super::thesaurus::{load_thesaurus, write_thesaurus};
use crate::audit::tests::{bylines, reopened};
use crate::corpus::identity::Target;
use crate::corpus::{PaperId, Record};
use crate::import::{Import, ImportOptions};
use crate::workspace::Action;
use crate::{Project, reference_data};

fn project_of(records: Vec<Record>) -> Project {
    let mut project = Project::default();
    project.add_records(records);
    project
}

/// One paper for each name.
fn bearing(names: &[&str]) -> Project {
    project_of(
        names.iter().enumerate().map(|(id, &name)| Record::new(&id.to_string(), "bees", [name])).collect(),
    )
}

fn search(project: &mut Project) {
    project.resolve_people(|_| {}).unwrap();
}

fn suggested(project: &Project) -> Vec<[String; 2]> {
    let cases = queue(&project.workspace, None, usize::MAX).first;
    cases.into_iter().map(|case| case.sides.map(|side| side.author.name)).collect()
}

#[test]
fn a_rejected_pair_stays_away_until_it_is_brought_back() {
    let mut project = bearing(&["A. Moor", "Ada Moor", "Ada Moor"]);
    search(&mut project);
    let key = queue(&project.workspace, None, 1).first[0].key;
    project.commit(super::queue::answer(&project.workspace, key, false).unwrap()).unwrap();
    let mut project = reopened(&project);
    assert!(suggested(&project).is_empty());
    project.undo().unwrap();
    assert_eq!(suggested(&project), [["Ada Moor", "A. Moor"]]);
}

#[test]
fn a_thesaurus_merges_renames_and_ignores_as_one_edit() {
    let names = ["van Eck, Nees Jan", "Eck, N.", "Anonymous", "Lind, Bo", "Lind, B.", "Wu, Xin", "Wu, Xia"];
    for file in [
        "label\treplace by\neck, n\tvan eck, nj\nanonymous\nlind, b\tLind-Ek, Bo\nlind, bo\tLind-Ek, Bo\nwu, x\t\n",
        "\u{feff}Replace by,Label\r\n\"van eck, n.\",\"eck, n.\"\r\n,anonymous\r\n\"lind, bo\",\"lind, b\"\r\n\
         \"Lind-Ek, Bo\",\"lind, bo\"\r\n,\"wu, x\"\r\n",
    ] {
        let mut project = bearing(&names);
        let receipt = load(&mut project, file.as_bytes()).unwrap();
        assert_eq!(
            (receipt.rows, receipt.changed, receipt.unknown_examples),
            (5, 4, vec!["wu, x".to_owned()])
        );
        let expected = [names[0], names[0], "Lind-Ek, Bo", "Lind-Ek, Bo", "Wu, Xin", "Wu, Xia"];
        assert_eq!(bylines(&project).concat(), expected);
        assert_eq!(load(&mut project, file.as_bytes()).unwrap().changed, 0);
        project.undo().unwrap();
        assert_eq!(bylines(&project).concat(), names);
    }
}

#[test]
fn a_circle_in_a_thesaurus_loses_nobody() {
    let mut project = bearing(&["Ada", "Bo", "Cy"]);
    load(&mut project, b"label\treplace by\nada\tbo\nbo\tcy\ncy\tada\n").unwrap();
    assert_eq!(bylines(&project).concat(), ["Cy"; 3]);
}

#[test]
fn a_saved_thesaurus_repeats_the_merges_in_another_project() {
    let names = ["=Ada \"A\" Moor", "Moor,\tAda", "A. Moor", "Nobody"];
    let mut project = bearing(&names);
    let author = |paper| project.corpus().byline(PaperId(paper))[0];
    let target = |paper| project.corpus().target(author(paper));
    let changes = project.corpus().merge_all([
        (author(2), target(0)),
        (author(0), target(1)),
        (author(3), Target::Nobody),
    ]);
    project.commit(Action::<()>::new("").names(changes)).unwrap();
    let mut file = Vec::new();
    write_thesaurus(project.corpus(), &mut file).unwrap();
    let mut other = bearing(&names);
    load(&mut other, &file).unwrap();
    assert_eq!(bylines(&other), bylines(&project));
}

#[test]
fn a_file_that_is_no_thesaurus_changes_nothing() {
    let mut project = bearing(&["Ada", "Bo"]);
    for file in [&b""[..], b"ada\tbo\n", b"\0\x01\x02", b"%PDF-1.7"] {
        assert!(load(&mut project, file).is_err());
    }
    assert!(project.changes().count() == 1);
}

#[test]
fn scanning_errors_in_the_nips_names_are_suggested() {
    let Some(path) = reference_data::path("nips-1999-fulltext.jsonl.gz") else { return };
    let mut project =
        project_of(Import::read(&[path], ImportOptions::default(), |_| {}).unwrap().into_records());
    search(&mut project);
    assert!(suggested(&project).iter().any(|pair| pair == &["Thrun_S", "Thmn_S"]));
}

fn load(project: &mut Project, file: &[u8]) -> crate::Result<super::thesaurus::ThesaurusReceipt> {
    let (action, receipt) = load_thesaurus(project.corpus(), file)?;
    project.commit(action).map(|()| receipt)
}
