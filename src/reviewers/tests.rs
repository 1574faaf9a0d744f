use super::marks::PairMark;
use super::reviewer::ProfilePaperId;
use super::*;
use crate::Project;
use crate::corpus::PaperId;
use crate::job::{Job, Task};
use crate::project::share::Sharing;
use crate::workspace::Action;

const ADA: ReviewerId = ReviewerId(1);
const BO: ReviewerId = ReviewerId(2);
const BEES: SubmissionId = SubmissionId(5);

fn paper(id: &str, text: &str, year: i32, authors: &[&str]) -> Record {
    Record { year: Some(year), ..Record::new(id, text, authors.iter().copied()) }
}

fn with_field(mut record: Record, field: &str, value: &str) -> Record {
    record.fields.insert(field.to_owned(), value.to_owned());
    record
}

/// Four reviewers, of whom Di is not in the corpus, and one reviewer for each submission.
fn conference(submissions: Vec<Record>) -> Project {
    let mut project = Project::default();
    project.add_records(vec![
        paper("a", "bees gather nectar and pollen", 2020, &["Ada Apis", "Pat M. Near"]),
        paper("b", "glaciers carve valleys of ice", 2012, &["Bo Firn", "Olga Far"]),
        with_field(
            paper("c", "stars form in galaxies", 2019, &["Cy Vega"]),
            "affiliations",
            "Dept. 4, Star University",
        ),
    ]);
    let list = "11,Ada Apis,ada@example.org,PC member\n12,Bo Firn,bo@example.org,PC member\n\
                13,Cy Vega,cy@example.org,PC member\n1,Di Viola,di@example.org,PC member";
    project
        .review(|draft, workspace| draft.add_reviewers(workspace, Some("reviewer.csv"), list.as_bytes()))
        .unwrap();
    project.review(|draft, _| draft.add_submissions(submissions)).unwrap();
    set_rules(&mut project, |rules| rules.per_paper = 1);
    project
}

fn bees_and_ice() -> Project {
    conference(vec![paper("1", "how bees find pollen", 2020, &[]), paper("2", "ice in glaciers", 2020, &[])])
}

fn solve(project: &mut Project) {
    if project.reviewing.view(&project.workspace).affinities().is_err() {
        let task = project.reviewing.view(&project.workspace).comparison_task().unwrap();
        project
            .reviewing
            .install_affinities(&project.workspace, task.start().unwrap().run(|_| {}).unwrap())
            .unwrap();
    }
    let outcome = project
        .reviewing
        .view(&project.workspace)
        .assignment_task()
        .unwrap()
        .start()
        .unwrap()
        .run(|_| {})
        .unwrap();
    project.reviewing.install_assignment(&project.workspace, outcome).unwrap();
}

fn exported(project: &Project, format: AssignmentFormat) -> String {
    String::from_utf8(project.reviewing.view(&project.workspace).assignment_file(format).unwrap()).unwrap()
}

fn solved_for_easychair(project: &mut Project) -> String {
    solve(project);
    exported(project, AssignmentFormat::Easychair)
}

fn mark(project: &mut Project, reviewer: ReviewerId, mark: PairMark) -> Result<()> {
    project.review(|draft, workspace| {
        draft.edit_reviewing(workspace, ReviewEdit::Mark { submission: BEES, reviewer, mark })
    })
}

#[test]
fn conflicts_are_found_by_name_coauthor_affiliation_and_address() {
    let mut project = conference(vec![
        paper("1", "one", 2020, &["Apis, A."]),
        paper("2", "two", 2020, &["Pat Near", "Olga Far", "Cyril Vega"]),
        with_field(paper("3", "three", 2020, &["Someone Else"]), "affiliations", "Star Univ., Oslo"),
        with_field(paper("4", "four", 2020, &[]), "pc_conflicts", "DI@example.org"),
    ]);
    let found = |project: &Project| -> Vec<String> {
        let line = |((paper, reviewer), why)| {
            format!(
                "{} {}: {why}",
                project.reviewing.submissions[&paper].id, project.reviewing.committee[&reviewer].name
            )
        };
        project.reviewing.view(&project.workspace).found_conflicts().into_iter().map(line).collect()
    };
    assert_eq!(
        found(&project),
        [
            "1 Ada Apis: Is named as an author",
            "2 Ada Apis: Wrote with Pat M. Near in 2020",
            "3 Cy Vega: Shares an affiliation: Star Univ.",
            "4 Di Viola: Declared with the submission"
        ]
    );
    set_rules(&mut project, |rules| rules.coauthor_years = 8);
    assert_eq!(found(&project)[2], "2 Bo Firn: Wrote with Olga Far in 2012");
    project.reviewing.rules =
        ReviewRules { coauthor_years: 0, affiliations: false, ..ReviewRules::default() };
    assert_eq!(found(&project).len(), 2);
}

