use std::collections::BTreeSet;
use std::sync::Arc;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::*;
use crate::corpus::PaperEdit;
use crate::math::seeded;

/// `"Wang Y.|scopus:1"` is a name with an id.
fn name(text: &str) -> Name {
    let mut parts = text.split('|').map(str::to_owned);
    Name { written: parts.next().unwrap(), ids: parts.collect() }
}

fn papers(names: &[&str]) -> Vec<Record> {
    names.iter().map(|text| Record::new("", "", [name(text)])).collect()
}

/// Adds records as they are, so that none is taken for a duplicate.
fn add(corpus: &mut Corpus, records: Vec<Record>) {
    corpus.archive.add(records, None, true);
    let count = corpus.archive.readings.len() as u32;
    let edits: Vec<_> = (0..count).map(|source| PaperEdit::Read { source, reading: source }).collect();
    corpus
        .archive
        .records
        .iter_mut()
        .enumerate()
        .for_each(|(place, record)| Arc::make_mut(record).id = place.to_string());
    corpus.replay_papers(&Vec::from_iter(&edits));
    corpus.replay_names(&[], false);
}

fn merge(corpus: &Corpus, from: u32, into: u32) -> Change {
    corpus.merge(AuthorId(from), corpus.target(AuthorId(into)))
}

/// One paper for each name.
pub(super) fn corpus_of(names: &[&str]) -> Corpus {
    let mut corpus = Corpus::default();
    add(&mut corpus, papers(names));
    corpus
}

pub(super) fn first_authors(corpus: &Corpus) -> Vec<u32> {
    corpus.papers().map(|paper| corpus.byline(paper)[0].0).collect()
}

#[test]
fn names_join_across_case_accents_punctuation_and_order() {
    let alike: [&[&str]; 12] = [
        &["José Núñez", "Nunez, Jose", "JOSE NUNEZ", "Jose\u{301} Nun\u{303}ez", "núñez,josé"],
        &[
            "Phillips J.C.",
            "Phillips, J.C.",
            "J. C. Phillips",
            "Phillips, JC",
            "Phillips JC",
            "phillips j.c.",
        ],
        &["Oakes JA", "Oakes, J. A.", "JA Oakes"],
        &["King, Jr., Martin", "Martin King Jr.", "Martin King, Jr", "King Jr., Martin", "King, Martin, Jr."],
        &["Tao LI", "Tao Li", "Li, Tao"],
        &["Jean-Luc O'Neil", "Jean Luc O’Neil", "Jean\u{2010}Luc ONeil", "O'Neil, Jeanluc"],
        &["Sartre J-P", "J.-P. Sartre", "Sartre, JP"],
        &["Jörg Weiß", "JORG WEISS"],
        &["Νίκος Παππάς", "ΝΙΚΟΣ ΠΑΠΠΑΣ"],
        &["Пётр Орлов", "Орлов, Петр"],
        &["山田 太郎", "山田太郎"],
        &["Weinan E", "E, Weinan"],
    ];
    for names in alike {
        for other in names {
            assert_eq!(first_authors(&corpus_of(&[names[0], other])), [0, 0], "{other}");
            assert_eq!(first_authors(&corpus_of(&[other, names[0]])), [0, 0], "{other}");
        }
    }
}

#[test]
fn names_that_differ_in_anything_else_stay_apart() {
    let apart = [
        ["Ann Li", "An Nli"],
        ["yan gao", "yang ao"],
        ["Bo Li", "B. O. Li"],
        ["A. Li", "Ali"],
        ["Li Wang", "Wang Li"],
        ["Tao LIN", "Lin Tao"],
        ["Smith, John", "Smith, J"],
        ["Martin King Jr.", "Martin King"],
        ["King, Jr., Martin", "King, Sr., Martin"],
        ["राम", "रमा"],
        ["कुमार", "कमार"],
        ["ハラ", "バラ"],
        ["Андрей", "Андреи"],
        ["Reviewer 1", "Reviewer 11"],
        ["?", "!"],
    ];
    for names in apart {
        assert_eq!(first_authors(&corpus_of(&names)), [0, 1], "{names:?}");
    }
}

#[test]
fn an_id_joins_different_names_under_the_fullest() {
    let corpus = corpus_of(&["Lim W.M.|scopus:1", "Lim, Weng Marc|scopus:1|orcid:9", "W. Lim|orcid:9"]);
    assert_eq!(first_authors(&corpus), [0, 0, 0]);
    assert_eq!(corpus.author_name(AuthorId(0)), "Lim, Weng Marc");
}

