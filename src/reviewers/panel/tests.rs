use serde_json::{Value, json};

use super::*;
use crate::Project;
use crate::models::sentence::{Embedding, passage};

const BEES: &str = "bees gather nectar pollen hive";
const ICE: &str = "glaciers calve ice fjords melt";

fn project() -> Project {
    let papers: [(&str, i32, &[&str]); 14] = [
        (BEES, 2020, &["Ada Apis", "Bo Comb"]),
        (BEES, 2020, &["Cy Wax", "Di Drone"]),
        (BEES, 2020, &["Cy Wax", "Di Drone"]),
        (BEES, 2020, &["Cy Wax"]),
        (BEES, 2020, &["Eli Sting"]),
        (BEES, 2019, &["Eli Sting"]),
        (BEES, 2019, &["Eli Sting"]),
        (BEES, 2001, &["Old Hand"]),
        (BEES, 2002, &["Old Hand"]),
        (BEES, 2003, &["Old Hand"]),
        (ICE, 2020, &["Flo Firn"]),
        (ICE, 2020, &["Flo Firn"]),
        (ICE, 2020, &["Flo Firn"]),
        (ICE, 2020, &["Gus Serac"]),
    ];
    let record = |(number, (text, year, authors)): (usize, (&str, i32, &[&str]))| {
        let text = format!("{text} own{number}a own{number}b");
        let mut record =
            Record { year: Some(year), ..Record::new(&number.to_string(), &text, authors.iter().copied()) };
        record.title = format!("t{number}");
        record.add_value("affiliations", if [0, 13].contains(&number) { "Hive University" } else { "" });
        record
    };
    let mut project = Project::default();
    project.add_records(papers.into_iter().enumerate().map(record).collect());
    project
}

fn shortlist(project: &Project, title: &str, authors: &str) -> Shortlist {
    let text = format!("{BEES} {BEES} {ICE}");
    let manuscript =
        Manuscript { title: title.into(), text, authors: authors.into(), ..Manuscript::default() };
    let task = project.reviewing.view(&project.workspace).shortlist_task(vec![manuscript.into_record()]);
    task.unwrap().start().unwrap().run(|_| {}).unwrap().remove(0)
}

fn report(project: &Project, shortlist: &Shortlist, wishes: &PanelWishes) -> Value {
    json!(project.reviewing.view(&project.workspace).propose_panel(shortlist, wishes).unwrap())
}

fn names(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|line| line["author"]["name"].as_str().unwrap()).collect()
}

#[test]
fn authors_coauthors_and_colleagues_are_set_aside_with_the_reason() {
    let project = project();
    for shortlist in [shortlist(&project, "", "Ada Apis"), shortlist(&project, "T0", "")] {
        let report = report(&project, &shortlist, &PanelWishes::default());
        assert_eq!(names(&report["setAside"]), ["Gus Serac", "Ada Apis", "Bo Comb"]);
        assert_eq!(report["setAside"][0]["reason"], "Shares an affiliation: Hive University");
    }
    let report = report(&project, &shortlist(&project, "", "Dr. A. Apis"), &PanelWishes::default());
    assert_eq!(names(&report["setAside"]), ["Ada Apis", "Bo Comb"]);
    assert_eq!(report["setAside"][1]["reason"], "Wrote with Ada Apis in 2020");
}

#[test]
fn joint_work_that_is_too_old_to_be_a_conflict_is_on_the_card() {
    let mut project = project();
    project.add_records(vec![Record {
        year: Some(2005),
        ..Record::new("old", "wax", ["Eli Sting", "Ada Apis"])
    }]);
    let report = report(&project, &shortlist(&project, "", "Ada Apis"), &PanelWishes::default());
    let place = names(&report["panel"]).iter().position(|&name| name == "Eli Sting").unwrap();
    assert_eq!(report["panel"][place]["oldTie"], "Wrote with Ada Apis in 2005");
}

