use serde_json::Value;

use super::export::MapFormat;
use super::inspect::{MapMetric, MapSubject};
use super::layout::LayoutStatus;
use super::options::{ColourBy, MapContent, MapMethod};
use super::*;
use crate::corpus::Record;
use crate::job::{Job, Task};
use crate::models::projection::{Place, spread};
use crate::{Model, Project};

const SUBJECTS: [(&str, &str); 3] = [
    ("Apis", "bees hive nectar pollen queen honey"),
    ("Firn", "glacier moraine crevasse firn calving fjord"),
    ("Vega", "galaxy nebula quasar pulsar comet photon"),
];

/// Four authors on each subject. Neighbours in the list write together, and each subject has its year.
fn papers() -> Vec<Record> {
    let paper = |number: usize| {
        let (surname, words) = SUBJECTS[number % 3];
        let words: Vec<_> = words.split(' ').cycle().skip(number / 3).take(4).collect();
        let names =
            [0, 1].map(|next| format!("{} {surname}", ["Ada", "Bo", "Cy", "Dé"][(number / 3 + next) % 4]));
        Record {
            year: Some(2000 + number as i32 % 3),
            fields: [("venue".to_owned(), format!("{surname} Letters; All"))].into(),
            ..Record::new(&number.to_string(), &format!("study {} n{number}", words.join(" ")), names)
        }
    };
    (0..48).map(paper).collect()
}

fn trained(records: Vec<Record>) -> Project {
    let mut project = Project::default();
    project.adjust(|settings| settings.ranking.epochs = Some(100));
    project.add_records(records);
    project.train(&[Model::Ranking], |_| {}).unwrap();
    project
}

fn arranged(mut project: Project) -> Project {
    let layout =
        project.map.view(&project.workspace).unwrap().layout_task().start().unwrap().run(|_| {}).unwrap();
    project.map.install_layout(&project.workspace, layout).unwrap();
    project
}

fn set(project: &mut Project, change: impl FnOnce(&mut MapOptions)) -> Result<()> {
    let mut options = project.map.view(&project.workspace)?.options.clone();
    change(&mut options);
    project.map.change_options(options).and_then(|action| project.commit(action))
}

fn id(project: &Project, name: &str) -> u32 {
    project.corpus().find_author(&name.into()).unwrap().0
}

fn places(project: &Project) -> Vec<Place> {
    project.map.view(&project.workspace).unwrap().regions().places.clone()
}

fn exported(project: &Project, format: MapFormat) -> String {
    String::from_utf8(project.map.view(&project.workspace).unwrap().export(format).unwrap()).unwrap()
}

fn words_of(surname_or_name: &str) -> &'static str {
    SUBJECTS.iter().find(|(surname, _)| surname_or_name.contains(surname)).unwrap().1
}

#[test]
fn regions_follow_subjects_and_are_named_by_their_words() {
    let project = arranged(trained(papers()));
    let map = project.map.view(&project.workspace).unwrap();
    let scene = map.scene();
    for (name, &region) in scene.facts.labels.iter().zip(scene.regions) {
        let title = &scene.facts.region_names[usize::from(region)];
        assert!(
            title.split(", ").all(|word| !word.is_empty() && words_of(name).contains(word)),
            "{name}: {title}"
        );
    }
}

#[test]
fn a_saved_layout_opens_settled_in_the_same_places() {
    let project = trained(papers());
    assert_eq!(project.map.view(&project.workspace).unwrap().layout_status(), LayoutStatus::Missing);
    let (project, mut file) = (arranged(project), Vec::new());
    project.save(&mut file).unwrap();
    let opened = Project::open(&file[..]).unwrap();
    assert_eq!(opened.map.view(&opened.workspace).unwrap().layout_status(), LayoutStatus::Settled);
    assert_eq!(exported(&opened, MapFormat::Csv), exported(&project, MapFormat::Csv));
}

#[test]
fn a_layout_of_other_options_is_refused() {
    let mut project = trained(papers());
    let layout =
        project.map.view(&project.workspace).unwrap().layout_task().start().unwrap().finish().unwrap();
    set(&mut project, |options| options.perplexity = 5.0).unwrap();
    assert!(project.map.install_layout(&project.workspace, layout).is_err());
}

#[test]
fn nonsensical_options_are_refused_and_a_look_at_pca_keeps_the_layout() {
    let mut project = arranged(trained(papers()));
    let before = places(&project);
    assert!(set(&mut project, |options| options.perplexity = f32::NAN).is_err());
    assert!(set(&mut project, |options| options.components = [0, 20]).is_err());
    set(&mut project, |options| options.method = MapMethod::Pca).unwrap();
    assert_ne!(places(&project), before);
    set(&mut project, |options| options.method = MapMethod::Tsne).unwrap();
    assert_eq!(places(&project), before);
}

