//! Verdicts on a made-up corpus of essays whose writers differ only in their small words.

use super::authorship::{Criterion, sections, shortlist, who_wrote};
use super::style_map;
use crate::job::{Job, Task};
use crate::models::style::tests::essay;
use crate::{Caveat, Model, Project, Record, Scorer, Verdict};

const WRITERS: u32 = 6;
const WORDS: usize = 400;

fn asked(text: &str) -> Record {
    Record::new("asked", text, [""; 0])
}

fn essays(each: u32) -> Vec<Record> {
    let record = |number: u32| {
        let writer = number % WRITERS;
        Record::new(
            &format!("e{number}"),
            &essay(writer, number, WORDS),
            [format!("Writer {}", name(writer))],
        )
    };
    (0..WRITERS * each).map(record).collect()
}

fn name(writer: u32) -> char {
    char::from(b'A' + writer as u8)
}

fn trained(records: Vec<Record>) -> Project {
    let mut project = Project::default();
    project.add_records(records);
    project.train(&[Model::Match], |_| {}).unwrap();
    project
}

#[test]
fn known_writers_are_named_and_strangers_are_not() {
    let project = trained(essays(6));
    for scorer in [Scorer::Style, Scorer::Delta] {
        let texts: Vec<_> = (0..3 * WRITERS).map(|writer| asked(&essay(writer, 99, WORDS))).collect();
        let answers: Vec<_> = project.attribute(&texts, scorer, 3).unwrap().collect();
        let (known, strangers) = answers.split_at(WRITERS as usize);
        assert!((0..).zip(known).all(|(writer, answer)| answer[0].author.ends_with(name(writer))));
        assert!(known.iter().filter(|answer| answer[0].verdict == Verdict::Named).count() >= 5, "{known:?}");
        assert!(strangers.iter().all(|answer| answer[0].verdict != Verdict::Named));
        assert!(answers.iter().all(|answer| answer[1].verdict != Verdict::Named));
    }
    let answer = |text: &str| shortlist(&project.workspace, &asked(text), Criterion::Style).unwrap();
    let own = answer(&essay(0, 99, WORDS));
    assert_eq!(own.caveat, None);
    let record = own.track_record.unwrap();
    assert!(record.starts_with("With texts of this length, a verdict like this was right"), "{record}");
    let short = answer(&essay(0, 99, 20));
    assert_eq!(
        (short.verdict, short.caveat, short.candidates[0].chance),
        (Verdict::Unsure, Some(Caveat::TooShort), None)
    );
    assert_eq!(answer(&essay(0, 0, WORDS)).caveat, Some(Caveat::InCorpus));

    let two_hands = [essay(1, 99, 2 * WORDS), essay(4, 99, WORDS)].join(" ");
    let read = sections(&project.workspace, asked(&two_hands), Criterion::Style, WORDS as u32).unwrap();
    let firsts: Vec<_> = read.iter().map(|section| &section.shortlist.candidates[0].author.name).collect();
    assert_eq!(firsts, ["Writer B", "Writer B", "Writer E"]);
    assert_eq!(read[2].first_word + read[2].words - 1, 3 * WORDS);

    let text = essay(2, 99, WORDS);
    let telling = who_wrote(&project.workspace, &asked(&text), Criterion::Style).unwrap().telling_words;
    assert!(telling.iter().filter(|word| word.favours == 0).count() > telling.len() / 2);
    for word in telling.iter().filter(|word| word.word != ".") {
        let count = text.split([' ', '.']).filter(|&other| other == word.word).count();
        assert_eq!((word.count, word.rate), (count as u32, 1000.0 * count as f32 / WORDS as f32));
    }
}

#[test]
fn with_two_writers_a_stranger_is_taken_for_neither() {
    let of_two = |record: &Record| record.authors[0].written.ends_with(['A', 'B']);
    let project = trained(essays(12).into_iter().filter(of_two).collect());
    let texts: Vec<_> = (0..3 * WRITERS).map(|writer| asked(&essay(writer, 99, WORDS))).collect();
    for scorer in [Scorer::Style, Scorer::Delta] {
        let answers = project.attribute(&texts, scorer, 1).unwrap().enumerate();
        let named = answers.filter(|(_, answer)| answer[0].verdict == Verdict::Named);
        let named: Vec<_> = named.map(|(writer, answer)| (writer, answer[0].author)).collect();
        assert_eq!(named, [(0, "Writer A"), (1, "Writer B")]);
    }
}

#[test]
fn passages_do_not_make_up_for_too_few_texts() {
    let passages = |book: Record| {
        let long = Record { text: book.text.repeat(3), ..book };
        crate::corpus::passages::cut(long, 100)
    };
    let project = trained(essays(1).into_iter().flat_map(passages).collect());
    for criterion in [Criterion::Style, Criterion::Subject] {
        let answer = shortlist(&project.workspace, &asked(&essay(0, 99, WORDS)), criterion).unwrap();
        assert_eq!((answer.verdict, answer.caveat), (Verdict::Unsure, Some(Caveat::SmallCorpus)));
        assert!(answer.candidates.iter().all(|first| first.chance.is_none() && first.author.papers == 1));
    }
}

#[test]
fn the_tree_gathers_each_writers_texts_and_places_an_unsigned_one() {
    let mut project = Project::default();
    project.add_records([essays(3), vec![asked(&essay(3, 99, WORDS))]].concat());
    let map = style_map::task(&project.workspace).unwrap().start().unwrap().run(|_| {}).unwrap();
    let mut writers: Vec<_> = (0..3 * WRITERS).map(|text| text % WRITERS).chain([3]).collect();
    assert!(map.texts[18].authors.is_empty() && writers[map.texts[18].nearest] == 3);
    for join in &map.joins[..map.texts.len() - WRITERS as usize] {
        assert_eq!(writers[join.branches[0]], writers[join.branches[1]]);
        writers.push(writers[join.branches[0]]);
    }
}

#[test]
fn a_match_model_of_format_1_ranks_but_gives_no_chances() {
    let project = Project::open(&include_bytes!("../../tests/fixtures/format-1.byline")[..]).unwrap();
    let texts = project.workspace.corpus().records().step_by(4).take(3).map(|record| &record.text);
    let record = asked(&texts.flat_map(|text| text.split(' ').rev()).collect::<Vec<_>>().join(" "));
    let answer = shortlist(&project.workspace, &record, Criterion::Subject).unwrap();
    assert_eq!((answer.verdict, answer.caveat), (Verdict::Unsure, Some(Caveat::Untested)));
    assert!(answer.candidates.len() > 1 && answer.candidates[0].chance.is_none());
}
