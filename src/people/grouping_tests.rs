//! Telling people apart, from the records to the labels and the queue.

use std::collections::{BTreeMap, BTreeSet};

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::details::person_details;
use super::queue::{answer, queue};
use crate::audit::detect::tests::teams;
use crate::audit::tests::{bylines, reopened};
use crate::corpus::AuthorId;
use crate::math::seeded;
use crate::project::share::Sharing;
use crate::{Name, People, Project, Record, reference_data};

fn resolved(records: Vec<Record>) -> Project {
    let mut project = Project::default();
    project.add_records(records);
    project.resolve_people(|_| {}).unwrap();
    project
}

/// The teams' papers, of which some gain a last name. The last digit of a paper is its team.
fn signed(guests: &[(&str, &[usize])]) -> Vec<Record> {
    let mut records = teams();
    for &(name, papers) in guests {
        papers.iter().for_each(|&paper| records[paper].authors.push(name.into()));
    }
    records
}

fn last_names(project: &Project, papers: &[usize]) -> Vec<String> {
    let bylines = bylines(project);
    papers.iter().map(|&paper| bylines[paper].last().unwrap().clone()).collect()
}

fn author(project: &Project, label: &str) -> AuthorId {
    project.workspace.corpus().find_author(&label.into()).unwrap()
}

const THREE_WANGS: (&str, &[usize]) = ("Wei Wang", &[0, 10, 20, 30, 40, 1, 11, 21, 31, 2, 12, 22]);

#[test]
fn a_common_name_is_split_by_team_and_each_label_leads_to_its_person() {
    let project = resolved(signed(&[THREE_WANGS]));
    let labels = last_names(&project, &[0, 40, 1, 31, 2, 22]);
    assert_eq!(
        labels,
        ["Wei Wang", "Wei Wang", "Wei Wang (2)", "Wei Wang (2)", "Wei Wang (3)", "Wei Wang (3)"]
    );
    assert_eq!(project.workspace.corpus().authors().count(), 53);
    let second = author(&project, "WANG, Wei (2)");
    assert_eq!(project.workspace.corpus().papers_of(second).len(), 4);
    assert_eq!(person_details(&project.workspace, second).namesakes.len(), 2);
}

#[test]
fn seven_papers_of_a_common_name_without_a_shared_co_author_are_not_plainly_one_person() {
    let project = resolved(signed(&[("Wei Wang", &[0, 1, 2, 3, 4, 5, 6])]));
    let wang = person_details(&project.workspace, author(&project, "Wei Wang"));
    assert!(wang.may_be_several || !wang.namesakes.is_empty());
}

#[test]
fn one_stray_paper_does_not_make_a_namesake_of_a_name_that_is_mostly_one_person() {
    let project = resolved(signed(&[("Daniel Hsu", &[0, 10, 20, 30, 40, 50, 1, 2])]));
    assert_eq!(last_names(&project, &[0, 1, 2]), ["Daniel Hsu"; 3]);
}

#[test]
fn compatible_spellings_join_by_their_papers() {
    let project = resolved(signed(&[
        ("Yang Liu", &[0, 10, 20]),
        ("Yi Liu", &[1, 11, 21]),
        ("Liu, Y.", &[30, 31]),
        ("Søren Holm", &[2, 12]),
        ("Soren Holm", &[22]),
        ("Björn Ek", &[3, 13]),
        ("Bjoern Ek", &[23]),
    ]));
    assert_eq!(last_names(&project, &[30, 31, 22, 23]), ["Yang Liu", "Yi Liu", "Søren Holm", "Björn Ek"]);
    let spellings = person_details(&project.workspace, author(&project, "Yi Liu")).spellings;
    assert_eq!(spellings, [("Yi Liu".to_owned(), 3), ("Liu, Y.".to_owned(), 1)]);
}

#[test]
fn people_outlast_saving_sharing_and_exporting_and_the_setting_turns_them_off() {
    let mut project = resolved(signed(&[THREE_WANGS, ("Wang, W.", &[50])]));
    let people = bylines(&project);
    assert_eq!(bylines(&reopened(&project)), people);
    assert_eq!(bylines(&reopened(&project.shared(&Sharing::default()))), people);
    assert_eq!(bylines(&resolved(project.records().to_vec())), people);

    project.adjust(|settings| settings.people = People::AsWritten);
    assert_eq!(last_names(&project, &[0, 1, 50]), ["Wei Wang", "Wei Wang", "Wang, W."]);
    project.undo().unwrap();
    assert_eq!(bylines(&project), people);
}

#[test]
fn later_papers_keep_people_labels_and_decisions() {
    let mut records = signed(&[THREE_WANGS, ("Wei Wang", &[190, 191, 193])]);
    let later = records.split_off(150);
    let mut project = resolved(records);
    let [first, second, third] =
        ["Wei Wang", "Wei Wang (2)", "Wei Wang (3)"].map(|label| author(&project, label));
    project.commit(super::merge(project.workspace.corpus(), third, first).unwrap()).unwrap();
    project.add_records(later);
    project.resolve_people(|_| {}).unwrap();
    assert_eq!(last_names(&project, &[190, 2, 191]), ["Wei Wang", "Wei Wang", "Wei Wang (2)"]);
    assert_eq!(["Wei Wang", "Wei Wang (2)"].map(|label| author(&project, label)), [first, second]);
}

