//! The scorers on real corpora.

use super::authorship::{Caveat, Criterion, shortlist};
use super::*;
use crate::reference_data::records;
use crate::{Model, Project, Scorer};

fn trained(records: Vec<Record>) -> Project {
    let mut project = Project::default();
    project.add_records(records);
    project.train(&[Model::Match], |_| {}).unwrap();
    project
}

fn share_with(caveat: Caveat, project: &Project, records: &[Record]) -> f64 {
    let has_it = |record: &&Record| {
        shortlist(&project.workspace, record, Criterion::Subject).unwrap().caveat == Some(caveat)
    };
    records.iter().filter(has_it).count() as f64 / records.len() as f64
}

#[test]
fn the_match_model_beats_tf_idf_on_nips() {
    let Some(project) = records("nips-1999/train").map(trained) else { return };
    let valid = records("nips-1999/valid").unwrap();
    let [matching, tfidf] =
        [Scorer::Match, Scorer::TfIdf].map(|scorer| project.evaluate(&valid, scorer).unwrap());
    assert!(matching.ap_at_10 > 0.56 && matching.auc > 0.975, "{matching:?}");
    assert!((0.42..0.48).contains(&tfidf.ap_at_10), "{tfidf:?}");
}

#[test]
fn on_arxiv_it_meets_its_targets_and_tells_strange_and_known_texts_from_new_ones() {
    let Some(project) = records("arxiv-2017/train").map(trained) else { return };
    let valid: Vec<_> = records("arxiv-2017/valid").unwrap().into_iter().step_by(6).collect();
    let opening = |mut essay: Record| {
        essay.text = essay.text.split_whitespace().take(200).collect::<Vec<_>>().join(" ");
        essay
    };
    let essays: Vec<_> = records("federalist").unwrap().into_iter().map(opening).collect();

    let metrics = project.evaluate(&valid, Scorer::Match).unwrap();
    assert!(metrics.median_rank <= 9.0 && metrics.ap_at_10 > 0.425 && metrics.auc > 0.962, "{metrics:?}");
    assert!(share_with(Caveat::NothingFits, &project, &valid[..100]) < 0.05);
    assert!(share_with(Caveat::NothingFits, &project, &essays) > 0.6);
    assert!(share_with(Caveat::InCorpus, &project, &project.records()[..50]) > 0.9);
    assert!(share_with(Caveat::InCorpus, &project, &valid[..100]) < 0.05);
}

#[test]
fn style_gives_the_disputed_federalist_papers_to_madison() {
    let Some(essays) = records("federalist") else { return };
    let disputed: Vec<_> = essays.iter().filter(|essay| essay.authors.is_empty()).cloned().collect();
    let project = trained(essays);
    let leaders = project.attribute(&disputed, project.best_scorer(), 1).unwrap();
    assert_eq!(leaders.filter(|leader| leader[0].author == "Madison").count(), 12);
}

/// Without this, a scorer that is merely biased against Hamilton would pass the test above.
#[test]
fn style_gives_held_out_federalist_papers_to_their_own_authors() {
    let Some(mut essays) = records("federalist") else { return };
    essays.retain(|essay| essay.authors.len() == 1);
    let hits = |fold: usize| {
        let part = |is_held_out| {
            let numbered =
                essays.iter().enumerate().filter(|(number, _)| (number % 5 == fold) == is_held_out);
            numbered.map(|(_, essay)| essay.clone()).collect::<Vec<_>>()
        };
        let metrics = trained(part(false)).evaluate(&part(true), Scorer::Style).unwrap();
        (metrics.ap_at_1 * metrics.papers as f64).round() as usize
    };
    assert!((0..5).map(hits).sum::<usize>() >= 63);
}
