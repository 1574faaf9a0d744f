use super::audit_task;
use super::detect::tests::teams;
use super::findings::FindingStatus;
use crate::Project;
use crate::corpus::{Name, Record};
use crate::import::{Import, ImportOptions};
use crate::job::{Job, Task};
use crate::sources::export::{CorpusFormat, ris_type};

/// The first paper has another team's byline, and "Sam Twice" is in two teams.
fn faulty_records() -> Vec<Record> {
    let mut records = teams();
    records[0].authors = vec!["Ada Firn".into(), "Bo Firn".into()];
    [3, 13, 23, 33, 4, 14, 24].into_iter().for_each(|paper| records[paper].authors.push("Sam Twice".into()));
    records
}

fn audited(records: Vec<Record>) -> Project {
    let mut project = Project::default();
    project.add_records(records);
    audit(&mut project);
    project
}

fn audit(project: &mut Project) {
    project.findings.install(
        &project.workspace,
        audit_task(&project.workspace).unwrap().start().unwrap().run(|_| {}).unwrap(),
    );
}

pub(crate) fn reopened(project: &Project) -> Project {
    let mut file = Vec::new();
    project.save(&mut file).unwrap();
    Project::open(&file[..]).unwrap()
}

pub(crate) fn bylines(project: &Project) -> Vec<Vec<String>> {
    let names =
        |paper| project.corpus().paper_line(paper).authors.into_iter().map(|author| author.name).collect();
    project.corpus().papers().map(names).collect()
}

fn about_first_paper(project: &Project) -> Vec<(u32, FindingStatus)> {
    let audit = project.findings.view(&project.workspace);
    let own = audit.byline_findings().filter(|found| found.paper.source_id == "p0");
    own.map(|found| (found.head.number, found.head.status)).collect()
}

#[test]
fn accepting_a_byline_corrects_it_until_it_is_reopened() {
    let mut project = audited(faulty_records());
    let before = bylines(&project);
    let found = project.findings.view(&project.workspace).byline_findings().next().unwrap();
    assert!(project.findings.accept_byline(project.corpus(), found.head.number, &[], &[" ".into()]).is_err());
    project
        .commit(
            project
                .findings
                .accept_byline(
                    project.corpus(),
                    found.head.number,
                    &found.doubted,
                    &["APIS, Cy".into(), "New Comer".into()],
                )
                .unwrap(),
        )
        .unwrap();
    assert!(
        project.findings.accept_byline(project.corpus(), found.head.number, &found.doubted, &[]).is_err()
    );

    let mut project = reopened(&project);
    assert_eq!(bylines(&project)[0], ["Cy Apis", "New Comer"]);
    assert_eq!(
        project.findings.view(&project.workspace).byline_findings().next().unwrap().head.outcome.unwrap(),
        "On “p0”, removed Ada Firn and Bo Firn, and added Cy Apis and New Comer."
    );
    project.undo().unwrap();
    assert_eq!(bylines(&project), before);
}

#[test]
fn namesakes_split_by_team_and_reopen_when_the_edit_is_undone() {
    let mut project = audited(faulty_records());
    let found = project.findings.view(&project.workspace).namesakes_findings().next().unwrap();
    assert_eq!(found.author.name, "Sam Twice");
    assert!(found.groups[1].words.iter().all(|word| word.starts_with("quercus")));
    project
        .commit(project.findings.accept_namesakes(project.corpus(), found.head.number, None).unwrap())
        .unwrap();
    let names = bylines(&project);
    let second: Vec<_> =
        (0..names.len()).filter(|&paper| names[paper].contains(&"Sam Twice (2)".into())).collect();
    assert_eq!(second, [4, 14, 24]);

    project.undo().unwrap();
    assert_eq!(
        project.findings.view(&project.workspace).namesakes_findings().next().unwrap().head.status,
        FindingStatus::Open
    );
}

#[test]
fn a_dismissal_outlasts_saving_and_another_audit() {
    let mut project = audited(faulty_records());
    let number = about_first_paper(&project)[0].0;
    project.commit(project.findings.dismiss(project.corpus(), number).unwrap()).unwrap();
    let mut project = reopened(&project);
    audit(&mut project);
    assert_eq!(about_first_paper(&project), [(number, FindingStatus::Dismissed)]);
    assert!(!project.findings.view(&project.workspace).audit_overview().unwrap().is_out_of_date);
}

