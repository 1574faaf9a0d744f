use std::sync::Arc;

use super::*;
use crate::corpus::{AuthorScorer, Dataset, Text};
use crate::evaluate::measure;
use crate::job::{Job, Task};
use crate::math::best_rows;
use crate::stored;
use crate::vectors::sparse;

fn trained(dataset: &Dataset, seed: u32) -> Matcher {
    MatchTask::new(Arc::new(dataset.clone()), seed).start().unwrap().run(|_| {}).unwrap()
}

fn stored(dataset: &Arc<Dataset>, seed: u32) -> MatchModel {
    MatchTask::new(Arc::clone(dataset), seed).without_index().run(|_| {}).unwrap()
}

#[test]
fn it_finds_planted_groups_and_nothing_in_shuffled_bylines() {
    let (papers, held_out) = (Dataset::planted(10, 200, 1), Dataset::planted(10, 100, 2));
    assert!(measure(&trained(&papers, 0), &held_out).unwrap().auc > 0.93);

    let mut shuffled = Dataset::empty(papers.word_count, papers.author_count);
    (0..200).for_each(|paper| shuffled.push(papers.text(paper), [paper as u32 / 10]));
    assert!(measure(&trained(&shuffled, 0), &held_out).unwrap().auc < 0.6);
}

#[test]
fn a_stored_model_scores_as_the_fresh_one_does() {
    let dataset = Arc::new(Dataset::planted(4, 40, 1));
    let reopened: MatchModel = stored::from_bytes(&stored::to_bytes(&stored(&dataset, 7)).unwrap()).unwrap();
    let text = dataset.text(3);
    assert_eq!(reopened.matcher(&dataset).score_authors(text), trained(&dataset, 7).score_authors(text));
}

#[test]
fn a_year_tells_apart_authors_who_write_alike() {
    let planted = Dataset::planted(1, 120, 1);
    let mut dataset = Dataset::empty(planted.word_count, 6);
    for paper in 0..120 {
        let author = paper as u32 % 6;
        dataset.push(Text { year: Some(1990 + 5 * author as i32), ..planted.text(paper) }, [author]);
    }
    let matcher = trained(&dataset, 0);
    let leader =
        |year| best_rows(&matcher.score_authors(Text { words: &[1, 5, 9], title_length: 0, year }), 1)[0].0;
    assert_eq!([Some(i32::MIN), Some(2001), Some(2040)].map(leader), [0, 2, 5]);
}

#[test]
fn odd_corpora_give_finite_scores() {
    let crowd: Vec<u32> = (0..3000).collect();
    for dataset in [
        Dataset::of(2, 1, &[(&[0, 1], &[0])]),
        Dataset::of(2, 2, &[(&[0], &[0, 1]), (&[0], &[0, 1]), (&[0], &[0, 1])]),
        Dataset::of(3, 3000, &[(&[0, 1], &crowd), (&[1, 2], &crowd), (&[2], &[5])]),
        Dataset::of(3, 3, &[(&[0], &[0]), (&[], &[1])]),
    ] {
        let matcher = trained(&dataset, 0);
        for words in [&[][..], &[0], &[1, 1, 0]] {
            let scores = matcher.score_authors(Text { words, title_length: 0, year: Some(2000) });
            assert_eq!(scores.len(), dataset.author_count);
            assert!(scores.iter().all(|score| score.is_finite()));
        }
    }
}

#[test]
fn author_cosines_equal_those_with_explicit_profiles() {
    let dataset = Dataset::planted(3, 30, 4);
    let matcher = trained(&dataset, 0);
    let index = matcher.index();
    let vector = index.terms().vector(dataset.text(0));
    for (author, cosine) in (0..).zip(index.author_cosines(&index.paper_cosines(&vector))) {
        let profile = index.profile(index.papers_of(author).iter().copied());
        assert!((sparse::dot(&vector, &profile) - cosine).abs() < 1e-5);
    }
}

#[test]
fn a_word_that_one_author_keeps_to_is_more_loyal_than_a_scattered_one() {
    let mut dataset = Dataset::empty(3, 10);
    for paper in 0..40 {
        let words: Vec<u32> = [(0, true), (1, paper < 4), (2, paper % 10 == 5)]
            .into_iter()
            .filter_map(|(word, is_used)| is_used.then_some(word))
            .collect();
        dataset.push(Text { words: &words, ..Text::default() }, [paper / 4]);
    }
    let matcher = trained(&dataset, 0);
    assert!(matcher.index().loyalties[1] > 2.0 * matcher.index().loyalties[2]);
}

#[test]
fn indexing_in_steps_gives_the_scorer_that_training_does() {
    let dataset = Arc::new(Dataset::planted(4, 40, 1));
    let model = stored(&dataset, 2);
    while model.prepare(&dataset).is_some() {}
    let text = dataset.text(3);
    assert_eq!(model.matcher(&dataset).score_authors(text), trained(&dataset, 2).score_authors(text));
}

#[test]
fn the_stored_model_does_not_grow_with_papers_or_authors() {
    let size = |papers| {
        let planted = Dataset::planted(4, papers, 1);
        let mut dataset = Dataset::empty(planted.word_count, papers as usize / 5);
        (0..papers).for_each(|paper| dataset.push(planted.text(paper as usize), [paper % (papers / 5)]));
        stored::to_bytes(&stored(&Arc::new(dataset), 0)).unwrap().len()
    };
    // Both have the most LSA components. Small numbers pack a little shorter, so the sizes are not quite equal.
    assert!(size(1200) * 10 < size(600) * 11);
}