#[test]
fn a_found_conflict_must_be_lifted_before_its_pair_is_forced() {
    let mut project = conference(vec![paper("1", "how bees find pollen", 2020, &["Pat Near"])]);
    assert_ne!(solved_for_easychair(&mut project), "11,1\n");
    assert!(mark(&mut project, ADA, PairMark::Forced).is_err());
    mark(&mut project, ADA, PairMark::Waived).unwrap();
    assert_eq!(solved_for_easychair(&mut project), "11,1\n");
}

#[test]
fn an_edit_makes_the_assignment_stale_unless_it_locks_an_assigned_pair() {
    let mut project = bees_and_ice();
    solve(&mut project);
    mark(&mut project, ADA, PairMark::Forced).unwrap();
    assert!(project.reviewing.view(&project.workspace).assignment_file(AssignmentFormat::Csv).is_ok());

    let late = project
        .reviewing
        .view(&project.workspace)
        .assignment_task()
        .unwrap()
        .start()
        .unwrap()
        .run(|_| {})
        .unwrap();
    mark(&mut project, ADA, PairMark::Forbidden).unwrap();
    mark(&mut project, BO, PairMark::Forced).unwrap();
    assert!(project.reviewing.view(&project.workspace).assignment_file(AssignmentFormat::Csv).is_err());
    assert!(project.reviewing.install_assignment(&project.workspace, late).is_err());
    assert!(project.reviewing.view(&project.workspace).affinities().is_ok());
    assert_eq!(solved_for_easychair(&mut project), "12,1\n12,2\n");
}

#[test]
fn profiles_follow_left_out_papers_and_given_ones() {
    let mut project = bees_and_ice();
    project
        .review(|draft, workspace| {
            draft.give_papers(
                workspace,
                ReviewerId(4),
                vec![paper("x", "pollen in old lakes and bogs", 2001, &[])],
            )
        })
        .unwrap();
    assert_eq!(solved_for_easychair(&mut project), "11,1\n12,2\n");
    let paper = ProfilePaperId::Corpus(PaperId(0));
    project
        .review(|draft, workspace| {
            draft.edit_reviewing(workspace, ReviewEdit::LeaveOut { reviewer: ADA, paper, is_left_out: true })
        })
        .unwrap();
    assert_eq!(solved_for_easychair(&mut project), "1,1\n12,2\n");
}

#[test]
fn the_assignment_survives_saving_and_exports_for_each_system() {
    let mut project = bees_and_ice();
    solve(&mut project);
    let mut file = Vec::new();
    project.save(&mut file).unwrap();
    let project = Project::open(&file[..]).unwrap();
    assert_eq!(
        exported(&project, AssignmentFormat::Hotcrp),
        "paper,action,email\n1,primary,ada@example.org\n2,primary,bo@example.org\n"
    );
    assert!(exported(&project, AssignmentFormat::Openreview).starts_with("1,ada@example.org,0."));
    assert!(
        exported(&project, AssignmentFormat::Cmt).contains(
            "<submission submissionId=\"2\">\n    <user email=\"bo@example.org\" />\n  </submission>"
        )
    );
    let evidence =
        serde_json::to_value(project.reviewing.view(&project.workspace).pair_evidence(BEES, ADA).unwrap())
            .unwrap();
    assert_eq!(evidence["words"], serde_json::json!(["bees", "pollen"]));
}

