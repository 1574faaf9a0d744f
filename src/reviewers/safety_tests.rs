//! No author, declared conflict or withdrawn paper is assigned, whichever system's files a chair brings.

use std::collections::BTreeSet;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use serde_json::json;

use super::*;
use crate::job::{Job, Task};
use crate::math::{Rng, seeded};
use crate::{Import, ImportOptions, Project, reference_data};

/// Does everything through the log, as the page does.
#[derive(Default)]
struct Chair(Project);

impl Chair {
    fn change<T>(&mut self, change: impl FnOnce(&mut Reviewing, &Workspace) -> Result<T>) -> Result<T> {
        self.0.review(change)
    }

    fn view(&self) -> Conference<'_> {
        self.0.reviewing.view(&self.0.workspace)
    }

    fn with(committee: &str, submissions: (&str, &str)) -> Self {
        let mut chair = Self::default();
        chair.reviewers(committee);
        chair.submissions(submissions.0, submissions.1);
        chair.rules(|rules| rules.per_paper = 1);
        chair
    }

    fn reviewers(&mut self, list: &str) {
        self.change(|draft, workspace| draft.add_reviewers(workspace, Some("pc.csv"), list.as_bytes()))
            .unwrap();
    }

    fn submissions(&mut self, name: &str, contents: &str) {
        self.change(|draft, _| draft.add_submissions(records(name, contents))).unwrap();
    }

    fn constraints(&mut self, kind: ConstraintKind, contents: &str) -> Result<String> {
        self.change(|draft, _| draft.add_constraints(kind, "file.csv", contents.as_bytes()))
    }

    fn edit(&mut self, edit: ReviewEdit) {
        self.change(|draft, workspace| draft.edit_reviewing(workspace, edit)).unwrap();
    }

    fn rules(&mut self, change: impl FnOnce(&mut ReviewRules)) {
        let mut rules = self.0.reviewing.rules.clone();
        change(&mut rules);
        self.edit(ReviewEdit::SetRules { rules });
    }

    fn solve(&mut self) -> Result<()> {
        let affinities = self.view().comparison_task()?.start()?.run(|_| {})?;
        self.0.reviewing.install_affinities(&self.0.workspace, affinities)?;
        let outcome = self.view().assignment_task()?.start()?.run(|_| {})?;
        self.0.reviewing.install_assignment(&self.0.workspace, outcome)
    }

    fn export(&mut self, format: AssignmentFormat) -> Result<String> {
        self.solve()?;
        Ok(String::from_utf8(self.view().assignment_file(format)?).unwrap())
    }

    fn ids(&self) -> Vec<&str> {
        self.0.reviewing.submissions.values().map(|record| record.id.as_str()).collect()
    }

    fn barred(&self) -> Vec<String> {
        let Reviewing { submissions, committee, .. } = &self.0.reviewing;
        let told = |(paper, reviewer)| format!("{} {}", submissions[&paper].id, committee[&reviewer].name);
        self.view().barred_pairs().into_iter().map(told).collect()
    }
}

fn records(name: &str, contents: &str) -> Vec<Record> {
    let (folder, mut options) = (tempfile::tempdir().unwrap(), ImportOptions::default());
    options.take_as_listed();
    std::fs::write(folder.path().join(name), contents).unwrap();
    Import::read(&[folder.path().join(name)], options, |_| {}).unwrap().into_records()
}

const THREE: &str = "name,email\nAda Apis,ada@x.org\nBo Firn,bo@x.org\nCy Vega,cy@x.org";
const TWO_PAPERS: (&str, &str) =
    ("s.csv", "id,title,abstract\n1,Wild bees,bees find pollen\n2,Ice loss,glaciers melt");

/// Each person as the committee list has them, and then as bylines do.
const PEOPLE: [&[&str]; 8] = [
    &["Bjoern Ek", "Björn Ek", "Prof. Björn Ek", "B. Ek"],
    &["Dan Moor", "Daniel Moor", "Dr. Daniel J. Moor", "MOOR DAN"],
    &["Wei Zhang", "Zhang Wei", "Dr. Zhang Wei", "W. Zhang"],
    &["Ana Ruiz", "Ana Ruiz Soler", "Ana Ruiz-Soler", "Dr. A. Ruiz"],
    &["Robert Firn", "Bob Firn", "Firn Robert", "Prof. Dr. R. Firn"],
    &["Sergei Orlov", "Sergey Orlov", "Сергей Орлов"],
    &["Xiao-Ming Li", "Xiaoming Li", "Li Xiaoming", "Xiao Ming LI"],
    &["Eva van der Berg", "Eva Van Der Berg", "E. van der Berg", "Éva van der Berg PhD"],
];