#[test]
fn the_panel_is_independent_active_and_covers_both_subjects() {
    let project = project();
    let (shortlist, mut wishes) =
        (shortlist(&project, "", "Ada Apis"), PanelWishes { size: 3, ..PanelWishes::default() });
    let first = report(&project, &shortlist, &wishes);
    let mut panel = names(&first["panel"]);
    assert!(panel[..2].contains(&"Flo Firn"), "{panel:?}");
    panel.sort_unstable();
    assert_eq!(panel, ["Cy Wax", "Eli Sting", "Flo Firn"]);
    assert_eq!(first["others"][0]["wroteWith"], json!(["Cy Wax"]));

    let id = |name: &str| project.workspace.corpus().find_author(&name.into()).unwrap();
    (wishes.declined, wishes.kept) = (vec![id("Cy Wax")], vec![id("Flo Firn"), id("Eli Sting")]);
    assert_eq!(names(&report(&project, &shortlist, &wishes)["panel"]), ["Flo Firn", "Eli Sting", "Di Drone"]);
}

#[test]
fn beside_abstracts_a_whole_paper_is_judged_by_its_opening() {
    let project = project();
    let text = format!("{} {}", format!("{BEES} ").repeat(100), format!("{ICE} ").repeat(1000));
    let manuscript = Manuscript { text, ..Manuscript::default() }.into_record();
    let task = project.reviewing.view(&project.workspace).shortlist_task(vec![manuscript]).unwrap();
    let report = report(&project, &task.start().unwrap().run(|_| {}).unwrap()[0], &PanelWishes::default());
    assert!(names(&report["panel"]).contains(&"Eli Sting") && !names(&report["panel"]).contains(&"Flo Firn"));
    let terms = report["panel"][0]["terms"].as_array().unwrap();
    assert!(!terms.is_empty() && terms.iter().all(|term| BEES.contains(term.as_str().unwrap())), "{terms:?}");
}

#[test]
fn a_name_is_not_doubted_for_having_many_teams_but_for_bare_initials() {
    let signed = |name: &'static str| {
        (0..8).map(move |team| {
            let coauthor =
                format!("{} {}son", ["Al", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"][team], &name[3..]);
            Record::new(&coauthor, &format!("{BEES} own{team}{}", name.len()), [name, &coauthor])
        })
    };
    let mut project = Project::default();
    project.add_records(signed("Ida Thrun").chain(signed("J. Moor")).collect());
    let report = report(&project, &shortlist(&project, "", ""), &PanelWishes::default());
    let cards = report["panel"].as_array().unwrap().iter().chain(report["others"].as_array().unwrap());
    let doubted: Vec<_> =
        cards.filter(|card| !card["doubt"].is_null()).map(|card| &card["author"]["name"]).collect();
    assert_eq!(doubted, ["J. Moor"]);
}

#[test]
fn meaning_reranks_the_shortlist_once_it_is_embedded() {
    let mut project = project();
    let shortlist = shortlist(&project, "", "");
    let wishes = PanelWishes { size: 1, by_meaning: true, ..PanelWishes::default() };
    assert!(project.reviewing.view(&project.workspace).propose_panel(&shortlist, &wishes).is_err());
    let mut embeddings = Embeddings::default();
    for text in shortlist.passages(project.workspace.corpus()) {
        let is_near =
            text.contains("own4a") || text.contains("own5a") || text == passage(&shortlist.manuscript);
        embeddings.insert(&text, Embedding::new(if is_near { &[1.0, 0.0] } else { &[0.0, 1.0] }));
    }
    project.reviewing.keep_embeddings(embeddings);
    // By their words, these two fit equally well.
    for (by_meaning, order) in [(false, ["Cy Wax", "Eli Sting"]), (true, ["Eli Sting", "Cy Wax"])] {
        let report = report(&project, &shortlist, &PanelWishes { by_meaning, ..wishes.clone() });
        let mut listed = [names(&report["panel"]), names(&report["others"])].concat();
        listed.retain(|name| order.contains(name));
        assert_eq!(listed, order);
    }
}