#[test]
fn a_rare_name_in_two_teams_is_not_split_but_queued_until_it_is_answered() {
    let mut project = resolved(signed(&[("Sam Twice", &[3, 13, 23, 33, 43, 4, 14, 24, 34])]));
    let sam = author(&project, "Sam Twice");
    assert!(person_details(&project.workspace, sam).may_be_several);
    let key = queue(&project.workspace, None, 1).first[0].key;
    for (is_one_person, label) in [(true, "Sam Twice"), (false, "Sam Twice (2)")] {
        project.commit(answer(&project.workspace, key, is_one_person).unwrap()).unwrap();
        assert_eq!(last_names(&project, &[3, 4, 34]), ["Sam Twice", label, label]);
        assert_eq!(queue(&reopened(&project).workspace, Some(sam), 1).count, 0);
        assert!(answer(&project.workspace, key, true).is_err());
        project.undo().unwrap();
    }
}

#[test]
fn a_slip_is_queued_only_with_evidence_and_never_joined_unasked() {
    let mut project =
        resolved(signed(&[("Ida Thrun", &[8, 18, 28]), ("Ida Thmn", &[38]), ("Ida Thrum", &[5])]));
    let cases = queue(&project.workspace, None, 9).first;
    let names: Vec<_> =
        cases.iter().map(|case| case.sides.each_ref().map(|side| &side.author.name)).collect();
    assert_eq!(names, [["Ida Thrun", "Ida Thmn"]]);
    project.commit(answer(&project.workspace, cases[0].key, true).unwrap()).unwrap();
    assert_eq!(last_names(&project, &[38]), ["Ida Thrun"]);
}

#[test]
fn an_address_joins_what_the_papers_would_part() {
    let mut records = signed(&[THREE_WANGS]);
    [0, 1].into_iter().for_each(|paper| records[paper].add_value("emails", "w.wang@example.org"));
    let labels = last_names(&resolved(records), &[0, 1, 2]);
    assert!(labels[0] == labels[1] && labels[1] != labels[2], "{labels:?}");
}

#[test]
fn without_co_authors_nobody_is_split_or_joined() {
    let mut records = teams();
    let names = ["George Bush", "George W. Bush", "Wei Wang", "Smith, J."];
    records
        .iter_mut()
        .zip(names.iter().cycle())
        .for_each(|(record, &name)| record.authors = vec![name.into()]);
    assert_eq!(resolved(records).workspace.corpus().authors().count(), names.len());
    let Some(essays) = reference_data::records("federalist") else { return };
    let project = resolved(essays);
    assert_eq!(
        (project.workspace.corpus().authors().count(), queue(&project.workspace, None, 0).count),
        (3, 0)
    );
}

#[test]
fn ids_win_one_paper_has_no_person_twice_and_labels_are_unique() {
    let names =
        ["Wang, Y.", "Yi Wang", "Yan Wang", "Y. B. Wang", "Wang, Y. (2)", "Bo Ek", "B. Ek", "", "王伟"];
    for seed in 0..20 {
        let (mut rng, mut records) = (seeded(seed, 0), teams());
        records.truncate(rng.random_range(1..40));
        for (paper, record) in records.iter_mut().enumerate() {
            record.year = *[None, Some(i32::MIN), Some(i32::MAX)].choose(&mut rng).unwrap();
            record.authors = names.sample(&mut rng, 3).map(|&name| name.into()).collect();
            record
                .authors
                .push(Name { written: "Wang, Y.".into(), ids: vec![format!("scopus:{}", paper % 4)] });
        }
        let project = resolved(records);
        let corpus = project.workspace.corpus();
        let mut by_id = BTreeMap::new();
        for paper in corpus.papers() {
            assert_eq!(corpus.byline(paper).len(), corpus.signed_by(paper).count());
            let (name, person) = corpus.signed_by(paper).last().unwrap();
            assert_eq!(*by_id.entry(&name.ids).or_insert(person), person);
        }
        assert_eq!(by_id.values().collect::<BTreeSet<_>>().len(), by_id.len());
        assert!(
            corpus.authors().all(|person| author(&project, corpus.author_name(person)) == person),
            "{seed}"
        );
    }
}

#[test]
fn the_namesakes_of_aminer_are_told_apart() {
    let Some(records) = reference_data::records("who-is-who/aminer") else { return };
    let project = resolved(records);
    let found: BTreeMap<_, _> =
        project.signers().map(|one| ((one.paper, one.position), one.person)).collect();
    let mut file =
        csv::Reader::from_path(reference_data::path("who-is-who/aminer-test.csv").unwrap()).unwrap();
    let rows: Vec<(String, usize, String, u32)> = file.deserialize().map(Result::unwrap).collect();
    let pairs: Vec<_> = rows
        .iter()
        .map(|(paper, position, _, person)| (*person, found.get(&(&**paper, *position))))
        .collect();
    let share = |is_kin: fn(&(u32, _), &(u32, _)) -> bool| {
        let count = |test: &dyn Fn(&&(u32, _)) -> bool| pairs.iter().filter(test).count() as f64;
        let shares =
            pairs.iter().map(|own| count(&|&other| other == own) / count(&|other| is_kin(own, other)));
        shares.sum::<f64>() / pairs.len() as f64
    };
    let (precision, recall) = (share(|a, b| a.1 == b.1), share(|a, b| a.0 == b.0));
    assert!(2.0 * precision * recall / (precision + recall) > 0.9, "{precision} {recall}");
}
