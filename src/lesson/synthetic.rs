//! A corpus written exactly as the Author-Topic model imagines, with two faults planted in it.
//!
//! Saved projects hold its papers but not its truth, which is generated again. So it must not change.

use std::sync::LazyLock;

use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::json;

use super::subjects::SUBJECTS;
use crate::corpus::Record;
use crate::math::{Rng, seeded};

/// Teams of four, taking the subjects in turn. Robin Rowan is two people.
const TEAMS: [[&str; 4]; 12] = [
    ["Ada Alder", "Bruno Birch", "Chidi Cedar", "Dara Damson"],
    ["Elif Elm", "Femi Fir", "Robin Rowan", "Hana Hazel"],
    ["Ines Ivy", "Jonas Juniper", "Kiri Kauri", "Leila Larch"],
    ["Mateo Maple", "Noor Nutmeg", "Oskar Oak", "Priya Pine"],
    ["Quinn Quince", "Rosa Redwood", "Sami Spruce", "Tariq Teak"],
    ["Uma Upas", "Viktor Vine", "Wen Willow", "Yara Yew"],
    ["Amir Aspen", "Bea Beech", "Cora Cypress", "Dev Dogwood"],
    ["Emil Ebony", "Freya Fig", "Goran Ginkgo", "Hugo Holly"],
    ["Isla Ironwood", "Jun Jacaranda", "Kofi Kapok", "Lena Linden"],
    ["Mina Myrtle", "Robin Rowan", "Olga Olive", "Pavel Poplar"],
    ["Ravi Rosewood", "Sofia Sequoia", "Tomas Tamarind", "Ulla Tupelo"],
    ["Vera Viburnum", "Wanda Walnut", "Yusuf Yucca", "Zoe Zelkova"],
];
pub(super) const NAMESAKE: &str = "Robin Rowan";

const PAPERS: usize = 288;
const WORDS: usize = 50;
const TITLE_START: &str = "No. ";
const TITLE_WORDS: usize = 3;
/// How often a paper also has an author from a team on its first author's second subject.
const GUEST_CHANCE: f64 = 0.12;
/// The paper that is printed with another's byline.
pub(super) const MISSIGNED: usize = 150;

pub(super) static SAMPLE: LazyLock<Sample> = LazyLock::new(Sample::generate);

pub(super) struct Sample {
    pub(super) people: Vec<Person>,
    pub(super) papers: Vec<SamplePaper>,
}

pub(super) struct Person {
    pub(super) name: &'static str,
    pub(super) team: usize,
    /// Their main subject and their second.
    pub(super) subjects: [usize; 2],
    pub(super) main_share: f32,
}

pub(super) struct SamplePaper {
    id: String,
    title: String,
    text: String,
    year: i32,
    /// The subject that most of its words came from.
    pub(super) subject: usize,
    /// The people who really wrote it.
    pub(super) writers: Vec<usize>,
}

/// The sample as JSON Lines.
pub(crate) fn sample_file() -> String {
    let line = |(place, paper): (usize, &SamplePaper)| {
        let byline = if place == MISSIGNED { SAMPLE.strangers_to(&paper.writers) } else { &paper.writers };
        let record = json!({
            "id": paper.id,
            "title": paper.title,
            "authors": SAMPLE.names(byline),
            "year": paper.year,
            "text": paper.text,
            "origin": "synthetic",
            "true subject": SUBJECTS[paper.subject].name,
        });
        format!("{record}\n")
    };
    SAMPLE.papers.iter().enumerate().map(line).collect()
}

/// Whether the records start with the sample. A shared page may have only their titles.
pub(super) fn starts<'a>(records: impl ExactSizeIterator<Item = &'a Record>) -> bool {
    // The first test spares other corpora the wait for the sample.
    let is_same = |(place, record): (usize, &Record)| {
        record.title.starts_with(TITLE_START) && record.title == SAMPLE.papers[place].title
    };
    records.len() >= PAPERS && records.take(PAPERS).enumerate().all(is_same)
}

impl Sample {
    fn generate() -> Self {
        let mut rng = seeded(0, 0);
        let names = TEAMS.iter().enumerate().flat_map(|(team, names)| names.map(|name| (name, team)));
        let people: Vec<_> = names.map(|(name, team)| Person::new(name, team, &mut rng)).collect();
        let papers = (0..PAPERS).map(|number| SamplePaper::new(number, &people, &mut rng)).collect();
        Self { people, papers }
    }

    /// The first byline of two people who share no subject with the writers.
    fn strangers_to(&self, writers: &[usize]) -> &[usize] {
        let subjects: Vec<_> = writers.iter().flat_map(|&writer| self.people[writer].subjects).collect();
        let is_stranger = |person: &Person| {
            person.name != NAMESAKE && !person.subjects.iter().any(|own| subjects.contains(own))
        };
        let mut pairs = self.papers.iter().map(|paper| &paper.writers).filter(|writers| writers.len() == 2);
        let strangers = pairs.find(|pair| pair.iter().all(|&person| is_stranger(&self.people[person])));
        strangers.expect("that paper leaves other subjects free")
    }

    pub(super) fn names(&self, people: &[usize]) -> Vec<&'static str> {
        people.iter().map(|&person| self.people[person].name).collect()
    }
}

impl Person {
    fn new(name: &'static str, team: usize, rng: &mut Rng) -> Self {
        let subjects =
            [team, team + rng.random_range(1..SUBJECTS.len())].map(|subject| subject % SUBJECTS.len());
        Self { name, team, subjects, main_share: rng.random_range(13..=19) as f32 / 20.0 }
    }

    fn draw_subject(&self, rng: &mut Rng) -> usize {
        self.subjects[usize::from(!rng.random_bool(self.main_share.into()))]
    }
}

impl SamplePaper {
    fn new(number: usize, people: &[Person], rng: &mut Rng) -> Self {
        let writers = draw_writers(number, people, rng);
        let vocabularies = SUBJECTS.each_ref().map(|subject| subject.words());
        let mut uses = [0; SUBJECTS.len()];
        let mut draw_word = || {
            let subject = people[*writers.choose(rng).expect("there is a writer")].draw_subject(rng);
            uses[subject] += 1;
            vocabularies[subject].choose_weighted(rng, |word| word.1).expect("the weights are positive").0
        };
        let words: Vec<_> = (0..WORDS).map(|_| draw_word()).collect();
        Self {
            id: format!("synthetic-{}", number + 1),
            title: format!("{TITLE_START}{}: {}", number + 1, words[..TITLE_WORDS].join(", ")),
            text: words[TITLE_WORDS..].join(" "),
            year: rng.random_range(2011..=2020),
            subject: (0..uses.len()).max_by_key(|&subject| uses[subject]).unwrap_or_default(),
            writers,
        }
    }
}

/// Teams take turns. Up to three of a team write a paper, now and then with a guest.
fn draw_writers(number: usize, people: &[Person], rng: &mut Rng) -> Vec<usize> {
    let those = |test: &dyn Fn(&Person) -> bool| -> Vec<usize> {
        (0..people.len()).filter(|&person| test(&people[person])).collect()
    };
    let size = rng.random_range(1..=3);
    let team = those(&|person| person.team == number % TEAMS.len());
    let mut writers: Vec<_> = team.sample(rng, size).copied().collect();
    if rng.random_bool(GUEST_CHANCE) {
        let subject = people[writers[0]].subjects[1];
        writers.extend(those(&|person| person.subjects[0] == subject && person.name != NAMESAKE).choose(rng));
    }
    writers
}