#[test]
fn a_finding_whose_names_were_edited_cannot_be_accepted() {
    let mut project = audited(faulty_records());
    let found = project.findings.view(&project.workspace).byline_findings().next().unwrap();
    let other = project.corpus().find_author(&"Cy Apis".into()).unwrap();
    project.merge(found.suspect.id, other);
    assert_eq!(about_first_paper(&project)[0].1, FindingStatus::Overtaken);
    assert!(
        project.findings.accept_byline(project.corpus(), found.head.number, &found.doubted, &[]).is_err()
    );
}

#[test]
fn every_paper_has_a_score_or_a_reason() {
    let mut records = teams();
    records.extend([
        Record::new("unsigned", "apisax apisbx", [""; 0]),
        Record::new("empty", "", ["Ada Apis"]),
        Record::new("unknown", "of the", ["Ada Apis"]),
        Record::new("unseen", "apisax apiscx", ["Zed Once"]),
    ]);
    let project = audited(records);
    let scores = project.audit_bylines(|_| {}).unwrap();
    assert!(scores[..200].iter().all(|scored| scored.suspect.is_ok()));
    let mut report = Vec::new();
    project.findings.view(&project.workspace).write_audit_report(&mut report).unwrap();
    let report = String::from_utf8(report).unwrap();
    for (scored, cause) in scores[200..].iter().zip(["no authors", "no text", "stop words", "another paper"])
    {
        assert!(scored.suspect.as_ref().unwrap_err().contains(cause));
        assert!(report.lines().any(|line| line.contains(&scored.paper) && line.contains(cause)));
    }
    assert_eq!(scores.len(), 204);
}

#[test]
fn the_corrected_corpus_reads_back_with_the_same_people_in_every_format() {
    let mut records = faulty_records();
    records[5].title = "A title, \"quoted\"\nAU  - Not Anyone".into();
    for (paper, written, id) in [(6, "Moor, Ada", "scopus:1234567890"), (7, "Moor, A.", "scopus:1234567891")]
    {
        records[paper].authors.push(Name { written: written.into(), ids: vec![id.into()] });
    }
    let mut project = audited(records);
    let (byline, namesakes) = (
        project.findings.view(&project.workspace).byline_findings().next(),
        project.findings.view(&project.workspace).namesakes_findings().next(),
    );
    let (byline, namesakes) = (byline.unwrap(), namesakes.unwrap());
    project
        .commit(
            project
                .findings
                .accept_byline(project.corpus(), byline.head.number, &byline.doubted, &["Cy Apis".into()])
                .unwrap(),
        )
        .unwrap();
    project
        .commit(project.findings.accept_namesakes(project.corpus(), namesakes.head.number, None).unwrap())
        .unwrap();
    let [short, full] =
        ["Moor, A.", "Moor, Ada"].map(|name| project.corpus().find_author(&name.into()).unwrap());
    project.merge(short, full);

    let folder = tempfile::tempdir().unwrap();
    for (format, name) in
        [(CorpusFormat::Csv, "a.csv"), (CorpusFormat::Ris, "a.ris"), (CorpusFormat::Jsonl, "a.jsonl")]
    {
        let path = folder.path().join(name);
        project
            .sources
            .write_corrected(project.corpus(), format, std::fs::File::create(&path).unwrap())
            .unwrap();
        let mut copy = Project::default();
        copy.add_records(Import::read(&[path], ImportOptions::default(), |_| {}).unwrap().into_records());
        assert_eq!(bylines(&copy), bylines(&project), "{name}");
        assert_eq!(copy.corpus().authors().count(), project.corpus().authors().count(), "{name}");
        let facts = |record: &Record| (record.id.clone(), record.year, record.text.clone());
        assert!(copy.records().iter().map(facts).eq(project.records().iter().map(facts)), "{name}");
    }
}

#[test]
fn ris_keeps_the_type_of_document() {
    let kinds = ["Conference Paper", "Book Chapter", "book", "Book Review", "RPRT", "Article", ""];
    assert_eq!(kinds.map(ris_type), ["CPAPER", "CHAP", "BOOK", "JOUR", "RPRT", "JOUR", "JOUR"]);
}