/// A paper's author and declared conflict, as places in [`PEOPLE`], and whether it is withdrawn.
type Paper = (usize, usize, bool);

/// The committee, the submissions and the conflicts, as a system writes them.
fn files_of(system: AssignmentFormat, papers: &[Paper], rng: &mut Rng) -> [String; 3] {
    let mut spelt = |person: usize| *PEOPLE[person].choose(rng).unwrap();
    let committee = |header: &str, line: fn(usize, &str) -> String| {
        PEOPLE
            .iter()
            .enumerate()
            .fold(header.to_owned(), |file, (one, names)| file + &line(one, names[0]) + "\n")
    };
    let (mut submissions, mut conflicts) = (String::new(), String::new());
    for (id, &(author, declared, is_withdrawn)) in (1..).zip(papers) {
        // The author and the one in conflict fit best.
        let (text, name) = (format!("subject{author} subject{declared}"), spelt(author));
        let status = |withdrawn| if is_withdrawn { withdrawn } else { "" };
        let (submission, conflict) = match system {
            AssignmentFormat::Easychair => (
                format!("{id},T{id},Eli Wax and {name},{text},{}", status("desk reject")),
                format!("{},{id}\n", declared + 1),
            ),
            AssignmentFormat::Hotcrp => {
                let authors = format!("Eli Wax, {name} (Hive); Flo Comb (Meadow)");
                (
                    format!("{id},T{id},\"{authors}\",{text},{},{}", status("Withdrawn"), spelt(declared)),
                    String::new(),
                )
            }
            AssignmentFormat::Cmt => (
                format!("{id}\tT{id}\t{name} (Hive)*; Eli Wax (Meadow)\t{text}\t{}", status("Withdrawn")),
                format!("{id}\tP{declared}@X.org\n"),
            ),
            AssignmentFormat::Openreview => {
                let content = json!({"title": {"value": "T"}, "abstract": {"value": text}, "authors": {"value": [name]},
                    "venueid": {"value": status("X/Withdrawn_Submission")}});
                (
                    json!({"id": id.to_string(), "content": content}).to_string(),
                    format!("{id},p{declared}@x.org,-1\n"),
                )
            }
            AssignmentFormat::Csv => (
                format!("{id},T{id},{name},{text},{}", status("yes")),
                format!("{id},{},{}\n", spelt(author), spelt(declared)),
            ),
        };
        submissions += &(submission + "\n");
        conflicts += &conflict;
    }
    let header = match system {
        AssignmentFormat::Easychair => "#,title,authors,abstract,decision\n",
        AssignmentFormat::Hotcrp => "ID,Title,Authors,Abstract,Status,PC conflicts\n",
        AssignmentFormat::Cmt => "# Paper ID\tPaper Title\tAuthors\tAbstract\tStatus\n",
        AssignmentFormat::Openreview => "",
        AssignmentFormat::Csv => "Paper #,title,authors,abstract,withdrawn\n",
    };
    let committee = match system {
        AssignmentFormat::Easychair => {
            committee("", |one, name| format!("{},{name},p{one}@x.org,pc", one + 1))
        }
        _ => committee("name,email\n", |one, name| format!("{name},p{one}@x.org")),
    };
    [committee, header.to_owned() + &submissions, conflicts]
}

/// The pairs of a paper's id and a place in [`PEOPLE`] that a system would read from an upload.
fn uploaded(system: AssignmentFormat, file: &str) -> BTreeSet<(usize, usize)> {
    let number =
        |text: &str| text.split(|c: char| !c.is_ascii_digit()).find_map(|part| part.parse::<usize>().ok());
    let (mut pairs, mut paper) = (BTreeSet::new(), None);
    for line in file.lines() {
        let person = line.split_once("@x.org").and_then(|(before, _)| number(before.rsplit('p').next()?));
        paper = if line.contains("<user") { paper } else { number(line) };
        pairs.extend(match system {
            AssignmentFormat::Easychair => {
                line.split_once(',').and_then(|(one, id)| Some((number(id)?, number(one)? - 1)))
            }
            _ => paper.zip(person),
        });
    }
    pairs
}

