use std::sync::Arc;

use super::TopicView;
use super::mixtures::MixtureRows;
use crate::corpus::{Dataset, PaperId, Record};
use crate::job::{Job, Task};
use crate::models::topics::{self, Sampling, TopicModel};
use crate::workspace::Model;
use crate::workspace::training::{Trained, TrainingStep};
use crate::{Project, Settings};

/// Authors A to C prefer `word0` to `word19`, D to F the next twenty, and G to I the last.
pub(crate) fn planted_records(count: u32, seed: u32) -> Vec<Record> {
    let papers = Dataset::planted(3, count, seed);
    let record = |paper: usize| {
        let words: Vec<_> = papers.words[paper].iter().map(|word| format!("word{word}")).collect();
        let names =
            papers.bylines[paper].iter().map(|&author| format!("Author {}", char::from(b'A' + author as u8)));
        Record::new(&paper.to_string(), &format!("The «{}».", words.join(" and ")), names)
    };
    (0..papers.paper_count()).map(record).collect()
}

pub(crate) fn project(sweeps: u32) -> Project {
    let mut project = Project::default();
    project.add_records(planted_records(90, 1));
    project.add_records(vec![Record::new("short", "word1 word2", ["Newcomer"])]);
    project.adjust(|Settings { topics, .. }| {
        (topics.topics, topics.chains, topics.sweeps) = (Some(3), Some(3), Some(sweeps));
    });
    project
}

pub(crate) fn trained(sweeps: u32) -> Project {
    let mut project = project(sweeps);
    project.train(&[Model::Topics], |_| {}).unwrap();
    project
}

fn model(project: &Project) -> &TopicModel {
    project.workspace.models(Model::Topics).unwrap().topics().unwrap().model()
}

fn run(project: &Project, step: TrainingStep) -> Trained {
    project.workspace.training_task(step).unwrap().start().unwrap().run(|_| {}).unwrap()
}

/// Does what the page does with its workers, the last of which ends first.
fn sample(project: &mut Project, resume: bool) {
    for step in project.workspace.training_steps(Model::Topics, resume).unwrap().steps.into_iter().rev() {
        project.install(run(project, step)).unwrap();
    }
}

#[test]
fn the_order_in_which_chains_end_does_not_change_the_model() {
    let mut backwards = project(10);
    sample(&mut backwards, false);
    assert_eq!(model(&backwards), model(&trained(10)));

    backwards.adjust(|settings| settings.topics.sampling = Some(Sampling::Quick));
    sample(&mut backwards, false);
    let dataset = Arc::clone(&backwards.workspace.current_basis().unwrap().dataset);
    let in_turn = topics::train(dataset, &backwards.settings().topics, 0).unwrap().run(|_| {}).unwrap();
    assert_eq!(model(&backwards), &in_turn);
}

#[test]
fn chains_stopped_at_any_moment_train_on_to_the_same_model() {
    let whole = trained(3);
    for advances in (0..).map(|power| (1 << power) - 1) {
        let mut stopped = project(3);
        let mut has_ended = true;
        for step in stopped.workspace.training_steps(Model::Topics, false).unwrap().steps {
            let mut job = stopped.workspace.training_task(step).unwrap().start().unwrap();
            for _ in 0..advances {
                if !job.is_done() {
                    job.advance();
                }
            }
            has_ended &= job.is_done();
            stopped.install(job.finish().unwrap()).unwrap();
        }
        sample(&mut stopped, false);
        assert_eq!(model(&stopped), model(&whole), "after {advances} steps");
        if has_ended {
            break;
        }
    }
}

#[test]
fn sampling_further_after_reopening_equals_one_long_run() {
    let (mut project, mut file) = (project(25), Vec::new());
    sample(&mut project, false);
    project.save(&mut file).unwrap();
    let mut reopened = Project::open(&file[..]).unwrap();
    sample(&mut reopened, true);
    assert_eq!(model(&reopened), model(&trained(50)));
}