#[test]
fn filters_count_only_passing_papers_and_move_nothing() {
    let mut project = trained(papers());
    set(&mut project, |options| options.choice.content = MapContent::Both).unwrap();
    let mut project = arranged(project);
    let before = places(&project);
    let count = |project: &Project, label: &str| {
        let map = project.map.view(&project.workspace).unwrap();
        let scene = map.scene();
        scene.papers[scene.facts.labels.iter().position(|other| other == label).unwrap()]
    };
    let counts =
        |project: &Project| ["Ada Apis", "Ada Firn", "Ada Vega", "study"].map(|label| count(project, label));
    assert_eq!(counts(&project), [8, 8, 8, 48]);
    set(&mut project, |options| options.filter.from_year = Some(2001)).unwrap();
    assert_eq!(counts(&project), [0, 8, 8, 32]);
    set(&mut project, |options| {
        (options.filter.column, options.filter.value) = (Some("venue".into()), "vega".into())
    })
    .unwrap();
    assert_eq!(counts(&project), [0, 0, 8, 16]);
    assert_eq!(places(&project), before);
}

#[test]
fn colours_follow_a_column_or_the_year_for_words_too() {
    let mut records = papers();
    records.iter_mut().for_each(|record| drop(record.fields.values_mut().next().unwrap().split_off(12)));
    let mut project = trained(records);
    set(&mut project, |options| options.choice.content = MapContent::Both).unwrap();
    for (colour_by, expected) in
        [(ColourBy::Column("venue".into()), "Firn Letters"), (ColourBy::Year, "2001")]
    {
        set(&mut project, |options| options.colour_by = colour_by).unwrap();
        let table = exported(&project, MapFormat::Csv);
        let rows: Vec<_> =
            table.lines().filter(|row| row.starts_with("Bo Firn,") || row.starts_with("fjord,")).collect();
        assert!(rows.len() == 2 && rows.iter().all(|row| row.ends_with(expected)), "{rows:?}");
    }
}

#[test]
fn a_column_of_numbers_is_filtered_by_a_bound_and_coloured_in_bands() {
    let mut records = papers();
    for (number, record) in records.iter_mut().enumerate() {
        record.fields.insert("cited".to_owned(), (100 * (number % 3) + number / 3).to_string());
    }
    let mut project = trained(records);
    set(&mut project, |options| options.colour_by = ColourBy::Column("cited".into())).unwrap();
    let map = project.map.view(&project.workspace).unwrap();
    let scene = map.scene();
    assert!(scene.facts.classes_are_ordered);
    for (name, &class) in scene.facts.labels.iter().zip(&scene.classes) {
        let band = &scene.facts.class_names[usize::from(class)];
        let lowest: usize = band.split('–').next().unwrap().parse().unwrap();
        assert!(name.ends_with(SUBJECTS[lowest / 100].0), "{name}: {band}");
    }
    for (bound, passing) in [(">= 200", 16), (">200", 15), ("<100", 16), ("<=100", 17), ("> many", 0)] {
        set(&mut project, |options| {
            (options.filter.column, options.filter.value) = (Some("cited".into()), bound.into());
        })
        .unwrap();
        let passes = project.map.view(&project.workspace).unwrap().passing_papers();
        assert_eq!(passes.iter().filter(|&&passes| passes).count(), passing, "{bound}");
    }
}

#[test]
fn a_map_of_one_point_or_none_still_answers() {
    let mut project = arranged(trained(vec![Record::new("1", "bees dance", ["Ada"])]));
    assert_eq!(exported(&project, MapFormat::Csv).lines().count(), 2);
    set(&mut project, |options| options.choice.min_author_papers = Some(2)).unwrap();
    assert_eq!(project.map.view(&project.workspace).unwrap().layout_status(), LayoutStatus::Settled);
    assert_eq!(exported(&project, MapFormat::Csv).lines().count(), 1);
}