#[test]
fn random_conferences_lose_no_conflict_in_any_systems_files() {
    use AssignmentFormat::*;
    for (seed, system) in (0..100).zip([Csv, Easychair, Hotcrp, Cmt, Openreview].into_iter().cycle()) {
        let rng = &mut seeded(seed, 0);
        let mut papers: Vec<Paper> =
            (0..6).map(|_| (rng.random_range(0..8), rng.random_range(0..8), false)).collect();
        let mut chair = Chair::default();
        let own =
            |(one, names): (usize, &&[&str])| Record::new(names[0], &format!("subject{one}"), [names[0]]);
        chair.0.add_records(PEOPLE.iter().enumerate().map(own).collect());
        chair.rules(|rules| (rules.per_paper, rules.max_load) = (2, Some(6)));

        let [committee, submissions, conflicts] = files_of(system, &papers, rng);
        let name = if matches!(system, Openreview) { "notes.jsonl" } else { "papers.csv" };
        chair.reviewers(&committee);
        chair.submissions(name, &submissions);
        if !conflicts.is_empty() {
            chair.constraints(ConstraintKind::Conflicts, &conflicts).unwrap();
        }
        papers.iter_mut().skip(1).for_each(|paper| paper.2 = rng.random_bool(0.3));
        let newer = files_of(system, &papers, rng)[1].replace("subject", "edited subject");
        let mut lines: Vec<_> = newer.lines().collect();
        lines[1..].shuffle(rng);
        chair.submissions(name, &lines.join("\n"));

        let pairs = uploaded(system, &chair.export(system).unwrap());
        for (id, &(author, declared, is_withdrawn)) in (1..).zip(&papers) {
            assert!(
                !pairs.contains(&(id, author)) && !pairs.contains(&(id, declared)),
                "seed {seed}, paper {id}"
            );
            assert_eq!(
                pairs.range((id, 0)..(id + 1, 0)).count(),
                if is_withdrawn { 0 } else { 2 },
                "seed {seed}"
            );
        }
    }
}

#[test]
fn the_reference_files_of_each_system_give_their_stated_results() {
    let Some(folder) = reference_data::path("conference") else { return };
    let file = |name: &str| std::fs::read_to_string(folder.join(name)).unwrap();
    let with = |committee, submissions| Chair::with(&file(committee), (submissions, &file(submissions)));

    let mut chair = with("committee.csv", "hotcrp-list.csv");
    assert_eq!(chair.barred(), ["1 Ada Apis", "1 Cy Vega", "2 Bo Firn"]);
    assert_eq!(
        chair.0.reviewing.submissions.values().map(|one| one.authors.len()).collect::<Vec<_>>(),
        [3, 2, 2]
    );
    chair.constraints(ConstraintKind::Bids, &file("cmt-bids.xml")).unwrap();
    assert_eq!(chair.0.reviewing.marks.bids.values().collect::<Vec<_>>(), [&1.0]);
    for (name, ids) in [
        ("hotcrp-withdrawn.json", &["1"][..]),
        ("cmt-papers-status.txt", &["1"]),
        ("openreview-paper-status.csv", &["aB3dE5fG7h", "zY9xW8vU7t"]),
        ("openreview-notes.json", &["aB3dE5fG7h"]),
        ("openreview-expertise.jsonl", &["aB3dE5fG7h"]),
    ] {
        let chair = with("committee.csv", name);
        assert_eq!(chair.ids(), ids, "{name}");
        assert!(
            chair.0.reviewing.submissions.values().all(|one| !one.title.is_empty() && !one.text.is_empty())
        );
    }

    let mut chair = with("easychair-reviewer.csv", "easychair-submission.csv");
    let told = chair.constraints(ConstraintKind::Conflicts, &file("easychair-conflict.csv")).unwrap();
    assert!(told.contains("no reviewer “4”"), "{told}");
    assert_eq!((chair.ids(), chair.barred()), (vec!["1", "2"], vec!["1 Bo Firn".to_owned()]));
    let mut chair = with("committee.csv", "easychair-submission.csv");
    chair.0.add_records(records("corpus.jsonl", &file("future-year.jsonl")));
    assert_eq!(chair.barred(), ["1 Bo Firn"]);

    let scores = |name| ScoreTable::read(name, file(name).as_bytes()).map(|(table, _)| table);
    for kind in [ConstraintKind::Bids, ConstraintKind::Conflicts] {
        let mut table = scores("scores.csv").unwrap();
        table.constrain(kind, "prefs.csv", file("hotcrp-revprefs.csv").as_bytes()).unwrap();
        assert_eq!(table.conflicts().collect::<Vec<_>>(), [true, false, false, false]);
    }
    assert_eq!(scores("scores-decimal.csv").unwrap().rows().next(), Some(("P1", "Ada", 0.9)));
    assert!(scores("scores-long-row.csv").is_err());
    let dashed = scores("openreview-dash-id.csv").unwrap();
    assert_eq!(dashed.assign(&AssignmentSettings::new(1, 1), |_| {}).unwrap()[0].0, "-Ab3dE5fG7");
    assert!(is_ambiguous("file.csv", file("openreview-only-forced.csv").as_bytes()));
}