#[test]
fn a_name_without_an_id_joins_its_only_bearer_and_none_of_several() {
    assert_eq!(first_authors(&corpus_of(&["Wang Y.", "Wang Y.|scopus:1"])), [0, 0]);
    let corpus = corpus_of(&["Wang Y.", "Wang Y.|scopus:1", "Wang Y.|scopus:2", "Wang, Y"]);
    assert_eq!(first_authors(&corpus), [0, 1, 2, 0]);
    assert_eq!(corpus.find_author(&name("Y. Wang|scopus:2")), Some(AuthorId(2)));
    assert_eq!(corpus_of(&["Wang Y.|scopus:1"]).find_author(&name("Wang Y.|scopus:3")), None);
}

#[test]
fn one_full_name_joins_ids_of_different_schemes_but_a_shared_initial_does_not() {
    assert_eq!(first_authors(&corpus_of(&["Ada Byron|scopus:1", "Byron, Ada|openalex:A1"])), [0, 0]);
    let names =
        ["Smith, John|scopus:1", "Smith, J|scopus:1", "Smith, Jane|orcid:2", "Smith, J|orcid:2", "Smith, J"];
    assert_eq!(first_authors(&corpus_of(&names)), [0, 0, 1, 1, 2]);
}

#[test]
fn a_fuller_name_from_a_second_source_moves_only_its_own_paper() {
    let mut corpus = corpus_of(&["Smith, J", "Smith, J", "Smith, J"]);
    Arc::make_mut(&mut corpus.archive.records[0]).authors = vec![name("Smith, John")];
    Arc::make_mut(&mut corpus.archive.records[1]).authors = vec![name("Smith, Jane")];
    add(&mut corpus, Vec::new());
    assert_eq!(first_authors(&corpus), [1, 2, 0]);
    assert_eq!(corpus.author_name(AuthorId(0)), "Smith, J");
}

#[test]
fn an_edit_outlives_the_joining_of_two_ids() {
    let mut corpus = corpus_of(&["A. Byron|scopus:1", "Ada King|orcid:2", "Lady Lovelace"]);
    let merge = merge(&corpus, 2, 1);
    add(&mut corpus, papers(&["Ada King|scopus:1|orcid:2"]));
    corpus.replay_names(&[&merge], false);
    assert_eq!(first_authors(&corpus), [0; 4]);
    assert_eq!(corpus.heir_of(AuthorId(1)), Some(AuthorId(0)));
}

#[test]
fn the_order_of_files_does_not_change_who_is_who() {
    let pool = [
        "Wang Y.",
        "Wang Y.|scopus:1",
        "Wang Y.|scopus:2",
        "Yi Wang|scopus:1",
        "Yi Wang",
        "Yi Wang|orcid:7",
        "Yu Wang|scopus:2|orcid:8",
        "Y. Wang|orcid:8",
        "Yu Wang",
    ];
    let groups = |corpus: &Corpus| -> BTreeSet<BTreeSet<String>> {
        let names =
            |author| corpus.papers_of(author).map(|p| format!("{:?}", corpus.record(p).authors)).collect();
        corpus.authors().map(names).collect()
    };
    let mut rng = seeded(0, 0);
    for _ in 0..300 {
        let mut names: Vec<_> = pool.sample(&mut rng, 6).copied().collect();
        let at_once = corpus_of(&names);
        names.shuffle(&mut rng);
        let mut one_by_one = Corpus::default();
        names.iter().for_each(|name| add(&mut one_by_one, papers(&[name])));
        assert_eq!(groups(&one_by_one), groups(&at_once), "{names:?}");
    }
}

#[test]
fn a_merge_holds_for_later_files_until_it_is_undone() {
    let mut corpus = corpus_of(&["A. Byron", "Ada Byron"]);
    let merge = merge(&corpus, 0, 1);
    add(&mut corpus, papers(&["Byron, A", "Bo"]));
    corpus.replay_names(&[&merge], false);
    assert_eq!(first_authors(&corpus), [1, 1, 1, 2]);
    assert_eq!(corpus.find_author(&name("A Byron")), Some(AuthorId(1)));
    assert_eq!(corpus.authors().count(), 2);
    corpus.replay_names(&[], false);
    assert_eq!(first_authors(&corpus), [0, 1, 0, 2]);
}