#[test]
fn constraint_files_of_each_system_are_read() {
    let marks = |kind, text: &str| {
        let mut project = bees_and_ice();
        project.review(|draft, _| draft.add_constraints(kind, "file.csv", text.as_bytes())).unwrap();
        let marks = project.reviewing.marks.translated(|(paper, reviewer)| Some((paper.0 - 4, reviewer.0)));
        format!("{:?} {:?} {:?}", marks.forbidden, marks.forced, marks.bids)
    };
    let (conflicts, bids) = (ConstraintKind::Conflicts, ConstraintKind::Bids);
    assert_eq!(marks(conflicts, "reviewer,paper\n\"Firn, Bo\",1\nNobody,1\n"), "{(1, 2)} {} {}");
    assert_eq!(
        marks(conflicts, "1,ada@example.org,-1\n2,bo@example.org,1\n2,cy@example.org,0\n"),
        "{(1, 1)} {(2, 2)} {}"
    );
    assert_eq!(marks(conflicts, "# Submission ID\tReviewer Email\n2\tCY@example.org\n"), "{(2, 3)} {} {}");
    assert_eq!(marks(conflicts, "1,2\n"), "{(2, 4)} {} {}");
    assert_eq!(marks(bids, "11,1,yes\n12,1,maybe\n"), "{} {} {(1, 1): 1.0, (1, 2): 0.5}");
    assert_eq!(
        marks(bids, "member #,member name,submission #,bid\n11,Cy Vega,2,conflict\n"),
        "{(2, 3)} {} {}"
    );
    let hotcrp = "paper,first,last,email,preference,conflict\n1,,,ada@example.org,20,\n2,Ada,Apis,,-5,\n1,,,bo@example.org,,conflict\n";
    assert_eq!(marks(bids, hotcrp), "{(1, 2)} {} {(1, 1): 1.0, (2, 1): -0.25}");
    assert_eq!(marks(conflicts, hotcrp), "{(1, 2)} {} {}");
}

#[test]
fn a_bad_constraint_file_changes_nothing_and_names_the_line() {
    let mut project = bees_and_ice();
    let refusal = project.review(|draft, _| {
        draft.add_constraints(ConstraintKind::Bids, "bids.csv", b"1,Ada Apis,yes\n2,Bo Firn,perhaps\n")
    });
    assert!(refusal.unwrap_err().to_string().starts_with("bids.csv, line 2: “perhaps” is not a bid."));
    assert!(project.reviewing.marks.bids.is_empty());
}

#[test]
fn of_two_namesakes_a_reviewer_is_the_one_at_their_institution() {
    let by = |id: &str, orcid: &str, address| {
        let name = crate::Name { written: "Wei Wang".into(), ids: vec![format!("orcid:{orcid}")] };
        with_field(Record::new(id, id, [name]), "affiliations", address)
    };
    let mut project = Project::default();
    project.add_records(vec![
        by("bees", "1", "Hive University"),
        by("wax", "1", "Hive University"),
        by("ice", "2", "Dept. 2, Fjord University"),
    ]);
    let mut profile = |line: &str| {
        project.review(|draft, workspace| draft.add_reviewers(workspace, None, line.as_bytes())).unwrap();
        let conference = project.reviewing.view(&project.workspace);
        let reviewer = project.reviewing.committee.values().next().unwrap();
        conference.profile_of(reviewer).map(|(_, paper)| paper.id.clone()).collect::<Vec<_>>()
    };
    assert_eq!(profile("Wei Wang <w@example.org>"), ["bees", "wax"]);
    assert_eq!(profile("Wei Wang <w@example.org> (Fjord Univ.)"), ["ice"]);
}

#[test]
fn bids_and_personal_limits_move_the_assignment() {
    let mut project = bees_and_ice();
    project
        .review(|draft, _| draft.add_constraints(ConstraintKind::Loads, "loads.csv", b"Bo Firn,0\n"))
        .unwrap();
    project
        .review(|draft, _| draft.add_constraints(ConstraintKind::Bids, "bids.csv", b"2,Cy Vega,eager\n"))
        .unwrap();
    assert_eq!(solved_for_easychair(&mut project), "11,1\n13,2\n");
}

#[test]
fn a_newer_export_updates_the_submissions_with_its_ids() {
    let mut project = bees_and_ice();
    project
        .review(|draft, _| {
            draft.add_submissions(vec![
                paper("1", "how bees find pollen", 2021, &["A B"]),
                paper("2", "violins", 2020, &[]),
            ])
        })
        .unwrap();
    let ids: Vec<_> = project.reviewing.submissions.values().map(|record| record.id.as_str()).collect();
    assert_eq!(ids, ["1", "2"]);
    assert_eq!(project.reviewing.submissions[&BEES].year, Some(2021));
}