#[test]
fn ids_are_found_under_their_usual_titles_and_an_invented_one_is_never_uploaded() {
    for title in ["paper", "Paper #", "Submission #", "number", "Manuscript ID"] {
        let mut chair =
            Chair::with(THREE, ("s.csv", &format!("{title},title,abstract\n-7a,Wild bees,bees find pollen")));
        assert!(chair.export(AssignmentFormat::Hotcrp).unwrap().contains("\n-7a,primary"), "{title}");
    }
    let mut chair =
        Chair::with(THREE, ("s.csv", "title,abstract\nWild bees,bees find pollen\nIce loss,glaciers melt"));
    chair.submissions("s.csv", "title,abstract\nIce loss,glaciers melt\nWild bees,bees find pollen");
    assert!(chair.export(AssignmentFormat::Hotcrp).unwrap_err().to_string().contains("made up"));
    assert_eq!(chair.export(AssignmentFormat::Csv).unwrap().lines().count(), 3);
    chair.submissions(TWO_PAPERS.0, TWO_PAPERS.1);
    assert_eq!(chair.ids(), ["1", "2"]);
}

#[test]
fn a_newer_export_withdraws_papers_and_bids_but_forgets_no_conflict() {
    let mut chair = Chair::with(THREE, TWO_PAPERS);
    chair.submissions("late.csv", "id,title,authors\n3,Stars,Cy Vega\n4,Violins,\n5,Fjords,");
    chair.constraints(ConstraintKind::Conflicts, "3,Ada Apis,Bo Firn").unwrap();
    chair.constraints(ConstraintKind::Bids, "1,Ada Apis,yes\n2,Bo Firn,yes").unwrap();
    chair.constraints(ConstraintKind::Bids, "1,Ada Apis,maybe").unwrap();
    assert_eq!(chair.0.reviewing.marks.bids.values().collect::<Vec<_>>(), [&0.5]);
    chair.submissions("late.csv", "id,title\n4,Violins\n5,Fjords");
    assert_eq!(chair.ids(), ["1", "2", "4", "5"]);
    chair.submissions("back.csv", "id,title\n3,Young stars");
    assert_eq!(chair.barred(), ["3 Ada Apis", "3 Bo Firn", "3 Cy Vega"]);
    let twice = records("s.csv", "id,title\n8,Wild bees\n8,Ice loss");
    assert!(chair.change(|draft, _| draft.add_submissions(twice)).is_err());
}

#[test]
fn the_bids_of_another_track_add_to_the_first() {
    let mut chair = Chair::with(THREE, TWO_PAPERS);
    chair.constraints(ConstraintKind::Bids, "1,Ada Apis,yes\n1,Bo Firn,no").unwrap();
    chair.constraints(ConstraintKind::Bids, "2,Ada Apis,maybe\n2,Bo Firn,yes").unwrap();
    assert_eq!(chair.0.reviewing.marks.bids.values().collect::<Vec<_>>(), [&1.0, &-1.0, &0.5, &1.0]);
    chair.submissions("short.csv", "id,title\n3,Stars\n4,Violins");
    chair.constraints(ConstraintKind::Bids, "3,Ada Apis,no").unwrap();
    chair.constraints(ConstraintKind::Bids, "1,Ada Apis,yes\n2,Ada Apis,yes\n2,Bo Firn,yes").unwrap();
    assert_eq!(chair.0.reviewing.marks.bids.values().collect::<Vec<_>>(), [&1.0, &1.0, &1.0, &-1.0]);
}