#[test]
fn the_model_holds_no_word_order() {
    let mut as_written = project(10);
    as_written.adjust(|settings| settings.topics.sampling = Some(Sampling::Quick));
    as_written.train(&[Model::Topics], |_| {}).unwrap();
    let dataset = &as_written.workspace.current_basis().unwrap().dataset;
    let mut sorted = Dataset::clone(dataset);
    sorted.forget_word_order();
    assert_ne!(sorted, **dataset);
    let training = topics::train(sorted.into(), &as_written.settings().topics, 0).unwrap();
    assert_eq!(&training.run(|_| {}).unwrap(), model(&as_written));
}

#[test]
fn a_chain_for_other_settings_is_refused() {
    let mut project = project(2);
    let chain = run(&project, TrainingStep::Chain { number: 0, sweeps: 2 });
    project.adjust(|settings| settings.topics.topics = Some(4));
    assert!(project.install(chain).is_err());
}

#[test]
fn a_name_follows_its_topic_into_the_next_model() {
    let mut project = trained(60);
    let group = |word: &str| word[4..].parse::<u32>().unwrap() / 20;
    let named_group = group(&TopicView::new(&project.workspace).unwrap().topic_list().topics[1].words[0]);
    name(&mut project, 1, " Bees ").unwrap();
    assert_eq!(TopicView::new(&project.workspace).unwrap().topic_list().topics[1].display_name, "2. Bees");

    project.add_records(vec![Record::new("late", "word3 word4 word50", ["Author A"])]);
    project.train(&[Model::Topics], |_| {}).unwrap();
    let topics = TopicView::new(&project.workspace).unwrap().topic_list().topics;
    let heirs = topics.iter().filter(|line| line.display_name.ends_with("Bees"));
    assert_eq!(heirs.map(|line| group(&line.words[0])).collect::<Vec<_>>(), [named_group]);
    assert!(name(&mut project, 3, "Beyond the last").is_err());
}

#[test]
fn the_pieces_of_a_paper_are_its_text() {
    let mut project = project(10);
    project.adjust(|settings| settings.topics.sampling = Some(Sampling::Quick));
    project.train(&[Model::Topics], |_| {}).unwrap();
    let pieces = TopicView::new(&project.workspace).unwrap().paper_mixture(PaperId(4), 0).unwrap().pieces;
    assert_eq!(pieces.iter().map(|piece| piece.text.as_str()).collect::<String>(), project.records()[4].text);
    assert!(pieces.iter().all(|piece| piece.topic.is_some() == piece.text.starts_with("word")));
}

#[test]
fn an_author_with_little_text_is_marked_in_the_panel_and_the_table() {
    let project = trained(10);
    let mixture = |name: &str| {
        TopicView::new(&project.workspace)
            .unwrap()
            .author_mixture(project.corpus().find_author(&name.into()).unwrap())
            .unwrap()
    };
    assert!(mixture("Newcomer").has_little_text && !mixture("Author A").has_little_text);
    let table = String::from_utf8(
        TopicView::new(&project.workspace).unwrap().mixture_page(MixtureRows::Authors, 0).unwrap(),
    )
    .unwrap();
    assert!(table.contains("\nNewcomer,true,") && table.contains("\nAuthor A,false,0."));
    assert!(
        TopicView::new(&project.workspace).unwrap().mixture_page(MixtureRows::Papers, 1).unwrap().is_empty()
    );
}

#[test]
fn overlapping_chinese_words_are_cut_into_pieces_once() {
    let mut project = Project::default();
    let text = "蜜蜂舞蹈，蜜蜂采蜜";
    project.add_records(vec![Record::new("1", text, ["Ada"]), Record::new("2", text, ["Bo"])]);
    project.train(&[Model::Topics], |_| {}).unwrap();
    let pieces = TopicView::new(&project.workspace).unwrap().paper_mixture(PaperId(0), 0).unwrap().pieces;
    assert_eq!(pieces.iter().map(|piece| piece.text.as_str()).collect::<String>(), text);
}

fn name(project: &mut Project, topic: usize, name: &str) -> crate::Result<()> {
    project.commit(project.topic_names.name_topic(&TopicView::new(&project.workspace)?, topic, name)?)
}