#[test]
fn neighbours_links_and_comparisons_tell_colleagues_from_strangers() {
    let project = trained(papers());
    let (map, ada) = (project.map.view(&project.workspace).unwrap(), id(&project, "Ada Firn"));
    for metric in [MapMetric::Cosine, MapMetric::Euclidean] {
        for subject in [MapSubject::Author(ada), MapSubject::Word("fjord".into())] {
            let near = map.neighbours(&subject, metric, 3).unwrap();
            assert!(near.authors.iter().all(|other| other.label.ends_with("Firn")));
            assert!(near.words.iter().all(|other| words_of("Firn").contains(&other.label)));
        }
    }
    let links: Vec<_> =
        map.links(&[ada], 10).iter().map(|&[_, other, papers]| (map.label(other), papers)).collect();
    assert_eq!(links, [("Bo Firn", 4), ("Dé Firn", 4)]);

    let [colleague, stranger] =
        ["Bo Firn", "Bo Vega"].map(|name| map.compare(ada, id(&project, name)).unwrap());
    assert!(colleague.cosine > stranger.cosine && colleague.rank <= 3 && stranger.rank > 3);
    assert_eq!((colleague.shared_papers, stranger.shared_papers), (4, 0));
    assert!(words_of("Firn").contains(&colleague.shared_terms[0].term));
    assert!(words_of("Vega").contains(&stranger.own_terms[1][0].term));
    assert_eq!(map.search_words("FJÖ", 5), ["fjord"]);
}

#[test]
fn a_crowd_of_authors_takes_the_room_of_one() {
    let mut records = papers();
    records.push(Record::new(
        "crowd",
        "galaxy photon comet",
        (0..3000).map(|number| format!("Member{number} Crowd{number}")),
    ));
    let project = arranged(trained(records));
    let map = project.map.view(&project.workspace).unwrap();
    let (team, crowd) = map.regions().places.split_at(12);
    assert_eq!((map.points.vectors.nrows(), crowd.len()), (13, 3000));
    assert!(spread(crowd) < 0.1 * spread(team));
    assert_eq!(map.links(&map.points.keys, usize::MAX).len(), 12);
    let near = map.neighbours(&MapSubject::Author(id(&project, "Ada Vega")), MapMetric::Cosine, 10).unwrap();
    assert!(near.authors.iter().filter(|other| other.label.starts_with("Member")).count() <= 1);
}

#[test]
fn hostile_names_stay_text_in_every_export() {
    let names = ["=1+1", "<b>Bo</b>\t</script>\nNext", "\"=2\""];
    let project =
        arranged(trained(vec![Record::new("1", "bees dance", names), Record::new("2", "ice", [names[0]])]));
    let map = project.map.view(&project.workspace).unwrap();
    let labels = map.scene().facts.labels;

    let table = exported(&project, MapFormat::Csv);
    let rows: Vec<_> = csv::Reader::from_reader(table.as_bytes()).records().map(Result::unwrap).collect();
    assert_eq!((rows.len(), &rows[0][0], &rows[1][0]), (3, "'=1+1", &labels[1][..]));

    let [metadata, vectors] =
        [MapFormat::ProjectorMetadata, MapFormat::ProjectorVectors].map(|format| exported(&project, format));
    let widths = |text: &str| text.lines().map(|line| line.split('\t').count()).collect::<Vec<_>>();
    assert_eq!((widths(&metadata), widths(&vectors)), (vec![6; 4], vec![20; 3]));
    assert!(!metadata.lines().any(|line| line.starts_with(['=', '"'])));

    let file: Value = serde_json::from_str(&exported(&project, MapFormat::VosViewer)).unwrap();
    assert_eq!(file["network"]["items"][1]["label"], labels[1]);
    assert_eq!(file["network"]["links"].as_array().unwrap().len(), 3);
}

#[test]
fn vision_language_and_theory_can_be_read_off_the_arxiv_map() {
    let Some(records) = crate::reference_data::records("arxiv-2017/train") else { return };
    let mut project = Project::default();
    project.add_records(records);
    project.train(&[Model::Ranking], |_| {}).unwrap();
    let names = project.map.view(&project.workspace).unwrap().area_names().regions.join(", ");
    for field in [["image", "object"], ["language", "translation"], ["bounds", "regret"]] {
        assert!(field.iter().any(|word| names.contains(word)), "{names}");
    }
}

#[test]
fn a_region_keeps_its_given_name_through_layout_and_sharing_until_that_is_undone() {
    let mut project = trained(papers());
    let name_of_adas = |project: &Project| {
        let map = project.map.view(&project.workspace).unwrap();
        let scene = map.scene();
        let region = usize::from(
            scene.regions[scene.facts.labels.iter().position(|name| name == "Ada Firn").unwrap()],
        );
        (region, scene.facts.region_names[region].clone())
    };
    let (region, found) = name_of_adas(&project);
    assert!(
        found.split(", ").all(|term| term.split(' ').all(|word| words_of("Firn").contains(&word.to_owned()))),
        "{found}"
    );
    project
        .commit(project.map.view(&project.workspace).unwrap().name_region(region, " Ice ").unwrap())
        .unwrap();
    let mut project = arranged(project);
    assert_eq!(name_of_adas(&project).1, "Ice");
    assert_eq!(name_of_adas(&project.shared(&Default::default())).1, "Ice");
    project.undo().unwrap();
    assert_eq!(name_of_adas(&project).1, found);
}