#[test]
fn an_unmatched_conflict_blocks_the_export_and_holds_once_it_matches() {
    let mut chair = Chair::with(THREE, TWO_PAPERS);
    chair.constraints(ConstraintKind::Conflicts, "1,di@x.org,co-author").unwrap();
    assert!(
        chair
            .export(AssignmentFormat::Csv)
            .unwrap_err()
            .to_string()
            .contains("line 1: no reviewer “di@x.org”")
    );
    assert!(chair.view().score_lines(0..2, true).is_err());
    chair.edit(ReviewEdit::AcknowledgeUnmatched);
    assert!(chair.view().assignment_file(AssignmentFormat::Csv).is_ok());
    chair.reviewers("Di Viola <di@x.org>");
    assert_eq!(chair.barred(), ["1 Di Viola"]);
    assert_eq!(chair.view().openreview_constraints().unwrap(), b"1,di@x.org,-1\n");
}

#[test]
fn someone_listed_twice_takes_one_seat_and_escapes_no_conflict() {
    let mut chair = Chair::with(THREE, TWO_PAPERS);
    chair.0.add_records(vec![Record::new("a", "bees find pollen and glaciers melt", ["Ada Apis"])]);
    chair.reviewers("Ada Apis <home@x.org>");
    chair.constraints(ConstraintKind::Conflicts, "1,home@x.org").unwrap();
    chair.rules(|rules| rules.per_paper = 2);
    assert_eq!(chair.export(AssignmentFormat::Csv).unwrap().matches("Ada Apis").count(), 1);

    chair.reviewers("Ada Appis <third@x.org>");
    let last = *chair.0.reviewing.committee.keys().last().unwrap();
    let author = chair.0.workspace.corpus().authors().next().map(|author| author.0);
    chair.edit(ReviewEdit::Identify { reviewer: last, author });
    let (kept, merged) = chair.view().doubles().pop_first().unwrap();
    chair.edit(ReviewEdit::Merge { kept, merged });
    chair.constraints(ConstraintKind::Conflicts, "2,third@x.org").unwrap();
    assert_eq!(chair.barred(), ["1 Ada Apis", "2 Ada Apis"]);
}

#[test]
fn openreviews_notes_bar_a_profile_under_any_name_and_leave_out_deleted_ones() {
    let note = |id, authors: &[&str], deleted: Option<u64>| {
        let content = json!({"title": {"value": id}, "authors": {"value": authors}, "authorids": {"value": ["~A_Moor1"]}});
        json!({"id": id, "ddate": deleted, "content": content}).to_string()
    };
    let notes = [note("named", &["Eli Wax"], None), note("blind", &[], None), note("gone", &[], Some(1))];
    let mut chair =
        Chair::with("name,id\nAda Apis,~A_Moor1\nBo Firn,~Bo1", ("notes.jsonl", &notes.join("\n")));
    chair.submissions("more.csv", "id,title,authors,authorids\ntable,Ice,Eli Wax,~A_Moor1");
    assert_eq!(chair.barred(), ["named Ada Apis", "blind Ada Apis", "table Ada Apis"]);
}

#[test]
fn a_namesakes_coauthors_count_until_it_is_sure_that_the_reviewer_is_someone_else() {
    let mut chair =
        Chair::with("name\nWei Wang\nBo Firn", ("s.csv", "id,title,authors\n1,Bees,Eli Wax\n2,Ice,Flo Comb"));
    let signed = |(id, coauthor): (&str, &str)| {
        let mut record = Record::new(id, id, ["Wei Wang", coauthor]);
        record.authors[0].ids.push(format!("orcid:{id}"));
        record
    };
    chair.0.add_records([("bees", "Eli Wax"), ("ice", "Flo Comb")].map(signed).into());
    assert_eq!(chair.barred(), ["1 Wei Wang", "2 Wei Wang"]);
    assert_eq!(json!(chair.view().committee().next())["namesakes"].as_array().unwrap().len(), 1);

    let reviewer = *chair.0.reviewing.committee.keys().next().unwrap();
    let author = chair.0.workspace.corpus().byline(crate::corpus::PaperId(1)).first().map(|author| author.0);
    chair.edit(ReviewEdit::Identify { reviewer, author });
    assert_eq!(chair.barred(), ["2 Wei Wang"]);
}

