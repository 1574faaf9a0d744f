//! `byline affinity` and `byline assign`, as scripts use them.

use std::fs;
use std::path::Path;
use std::process::Command;

const SCORES: &str = "paper,reviewer,score\n1,Ada,0.9\n1,Bo,0.8\n1,Cy,0\n2,Ada,0.7\n2,Bo,0.1\n2,Cy,-0.5\n";

/// Standard output if the command succeeds, and else standard error.
fn byline(folder: &Path, arguments: &str) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_byline"));
    let output = command.current_dir(folder).args(arguments.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

fn assign(scores: &str, flags: &str, constraints: &str) -> Result<String, String> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("scores.csv"), scores).unwrap();
    fs::write(folder.path().join("file.csv"), constraints).unwrap();
    byline(folder.path(), &format!("assign scores.csv {flags}"))
}

#[test]
fn each_systems_submissions_go_from_affinities_to_an_assignment() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/reviewers");
    for export in ["easychair-submission.csv", "hotcrp-data.json", "cmt-papers.txt"] {
        let scores =
            byline(&fixtures, &format!("affinity --reviewers committee-papers.csv --submissions {export}"))
                .unwrap();
        assert_eq!(scores.lines().count(), 1 + 2 * 3, "{export}: {scores}");
        let assigned = assign(&scores, "--per-paper 1 --max-load 2", "").unwrap();
        let pairs: Vec<_> = assigned.lines().map(|line| line.rsplit_once(',').unwrap().0).collect();
        assert_eq!(pairs, ["paper,reviewer", "1,Ada Apis", "2,Bo Firn"], "{export}");
    }
}

#[test]
fn no_author_gets_their_own_paper_by_either_form_of_the_scores() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, contents: &str| fs::write(folder.path().join(name), contents).unwrap();
    let run = |arguments: &str| byline(folder.path(), arguments).unwrap();
    write("papers.csv", include_str!("fixtures/reviewers/committee-papers.csv"));
    write("new.csv", "paper,title,authors\n-x7,Bees visit flowers near glaciers,Dr. Ada Apis\n");
    let affinity = "affinity --reviewers papers.csv --submissions new.csv";
    let assign = "assign scores.csv --per-paper 1 --max-load 1 --no-header";
    write("scores.csv", &run(affinity));
    assert!(run(assign).starts_with("-x7,Bo Firn,"));
    let bare = run(&format!("{affinity} --no-header"));
    assert!(bare.starts_with("-x7,Ada Apis,-999999\n-x7,Bo Firn,0."), "{bare}");
    write("scores.csv", &bare);
    assert!(run(assign).starts_with("-x7,Bo Firn,"));
    let everyone = byline(folder.path(), "assign scores.csv --per-paper 3 --max-load 1");
    assert!(everyone.unwrap_err().contains("Too few reviewers are without a conflict"));
    write("scores.csv", &run(&format!("{affinity} --no-header --conflicts-out barred.csv")));
    assert!(run(&format!("{assign} --conflicts barred.csv")).starts_with("-x7,Bo Firn,"));

    run("train papers.csv --models ranking --out field.byline");
    assert!(run("reviewers field.byline new.csv --top 1").contains("x7,1,Bo Firn,"));
}

#[test]
fn each_spelling_in_the_reviewers_papers_is_one_reviewer() {
    let folder = tempfile::tempdir().unwrap();
    let teams = [("bees visit flowers", "Bo Firn"), ("glaciers calve", "Cy Vega")].into_iter().cycle();
    let papers = teams
        .take(40)
        .enumerate()
        .map(|(id, (text, other))| format!("{id},{text} n{id},Wei Wang; {other}\n"));
    let papers = format!("id,title,authors\n{}99,bees visit,W. Wang; Bo Firn\n", papers.collect::<String>());
    fs::write(folder.path().join("papers.csv"), papers).unwrap();
    fs::write(folder.path().join("new.csv"), "id,title\n1,bees\n").unwrap();
    let scores = byline(folder.path(), "affinity --reviewers papers.csv --submissions new.csv").unwrap();
    let reviewers: Vec<_> = scores.lines().skip(1).map(|line| line.split(',').nth(1).unwrap()).collect();
    assert_eq!(reviewers, ["Wei Wang", "Bo Firn", "Cy Vega", "W. Wang"]);
}

#[test]
fn a_name_in_another_case_is_the_same_reviewer_and_an_unknown_one_stops_the_run() {
    let (scores, flags) =
        ("1,Ada,0.9\n2,ada,0.8\n2,Bo,0.1\n", "--per-paper 1 --max-load 1 --no-header --conflicts file.csv");
    assert!(assign(scores, flags, "1,Eda\n").unwrap_err().contains("line 1: no reviewer “Eda”"));
    assert_eq!(
        assign(scores, &format!("{flags} --allow-unmatched"), "1,Eda\n").unwrap(),
        "1,Ada,0.9\n2,Bo,0.1\n"
    );
}

#[test]
fn every_kind_of_constraint_moves_the_result() {
    for (flags, file, expected) in [
        ("--max-load 2", "", "1,Ada,0.9\n2,Ada,0.7\n"),
        ("--max-load 1", "", "1,Bo,0.8\n2,Ada,0.7\n"),
        ("--max-load 1 --conflicts file.csv", "paper,reviewer\n2,Ada\n", "1,Ada,0.9\n2,Bo,0.1\n"),
        ("--max-load 1 --conflicts file.csv", "paper,reviewer\n", "1,Bo,0.8\n2,Ada,0.7\n"),
        ("--max-load 1 --conflicts file.csv", "", "1,Bo,0.8\n2,Ada,0.7\n"),
        ("--max-load 2 --forced file.csv", "2,Cy\n", "1,Ada,0.9\n2,Cy,-0.5\n"),
        ("--max-load 2 --bids file.csv --bid-weight 0.2", "1,Bo,yes\n", "1,Bo,0.8\n2,Ada,0.7\n"),
        ("--max-load 2 --loads file.csv", "reviewer,min,max\nCy,1,\n", "1,Cy,0\n2,Ada,0.7\n"),
    ] {
        assert_eq!(
            assign(SCORES, &format!("--per-paper 1 --no-header {flags}"), file).unwrap(),
            expected,
            "{flags}"
        );
    }
}

#[test]
fn a_reviewer_who_fits_nothing_still_gets_the_minimum_load() {
    let assigned = assign(SCORES, "--per-paper 2 --min-load 1 --max-load 2 --no-header", "").unwrap();
    assert_eq!(assigned, "1,Ada,0.9\n1,Bo,0.8\n2,Ada,0.7\n2,Cy,-0.5\n");
}

#[test]
fn a_failure_is_one_line_with_cause_and_place() {
    for (scores, expected) in [
        (SCORES, "byline: 4 reviews are needed and the committee can give 3."),
        ("1,Ada,0.5\n1,Bo,NaN\n", "byline: scores.csv, line 2: “NaN” is not a score."),
        ("1,Ada,0.5\n1,Ada,0.6\n", "byline: scores.csv, line 2: 1 and Ada already have another score."),
        ("paper,reviewer,score\n", "byline: scores.csv holds no scores."),
    ] {
        let message = assign(scores, "--per-paper 2 --max-load 1", "").unwrap_err();
        assert!(message.starts_with(expected) && message.lines().count() == 1, "{message}");
    }
}
