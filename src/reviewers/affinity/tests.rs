use std::collections::BTreeMap;

use rand::RngExt;

use super::*;
use crate::job::Job;
use crate::math::{Rng, seeded};
use crate::{ScoreTable, reference_data};

/// Thirty words, most of them from the subject's own forty.
fn text_on(subject: usize, rng: &mut Rng) -> Record {
    let word = |_| match rng.random_bool(0.7) {
        true => format!("s{subject}w{} ", rng.random_range(0..40)),
        false => format!("common{} ", rng.random_range(0..40)),
    };
    text(&(0..30).map(word).collect::<String>())
}

fn text(words: &str) -> Record {
    Record { text: words.to_owned(), ..Record::default() }
}

fn compare(profiles: Vec<Vec<Record>>, submissions: Vec<Record>) -> Affinities {
    let mut places = 0..;
    let rows = profiles.iter().map(|papers| places.by_ref().take(papers.len()).collect::<Vec<_>>()).collect();
    let task = AffinityTask {
        words: WordSettings::default(),
        texts: profiles.concat(),
        profiles: rows,
        submissions,
        embeddings: Default::default(),
    };
    task.start().unwrap().run(|_| {}).unwrap()
}

#[test]
fn specialists_beat_a_prolific_generalist_and_a_foreign_text_has_no_expert() {
    let mut rng = seeded(1, 0);
    let mut profiles: Vec<Vec<_>> =
        (0..20).map(|own| (0..6).map(|_| text_on(own, &mut rng)).collect()).collect();
    profiles.push((0..40).map(|paper| text_on(paper % 20, &mut rng)).collect());
    let found = compare(profiles, (0..21).map(|subject| text_on(subject, &mut rng)).collect());
    let best = |submission| *found.table.row(submission).iter().max().unwrap();
    assert!((0..20).all(|subject| found.table[(subject, subject)] == best(subject)));
    assert!((0..20).filter(|&subject| best(subject) >= found.expert_level).count() > 12);
    assert!(best(20) < found.expert_level);
}

#[test]
fn empty_texts_and_profiles_fit_nothing() {
    let found = compare(vec![vec![], vec![text("bees dance")]], vec![text("of the"), text("bees dance")]);
    assert_eq!(found.table.mapv(Affinity::value), ndarray::array![[0.0, 0.0], [0.0, 1.0]]);
}

#[test]
fn meaning_links_texts_that_share_no_word() {
    let embedded = |vectors: &[[f32; 2]]| vectors.iter().map(|vector| Embedding::new(vector)).collect();
    let task = AffinityTask {
        words: WordSettings::default(),
        texts: ["glaciers calve", "bees dance", "a paper of nobody's"].map(text).into(),
        profiles: [[0], [1]].into_iter().collect(),
        submissions: vec![text("apian choreography")],
        embeddings: [embedded(&[[1.0, 0.0], [0.0, 1.0]]), embedded(&[[0.0, 1.0]])],
    };
    let found = task.start().unwrap().run(|_| {}).unwrap();
    assert_eq!(found.table[(0, 1)].0 - found.table[(0, 0)].0, Affinity::new(MEANING_SHARE).0);
}

#[test]
fn a_pairing_is_explained_by_shared_words_and_related_papers() {
    let papers = ["glaciers calve", "study of bees", "study of nectar and bees", "study of stars"].map(text);
    let submission = text("A study of how bees find nectar");
    let word_counts = compare(vec![papers.to_vec()], vec![submission.clone()]).word_counts;
    let (words, nearest) = word_counts.explain(&submission, &papers[..3], 5);
    assert_eq!((words.len(), nearest), (3, vec![2, 1]));
    assert_eq!(words[0], "bees");
}

#[test]
fn researchers_ratings_of_their_own_expertise_are_ordered_better_than_by_tpms() {
    let Some(path) = reference_data::path("reviewer-expertise/ratings.csv") else { return };
    let mut reader = csv::Reader::from_path(path).unwrap();
    let ratings: Vec<(String, String, f64)> = reader.deserialize().map(|row| row.unwrap()).collect();
    let read = |name| reference_data::records(&format!("reviewer-expertise/{name}")).unwrap();
    let table = ScoreTable::of_affinities(read("reviewers-01"), &read("submissions"), |_| {}).unwrap();
    let scores: BTreeMap<_, _> =
        table.rows().map(|(paper, reviewer, score)| ((reviewer, paper), score)).collect();
    let score = |(reviewer, paper, _): &(String, String, f64)| scores[&(reviewer.as_str(), paper.as_str())];

    let (mut lost, mut total) = (0.0, 0.0);
    for better in &ratings {
        for worse in ratings.iter().filter(|other| other.0 == better.0 && other.2 < better.2) {
            total += better.2 - worse.2;
            lost += if score(better) <= score(worse) { better.2 - worse.2 } else { 0.0 };
        }
    }
    // This draw gives 0.241, and the ten draws have a standard deviation of 0.008.
    assert!(lost / total < 0.249, "{}", lost / total);
}

#[test]
fn papers_on_which_someone_rates_themselves_expert_are_seldom_without_one_and_foreign_texts_mostly_are() {
    let Some(path) = reference_data::path("reviewer-expertise/ratings.csv") else { return };
    let mut reader = csv::Reader::from_path(path).unwrap();
    let ratings: Vec<(String, String, f64)> = reader.deserialize().map(|row| row.unwrap()).collect();
    let read = |name| reference_data::records(name).unwrap();
    let mut profiles: BTreeMap<String, Vec<Record>> = BTreeMap::new();
    for paper in read("reviewer-expertise/reviewers-01") {
        paper
            .authors
            .iter()
            .for_each(|name| profiles.entry(name.written.clone()).or_default().push(paper.clone()));
    }
    let mut submissions = read("reviewer-expertise/submissions");
    submissions.retain(|paper| ratings.iter().any(|(_, id, rating)| *id == paper.id && *rating >= 4.0));
    let with_expert = submissions.len();
    let middle = |essay: &Record| text(&essay.text.chars().skip(2000).take(1000).collect::<String>());
    submissions.extend(read("federalist").iter().take(10).map(middle));

    let found = compare(profiles.into_values().collect(), submissions);
    let rows = found.table.rows().into_iter();
    let flags: Vec<_> = rows.map(|row| row.iter().all(|&affinity| affinity < found.expert_level)).collect();
    let [wrong, right] =
        [&flags[..with_expert], &flags[with_expert..]].map(|part| part.iter().filter(|&&flag| flag).count());
    println!("flagged: {wrong} of {with_expert} with an expert, {right} of 10 foreign");
    assert!(20 * wrong <= with_expert && right >= 8);
}