#[test]
fn close_coauthors_can_be_kept_off_one_paper() {
    let mut chair = Chair::with(THREE, ("s.csv", "id,title,abstract\n1,Wild bees,bees find pollen"));
    chair.0.add_records(vec![Record::new("a", "bees find pollen", ["Ada Apis", "Bo Firn"])]);
    chair.rules(|rules| rules.per_paper = 2);
    assert!(!chair.export(AssignmentFormat::Csv).unwrap().contains("Cy Vega"));
    chair.rules(|rules| rules.coauthors_apart = true);
    assert!(chair.export(AssignmentFormat::Csv).unwrap().contains("Cy Vega"));
    chair.rules(|rules| rules.per_paper = 3);
    assert!(chair.solve().unwrap_err().to_string().starts_with("No way was found to keep"));
}

#[test]
fn limits_are_read_by_their_titles() {
    for header in ["name,max,min", "name,Max. reviews,Min. reviews", "member,papers (max),papers (min)"] {
        let mut chair = Chair::with(THREE, TWO_PAPERS);
        chair.constraints(ConstraintKind::Loads, &format!("{header}\nAda Apis,2,1")).unwrap();
        assert_eq!(chair.0.reviewing.loads()[0], assign::Load { min: 1, max: 2 }, "{header}");
    }
}

#[test]
fn every_number_that_a_remedy_names_solves_the_case() {
    let mut tried = 0;
    for seed in 0..300 {
        let rng = &mut seeded(seed, 0);
        let (papers, reviewers) = (rng.random_range(3..12), rng.random_range(2..6));
        let pairs =
            || (0..papers).flat_map(|paper| (0..reviewers).map(move |one| format!("P{paper},R{one}")));
        let mut table =
            ScoreTable::read("s.csv", pairs().map(|pair| pair + ",1\n").collect::<String>().as_bytes())
                .unwrap()
                .0;
        let conflicts: String = pairs().filter(|_| rng.random_bool(0.1)).map(|pair| pair + "\n").collect();
        table.constrain(ConstraintKind::Conflicts, "c.csv", conflicts.as_bytes()).unwrap();
        let own = format!("name,min,max\nR0,{},{}", ["", "1"].choose(rng).unwrap(), rng.random_range(1..4));
        table.constrain(ConstraintKind::Loads, "l.csv", own.as_bytes()).unwrap();
        let mut settings = AssignmentSettings::new(rng.random_range(1..3), rng.random_range(1..8));
        settings.min_load = if rng.random_bool(0.3) { settings.max_load } else { 0 };
        let Err(refusal) = table.assign(&settings, |_| {}) else { continue };
        let refusal = refusal.to_string();
        let named = |advice| refusal.split_once(advice)?.1.split(',').next()?.parse().ok();
        match (named("Raise the maximum load to "), named("Lower the minimum load to ")) {
            (Some(max), _) => settings.max_load = max,
            (_, Some(min)) => settings.min_load = min,
            _ => continue,
        }
        tried += 1;
        assert!(table.assign(&settings, |_| {}).is_ok(), "seed {seed}: {refusal}");
    }
    assert!(tried > 50, "{tried}");
}

#[test]
fn the_last_check_finds_each_kind_of_fault() {
    let names = |count| vec![String::new(); count];
    let constraints = assign::Constraints {
        papers: names(2),
        reviewers: names(5),
        per_paper: 2,
        loads: vec![assign::Load { min: 0, max: 1 }; 5],
        barred: [(0, 4)].into(),
        forced: [(0, 0)].into(),
        apart: [(3, 4)].into(),
        ..Default::default()
    };
    let passes = |pairs: &[_]| assign::verify(&constraints, pairs).is_ok();
    assert!(passes(&[(0, 0), (0, 1), (1, 2), (1, 3)]));
    for faulty in [
        &[(0, 0), (0, 4), (1, 2), (1, 3)][..],
        &[(0, 2), (0, 1), (1, 0), (1, 3)],
        &[(0, 0), (0, 1), (1, 4), (1, 3)],
        &[(0, 0), (0, 1), (1, 1), (1, 3)],
        &[(0, 0), (0, 1), (1, 2)],
        &[(0, 0), (0, 1), (1, 2), (1, 3), (1, 3)],
    ] {
        assert!(!passes(faulty), "{faulty:?}");
    }
}