#[test]
fn a_barer_export_keeps_the_abstract_and_the_affiliations() {
    let titled = |text, institution| {
        with_field(
            Record { title: "Bees".into(), ..paper("1", text, 2020, &[]) },
            "affiliations",
            institution,
        )
    };
    let mut project = conference(vec![titled("how bees find pollen", "Star University")]);
    project.review(|draft, _| draft.add_submissions(vec![titled("", "Hive University")])).unwrap();
    let submission = &project.reviewing.submissions[&BEES];
    assert_eq!(submission.text, "how bees find pollen");
    assert_eq!(submission.fields["affiliations"], "Hive University; Star University");
}

#[test]
fn removing_some_given_papers_keeps_the_others_left_out() {
    let (mut project, reviewer) = (bees_and_ice(), BO);
    let papers = ["fjords", "moraines", "firn"].map(|text| paper(text, text, 2001, &[]));
    assert_eq!(
        project.review(|draft, workspace| draft.give_papers(workspace, reviewer, papers.into())).unwrap(),
        ["fjords", "moraines", "firn"]
    );
    let paper = reviewer::ProfilePaperId::Given(2);
    project
        .review(|draft, workspace| {
            draft.edit_reviewing(workspace, ReviewEdit::LeaveOut { reviewer, paper, is_left_out: true })
        })
        .unwrap();
    let only = Some(vec!["fjords".to_owned()]);
    project
        .review(|draft, workspace| {
            draft.edit_reviewing(workspace, ReviewEdit::RemoveGivenPapers { reviewer, only })
        })
        .unwrap();
    let conference = project.reviewing.view(&project.workspace);
    let profile = conference.profile_of(&project.reviewing.committee[&reviewer]);
    assert_eq!(profile.map(|(_, paper)| &paper.id).collect::<Vec<_>>(), ["b", "moraines"]);
}

#[test]
fn names_that_are_not_found_get_suggestions() {
    let project = bees_and_ice();
    for (typed, meant) in [("P. Near", "Pat M. Near"), ("Ada Appis", "Ada Apis"), ("Vega", "Cy Vega")] {
        assert_eq!(project.reviewing.view(&project.workspace).authors_like(typed)[0].name, meant);
    }
    assert!(project.reviewing.view(&project.workspace).authors_like("Di Viola").is_empty());
}

#[test]
fn of_namesakes_the_one_at_the_reviewers_institution_is_taken() {
    let mut project = bees_and_ice();
    let names = ["Adam Apis", "Ada Apis", "A. Apis"].map(String::from);
    let affiliations = ["Hive University", "", "Hive Univ., Norway"].map(String::from);
    assert_eq!(
        project.reviewing.view(&project.workspace).likeliest_candidate(ADA, &names, &affiliations),
        Ok(Some(1))
    );
    project
        .review(|draft, workspace| draft.add_reviewers(workspace, None, b"Ada Apis (Hive University)"))
        .unwrap();
    assert_eq!(
        project.reviewing.view(&project.workspace).likeliest_candidate(ADA, &names, &affiliations),
        Ok(Some(2))
    );
    assert_eq!(
        project.reviewing.view(&project.workspace).likeliest_candidate(BO, &names, &affiliations),
        Ok(None)
    );
}

#[test]
fn locked_pairs_stay_when_submissions_come_and_go() {
    let mut project = bees_and_ice();
    set_rules(&mut project, |rules| rules.max_load = Some(1));
    solve(&mut project);
    project
        .review(|draft, workspace| {
            draft.edit_reviewing(
                workspace,
                ReviewEdit::RemoveSubmissions { submissions: vec![SubmissionId(6)] },
            )
        })
        .unwrap();
    project.review(|draft, workspace| draft.edit_reviewing(workspace, ReviewEdit::LockAll)).unwrap();
    project
        .review(|draft, _| {
            draft.add_submissions(vec![paper("3", "bees gather nectar and pollen on ice", 2020, &[])])
        })
        .unwrap();
    assert_eq!(solved_for_easychair(&mut project), "11,1\n12,3\n");
}