#[test]
fn a_name_without_a_successor_is_listed_and_comes_back_with_its_topic() {
    let mut project = trained(60);
    name(&mut project, 1, "Bees").unwrap();
    let former =
        |project: &Project| project.topic_names.without_topic(&TopicView::new(&project.workspace).unwrap());
    let words = TopicView::new(&project.workspace).unwrap().topic_list().topics.remove(1).words;
    project.adjust(|settings| settings.words.stop_words = words);
    project.train(&[Model::Topics], |_| {}).unwrap();
    assert_eq!(former(&project)[0].name, "Bees");
    project.undo().unwrap();
    project.train(&[Model::Topics], |_| {}).unwrap();
    assert!(former(&project).is_empty());
}

/// Forty papers on bees and ten on ice, with the same stock words.
fn unequal_subjects() -> Project {
    let record = |id: usize| {
        let (author, first, second) =
            if id < 40 { ("Ada", "waggle dance", "nectar") } else { ("Bo", "ice sheet", "moraine") };
        let text = format!(
            "We propose a {first}, and a {second}. Results show the {second} of the {first}. Case {id}."
        );
        Record::new(&id.to_string(), &text, [author])
    };
    let mut project = Project::default();
    project.add_records((0..50).map(record).collect());
    project.adjust(|settings| settings.topics.topics = Some(2));
    project.train(&[Model::Topics], |_| {}).unwrap();
    project
}

#[test]
fn topics_are_named_by_phrases_differ_in_size_and_leave_stock_words_to_the_background() {
    let project = unequal_subjects();
    let topics = project.topics().unwrap();
    let listed: Vec<_> = topics.iter().map(|topic| (topic.name.as_str(), topic.papers)).collect();
    assert_eq!(listed, [("waggle dance", 40), ("ice sheet", 10)]);
    assert!((topics[0].share - 0.8).abs() < 0.03);
    let lines = TopicView::new(&project.workspace).unwrap().topic_list().topics;
    assert!(lines.iter().all(|line| line.words.len() == 3), "only a subject's own words are in its topic");
    let pieces = TopicView::new(&project.workspace).unwrap().paper_mixture(PaperId(0), 0).unwrap().pieces;
    let topic_of = |word: &str| pieces.iter().find(|piece| piece.text == word).unwrap().topic;
    assert_eq!([topic_of("nectar"), topic_of("propose")], [Some(0), None]);
}

#[test]
fn a_copy_without_texts_has_the_same_terms_and_topics_but_no_sentence() {
    let project = unequal_subjects();
    let mut file = Vec::new();
    project.shared(&Default::default()).save(&mut file).unwrap();
    let copy = Project::open(&file[..]).unwrap();
    assert_eq!(copy.author_terms("Bo", 10).unwrap(), project.author_terms("Bo", 10).unwrap());
    assert_eq!(copy.topics().unwrap(), project.topics().unwrap());
    assert_eq!(copy.records()[49].left_out_terms.as_deref(), Some("ice sheet\ts\nmoraine\ts\n"));
}

#[test]
fn novels_have_subjects_and_not_characters_also_in_a_copy() {
    let Some(shelves) = crate::reference_data::novels() else { return };
    let mut project = Project::default();
    project.add_records(shelves.concat());
    project.train(&[Model::Topics], |_| {}).unwrap();
    let topics = project.topics().unwrap();
    assert!(topics.iter().flat_map(|topic| &topic.terms).all(|term| !term.contains(char::is_uppercase)));
    let lines = TopicView::new(&project.workspace).unwrap().topic_list().topics;
    let words: Vec<_> = lines.iter().flat_map(|line| &line.words).collect();
    assert!(words.iter().all(|word| {
        !["eleanor", "dick", "milly", "pip", "mrs", "john", "little", "like"].contains(&&word[..])
    }));
    let of_conrad = project.author_terms("Conrad", 10).unwrap();
    assert!(of_conrad.iter().any(|found| found.term == "ship" && found.papers == 3));

    let mut file = Vec::new();
    project.shared(&Default::default()).save(&mut file).unwrap();
    assert_eq!(Project::open(&file[..]).unwrap().author_terms("Conrad", 10).unwrap(), of_conrad);
}

#[test]
fn wards_method_joins_the_nearest_groups() {
    let places = [0.0f32, 10.0, 1.0, 11.0, 30.0, 2.5];
    let distances = places.iter().map(|a| places.iter().map(|b| (a - b) * (a - b)).collect()).collect();
    assert_eq!(super::areas::ward(distances, 3), [vec![0, 2, 5], vec![1, 3], vec![4]]);
}