#[test]
fn each_split_makes_a_person_with_the_lowest_free_number() {
    let mut corpus = corpus_of(&["Li, Y", "Li, Y", "Li, Y"]);
    let split =
        |corpus: &Corpus, papers: &[PaperId]| corpus.split(AuthorId(0), papers).map(|(_, change)| change);
    assert!(split(&corpus, &[]).is_err() && split(&corpus, &Vec::from_iter(corpus.papers())).is_err());
    corpus.replay_names(&[&split(&corpus, &[PaperId(1)]).unwrap()], false);
    corpus.replay_names(&[], false);
    let first = split(&corpus, &[PaperId(2)]).unwrap();
    corpus.replay_names(&[&first], false);
    let second = split(&corpus, &[PaperId(1)]).unwrap();
    add(&mut corpus, papers(&["Y. Li"]));
    corpus.replay_names(&[&first, &second], false);
    assert_eq!(first_authors(&corpus), [0, 2, 1, 0]);
    assert_eq!([1, 2].map(|id| corpus.author_name(AuthorId(id))), ["Li, Y (2)", "Li, Y (3)"]);
    assert_eq!(corpus.find_author(&name("Li, Y (2)")), Some(AuthorId(1)));
}

#[test]
fn undoing_a_split_does_not_widen_a_merge_of_its_part() {
    let mut corpus = corpus_of(&["Li, Y", "Li, Y", "Yi Li"]);
    let (_, split) = corpus.split(AuthorId(0), &[PaperId(1)]).unwrap();
    corpus.replay_names(&[&split], false);
    corpus.replay_names(&[&merge(&corpus, 2, 1)], false);
    assert_eq!(first_authors(&corpus), [0, 1, 1]);
}

#[test]
fn a_long_byline_keeps_its_order_without_repeats_or_blanks() {
    let names = (0..3000).chain(0..10).map(|number| format!("Physicist {number}")).chain([" ".to_owned()]);
    let corpus = Corpus::from_iter([Record::new("", "", names)]);
    assert!(corpus.byline(PaperId(0)).iter().map(|author| author.0).eq(0..3000));
}

#[test]
fn the_arxiv_authors_all_stay_apart() {
    let Some(records) = crate::reference_data::records("arxiv-2017/train") else { return };
    let mut corpus = Corpus::default();
    add(&mut corpus, records);
    assert_eq!(corpus.authors().count(), 9864);
}

fn kind(one: &str, other: &str) -> Option<Resemblance> {
    let [one, other] = [one, other].map(PersonName::new);
    let within_block = one.resemblance(&other).filter(|_| one.block() == other.block());
    within_block.or_else(|| Some(distant_variants(&[&one, &other]).pop()?.1))
}

#[test]
fn each_kind_of_variant_is_a_candidate_in_either_order() {
    for (one, other, expected) in [
        ("Moor, A.", "Ada Moor", Resemblance::Initials),
        ("Phillips JC", "James C. Phillips", Resemblance::Initials),
        ("J.-P. Serre", "Serre, Jean-Pierre", Resemblance::Initials),
        ("Иванов, И.", "Иван Иванов", Resemblance::Initials),
        ("Ada Moor", "Ada B. Moor", Resemblance::MiddleName),
        ("Chris Moor", "Christine Moor", Resemblance::ShortForm),
        ("Xiao Ming Li", "Xiaoming Li", Resemblance::Same),
        ("Søren Lind", "Soren Lind", Resemblance::Same),
        ("Wei Li", "Li Wei", Resemblance::Order),
        ("Bob Moor", "Robert Moor", Resemblance::ShortForm),
        ("Ana Ruiz", "Ana Ruiz Soler", Resemblance::SecondSurname),
        ("Thmn_S", "Thrun_S", Resemblance::Misspelling),
        ("Jan Mueller", "Jan Müller", Resemblance::Same),
        ("Micheal Moor", "Michael Moor", Resemblance::Misspelling),
    ] {
        assert_eq!([kind(one, other), kind(other, one)], [Some(expected); 2], "{one}");
    }
}

#[test]
fn names_that_contradict_each_other_are_no_candidates() {
    for (one, other) in [
        ("John Moor", "Jane Moor"),
        ("Moor, J.", "Moor, K."),
        ("Ada B. Moor", "Ada C. Moor"),
        ("Wei Li", "Wei Lu"),
        ("Al King Jr.", "Al King Sr."),
    ] {
        assert_eq!(kind(one, other), None, "{one}");
    }
}