#[test]
fn a_list_of_authors_reveals_conflicts() {
    let mut project = bees_and_ice();
    let list = "submission #,first name,last name,email,affiliation\n1,Eli,Wax,,Star University\n\
                2,B.,Maiden,bo@example.org,\n9,Ada,Apis,,\n";
    let report = project.review(|draft, _| draft.add_author_list("author.csv", list.as_bytes())).unwrap();
    assert!(report.starts_with("Read 2 authors from author.csv. Passed over 1 line"));
    let pairs: Vec<_> = project.reviewing.view(&project.workspace).found_conflicts().into_keys().collect();
    assert_eq!(pairs, [(BEES, ReviewerId(3)), (SubmissionId(6), BO)]);

    project.review(|draft, _| draft.add_author_list("author.csv", list.as_bytes())).unwrap();
    assert_eq!(project.reviewing.submissions[&BEES].authors.len(), 1);
    project
        .review(|draft, _| draft.add_submissions(vec![paper("1", "how bees find pollen", 2021, &[])]))
        .unwrap();
    assert_eq!(project.reviewing.view(&project.workspace).found_conflicts().len(), 2);
    assert!(project.review(|draft, _| draft.add_author_list("other.csv", b"1,2\n")).is_err());
}

#[test]
fn a_copy_shared_without_texts_keeps_the_assignment_but_no_abstract() {
    let mut project = bees_and_ice();
    solve(&mut project);
    let copy = project.shared(&Sharing { reviewing: true, ..Sharing::default() });
    assert!(copy.reviewing.submissions.values().all(|record| record.text.is_empty()));
    assert_eq!(exported(&copy, AssignmentFormat::Csv), exported(&project, AssignmentFormat::Csv));
    assert!(copy.reviewing.view(&copy.workspace).pair_evidence(BEES, ADA).is_ok());
}

#[test]
fn the_address_tells_a_listed_reviewer_from_a_namesake() {
    let mut project = bees_and_ice();
    project
        .review(|draft, workspace| {
            draft.add_reviewers(
                workspace,
                None,
                b"Bob Firn <BO@example.org> (Ice Institute)\nCy Vega <other@example.org>",
            )
        })
        .unwrap();
    assert_eq!(project.reviewing.labels(), ["Ada Apis", "Bo Firn", "Cy Vega (1)", "Di Viola", "Cy Vega (2)"]);
    assert_eq!(project.reviewing.directory().reviewer("Cy Vega"), None);
    assert_eq!(project.reviewing.committee[&BO].details.affiliation, "Ice Institute");
}

#[test]
fn conflicts_follow_merged_names_and_corrected_bylines() {
    let mut project =
        conference(vec![paper("1", "one", 2020, &["Olga Far"]), paper("2", "two", 2020, &["Zed New"])]);
    let [bo, olga] = *project.corpus().byline(PaperId(1)) else { panic!("two people wrote on ice") };
    project.merge(olga, bo);
    project
        .commit(
            Action::<()>::new("").papers([project.corpus().correct_byline(PaperId(0), &[], &["Zed New"]).1]),
        )
        .unwrap();
    let found: Vec<_> = project
        .reviewing
        .view(&project.workspace)
        .found_conflicts()
        .values()
        .map(ToString::to_string)
        .collect();
    assert_eq!(found, ["Is named as an author", "Wrote with Zed New in 2020"]);
}

#[test]
fn no_word_of_an_abstract_outlives_it() {
    let holds_secret = |project: &Project| {
        crate::stored::to_bytes(&project.reviewing).unwrap().windows(7).any(|bytes| bytes == b"zymurgy")
    };
    let mut project =
        conference(vec![paper("1", "zymurgy of bees", 2020, &[]), paper("2", "ice", 2020, &[])]);
    solve(&mut project);
    assert!(holds_secret(&project));
    assert!(!holds_secret(&project.shared(&Sharing { reviewing: true, ..Sharing::default() })));
    let with_texts = Sharing { reviewing: true, texts: true, ..Sharing::default() };
    assert!(holds_secret(&project.shared(&with_texts)));
    let removal = ReviewEdit::RemoveSubmissions { submissions: vec![BEES] };
    project.review(|draft, workspace| draft.edit_reviewing(workspace, removal)).unwrap();
    assert!(!holds_secret(&project.shared(&with_texts)));
}

fn set_rules(project: &mut Project, change: impl FnOnce(&mut ReviewRules)) {
    let mut rules = project.reviewing.rules.clone();
    change(&mut rules);
    project
        .review(|draft, workspace| draft.edit_reviewing(workspace, ReviewEdit::SetRules { rules }))
        .unwrap();
}
