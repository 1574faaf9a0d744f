use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::Overview;
use super::selection::Subject;
use super::timeline::Years;
use crate::math::seeded;
use crate::workspace::Grain;
use crate::{Project, Record};

const SUBJECTS: [&str; 3] = [
    "hive nectar pollen queen honey swarm larvae wax",
    "glacier moraine crevasse meltwater firn fjord serac tundra",
    "violin sonata tempo chord melody fugue cadence timbre",
];

/// A word counts as a subject only if its papers come back to it.
fn text(words: &[&str], number: usize) -> String {
    format!("{0}; {0}; {number}", words.join(", "))
}

/// Six teams of three, two on each subject. "varroa" rises over the years, and "theodolite" falls.
fn records() -> Vec<Record> {
    let mut rng = seeded(1, 0);
    let record = |number: usize| {
        let (team, year) = (number % 6, number / 120);
        let vocabulary: Vec<_> = SUBJECTS[team % 3].split(' ').collect();
        let mut words: Vec<_> = (0..5).map(|_| *vocabulary.choose(&mut rng).unwrap()).collect();
        words.extend(rng.random_bool(0.08 * year as f64).then_some("varroa"));
        words.extend(rng.random_bool(0.32 - 0.08 * year as f64).then_some("theodolite"));
        let surname = ["Apis", "Firn", "Viola", "Bombus", "Neve", "Cello"][team];
        let names = ["Ada", ["Bo", "Cy"][number / 6 % 2]].map(|given| format!("{given} {surname}"));
        let mut record = Record::new(&format!("p{number}"), &text(&words, number), names);
        record.year = Some(2000 + year as i32);
        record.add_value("venue", ["Bee World", "bee world", "Ice"][number % 3]);
        record.add_value("citations", "2");
        record
    };
    (0..600).map(record).collect()
}

fn project_of(records: Vec<Record>) -> Project {
    let mut project = Project::default();
    project.add_records(records);
    project
}

#[test]
fn planted_trends_are_found_with_their_counts_and_nothing_else() {
    let mut trends = project_of(records()).trends().unwrap();
    trends.sort_by_key(|trend| trend.is_rising);
    let holding = |word| records().iter().filter(|record| record.text.contains(word)).count();
    let found: Vec<_> =
        trends.iter().map(|trend| (trend.name.as_str(), trend.is_rising, trend.papers)).collect();
    assert_eq!(found, [("theodolite", false, holding("theodolite")), ("varroa", true, holding("varroa"))]);
}

#[test]
fn shuffled_years_give_no_trend_and_missing_ones_are_named() {
    let mut records = records();
    let mut years: Vec<_> = records.iter().map(|record| record.year).collect();
    years.shuffle(&mut seeded(2, 0));
    records.iter_mut().zip(years).for_each(|(record, year)| record.year = year);
    assert!(project_of(records.clone()).trends().unwrap().is_empty());
    records.iter_mut().for_each(|record| record.year = None);
    assert!(project_of(records).trends().unwrap_err().to_string().contains("no years"));
}

#[test]
fn texts_that_only_grow_longer_give_no_trend() {
    let mut rng = seeded(3, 0);
    let vocabulary: Vec<_> = SUBJECTS.iter().flat_map(|words| words.split(' ')).collect();
    let record = |number: usize| {
        let words: Vec<_> = vocabulary.sample(&mut rng, 2 + number / 100).copied().collect();
        let record = Record::new(&format!("p{number}"), &text(&words, number), ["Ada Apis"]);
        Record { year: Some(2000 + number as i32 / 100), ..record }
    };
    let project = project_of((0..600).map(record).collect());
    let terms = project.workspace.terms();
    assert!(terms.is_subject(terms.find("hive").unwrap()));
    assert!(project.trends().unwrap().is_empty());
}

#[test]
fn periods_compare_in_either_order_but_may_not_overlap() {
    let project = project_of(records());
    let overview = Overview::of(&project.workspace);
    let years = |from, to| Years { from: Some(from), to: Some(to) };
    let trends = overview.compare_periods([years(2003, 2004), years(2000, 2001)]).unwrap().trends;
    assert!(trends.iter().any(|trend| trend.name == "varroa" && trend.is_rising));
    assert!(overview.compare_periods([years(2000, 2002), years(2002, 2004)]).is_err());
    let counts = overview.phrase_counts(&["no such words".to_owned()], Years::default()).unwrap().counts;
    assert_eq!(counts, [[0; 5]]);
}

#[test]
fn every_figure_leads_to_as_many_papers() {
    let project = project_of(records());
    let overview = Overview::of(&project.workspace);
    let count = |subject, years| overview.select(&subject, years, 0).unwrap().count;
    let leaders = overview.leaders();
    let (person, (field, venues)) = (&leaders.people[0], &leaders.fields[0]);
    assert_eq!(
        (leaders.papers, person.papers, person.citations, venues[0].papers),
        (600, 100, Some(200), 400)
    );
    assert_eq!(count(Subject::People(vec![person.author.id.0]), Years::default()), 100);
    assert_eq!(count(Subject::Field(field.clone(), venues[0].value.clone()), Years::default()), 400);
    assert_eq!(count(Subject::All, Years { from: Some(2004), to: None }), leaders.years[4].papers);
    let coauthor = &overview.career(person.author.id).coauthors[0];
    let both = Subject::People(vec![person.author.id.0, coauthor.author.id.0]);
    assert_eq!((coauthor.papers, count(both, Years::default())), (50, 50));
}

#[test]
fn a_person_does_not_get_a_coauthors_institution() {
    let paper = |(id, names, addresses): (&str, &[&str], &str)| {
        let mut record = Record::new(id, id, names.iter().copied());
        record.add_value("affiliations", addresses);
        record
    };
    let papers: [(_, &[_], _); 3] = [
        ("wax", &["Ada Apis", "Bo Firn"], "Hive University; Ice University"),
        ("comb", &["Ada Apis", "Bo Firn"], "Comb College; Ice University"),
        ("sting", &["Ada Apis", "Cy Vega"], "Hive University"),
    ];
    let mut project = Project::default();
    project.add_records(papers.map(paper).to_vec());
    let institution = |name| Overview::of(&project.workspace).career(project.author(name)).institution;
    assert_eq!(
        institution("Ada Apis").map(|one| (one.value, one.papers)),
        Some(("Hive University".into(), 2))
    );
    assert_eq!([institution("Bo Firn"), institution("Cy Vega")], [None, None]);
}

#[test]
fn teams_on_one_subject_are_paired_until_they_write_together() {
    let mut project = project_of(records());
    let teams = Overview::of(&project.workspace).teams(Grain::Usual, 10);
    assert_eq!(teams.count, 6);
    assert!(teams.teams.iter().all(|team| (team.members, team.papers) == (3, 100)));
    assert!(teams.teams.iter().all(|team| team.leaders[0].name.starts_with("Ada")));
    let pairs = |project: &Project| Overview::of(&project.workspace).unconnected_teams(Grain::Usual).len();
    assert_eq!(pairs(&project), 3);
    project.add_records(vec![Record::new("joint", "honey", ["Cy Apis", "Bo Bombus"])]);
    assert_eq!(pairs(&project), 2);
}

#[test]
fn passages_count_as_one_paper() {
    let mut records = records();
    records.iter_mut().step_by(6).for_each(|record| record.document = Some("book".to_owned()));
    assert_eq!(Overview::of(&project_of(records).workspace).leaders().papers, 501);
}
