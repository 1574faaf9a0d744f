use rand::RngExt;

use super::*;
use crate::job::Job;
use crate::matching::sparse;
use crate::math::{Rng, seeded};

/// Thirty words, most of them from the subject's own forty.
fn text_on(subject: usize, rng: &mut Rng) -> String {
    let word = |_| match rng.random_bool(0.7) {
        true => format!("s{subject}w{} ", rng.random_range(0..40)),
        false => format!("common{} ", rng.random_range(0..40)),
    };
    (0..30).map(word).collect()
}

fn compare(profiles: Vec<Vec<String>>, submissions: Vec<String>) -> Affinities {
    let mut places = 0..;
    let rows = profiles.iter().map(|papers| places.by_ref().take(papers.len()).collect::<Vec<_>>()).collect();
    let task = AffinityTask {
        words: WordSettings::default(),
        texts: profiles.concat(),
        profiles: rows,
        submissions,
    };
    task.start().unwrap().run(|_| {}).unwrap()
}

#[test]
fn specialists_beat_a_prolific_generalist_and_a_foreign_text_has_no_expert() {
    let mut rng = seeded(1, 0);
    let mut profiles: Vec<Vec<_>> =
        (0..20).map(|own| (0..6).map(|_| text_on(own, &mut rng)).collect()).collect();
    profiles.push((0..60).map(|paper| text_on(paper % 20, &mut rng)).collect());
    let found = compare(profiles, (0..21).map(|subject| text_on(subject, &mut rng)).collect());
    let best = |submission| *found.table.row(submission).iter().max().unwrap();
    assert!((0..20).all(|subject| found.table[(subject, subject)] == best(subject)));
    assert!((0..20).filter(|&subject| best(subject) >= found.expert_level).count() > 12);
    assert!(best(20) < found.expert_level);
}

#[test]
fn empty_texts_and_profiles_fit_nothing() {
    let found = compare(vec![vec![], vec!["bees dance".into()]], vec!["of the".into(), "bees dance".into()]);
    assert_eq!(found.table.mapv(Affinity::value), ndarray::array![[0.0, 0.0], [0.0, 1.0]]);
}

#[test]
fn with_fewer_texts_than_dimensions_subjects_keep_all_cosines() {
    let mut rng = seeded(2, 0);
    let mut texts: Vec<_> = (0..12).map(|text| text_on(text % 3, &mut rng)).collect();
    texts.push(texts[0].clone());
    let script = Script::<_>::new(|pace| async move {
        let (vectors, term_count, _) = terms::vectors(texts, &WordSettings::default(), &pace).await;
        Ok((subjects::of(&vectors, term_count, &pace).await, vectors))
    });
    let (subjects, vectors) = script.run(|_| {}).unwrap();
    for (a, b) in ndarray::indices((13, 13)) {
        assert!((dot(&subjects[a], &subjects[b]) - sparse::dot(&vectors[a], &vectors[b])).abs() < 1e-3);
    }
}

#[test]
fn a_pairing_is_explained_by_shared_words_and_related_papers() {
    let papers =
        ["glaciers calve", "study of bees", "study of nectar and bees", "study of stars"].map(String::from);
    let submission = "A study of how bees find nectar";
    let glossary = compare(vec![papers.to_vec()], vec![submission.into()]).glossary;
    let (words, nearest) = glossary.explain(&WordSettings::default(), submission, &papers[..3], 5);
    assert_eq!((words.len(), nearest), (3, vec![2, 1]));
    assert_eq!(words[0], "bees");
}
