//! The scorers on real corpora.

use super::authorship::{Criterion, shortlist, who_wrote};
use super::*;
use crate::reference_data::{novels, records};
use crate::{AuthorScore, Caveat, Model, People, Project, Scorer, Settings, Verdict};

fn trained(records: Vec<Record>) -> Project {
    let mut project = Project::default();
    project.set_settings(Settings { people: People::AsWritten, ..Settings::default() }).unwrap();
    project.add_records(records);
    project.train(&[Model::Match], |_| {}).unwrap();
    project
}

fn firsts<'a>(project: &'a Project, records: &'a [Record], scorer: Scorer) -> Vec<AuthorScore<'a>> {
    project.attribute(records, scorer, 1).unwrap().map(|ranking| ranking[0]).collect()
}

fn share(firsts: &[AuthorScore<'_>], is_counted: impl Fn(&AuthorScore<'_>) -> bool) -> f64 {
    firsts.iter().filter(|first| is_counted(first)).count() as f64 / firsts.len() as f64
}

fn is_right(project: &Project, record: &Record, first: &AuthorScore<'_>) -> bool {
    let corpus = project.workspace.corpus();
    let mut authors = record.authors.iter().filter_map(|name| corpus.find_author(name));
    authors.any(|author| corpus.author_name(author) == first.author)
}

fn excerpt(record: &Record, start: usize, words: usize) -> Record {
    let words: Vec<_> = record.text.split_whitespace().skip(start).take(words).collect();
    Record { text: words.join(" "), authors: record.authors.clone(), ..Record::default() }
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
    let essays: Vec<_> = records("federalist").unwrap().iter().map(|essay| excerpt(essay, 0, 200)).collect();

    let metrics = project.evaluate(&valid, Scorer::Match).unwrap();
    assert!(metrics.median_rank <= 9.0 && metrics.ap_at_10 > 0.425 && metrics.auc > 0.962, "{metrics:?}");
    let new = firsts(&project, &valid, Scorer::Match);
    assert!(share(&new, |first| first.caveat.is_some()) < 0.05);
    assert!(share(&firsts(&project, &essays, Scorer::Match), |first| first.verdict == Verdict::None) > 0.95);
    let known: Vec<_> = project.workspace.corpus().records().take(50).cloned().collect();
    assert!(
        share(&firsts(&project, &known, Scorer::Match), |first| first.caveat == Some(Caveat::InCorpus)) > 0.9
    );

    // These 478 papers are too few for ten bins.
    let mut surpluses = [0.0; 3];
    for (record, first) in valid.iter().zip(&new) {
        let chance = first.chance.unwrap_or(0.0);
        surpluses[(chance * 2.999) as usize] += chance - f32::from(is_right(&project, record, first));
    }
    assert!(
        surpluses.iter().map(|surplus| surplus.abs()).sum::<f32>() < 0.05 * valid.len() as f32,
        "{surpluses:?}"
    );
}

#[test]
fn style_names_novelists_and_not_strangers() {
    let Some(shelves) = novels() else { return };
    let (mut training, mut passages) = (Vec::new(), Vec::new());
    for (number, shelf) in shelves.iter().enumerate() {
        passages.extend((0..5).map(|place| excerpt(&shelf[0], place * 5600, 2000)));
        training.extend(shelf[1..].iter().filter(|_| number % 3 != 0).cloned());
    }
    let project = trained(training);
    let answers = passages.iter().zip(firsts(&project, &passages, Scorer::Style));
    let outcomes: Vec<_> = answers
        .map(|(passage, first)| (is_right(&project, passage, &first), first.verdict == Verdict::Named))
        .collect();
    let count = |outcome| outcomes.iter().filter(|&&other| other == outcome).count() as f32;
    let (named, missed, misnamed) = (count((true, true)), count((true, false)), count((false, true)));
    let answerable = passages.len() as f32 * 2.0 / 3.0;
    assert!(named + missed >= 0.9 * answerable && named >= 0.7 * answerable, "{named} {missed}");
    assert!(named >= 0.93 * (named + misnamed), "{named} {misnamed}");
}

#[test]
fn style_gives_the_disputed_federalist_papers_to_madison_and_novels_to_nobody() {
    let Some(essays) = records("federalist") else { return };
    let disputed: Vec<_> = essays.iter().filter(|essay| essay.authors.is_empty()).cloned().collect();
    let (tenth, project) = (essays[9].clone(), trained(essays));
    let leaders = firsts(&project, &disputed, project.best_scorer());
    assert_eq!(leaders.iter().filter(|first| first.author == "Madison").count(), 12);
    let has_upon = |essay: &&Record| {
        let words = who_wrote(&project.workspace, essay, Criterion::Style).unwrap().telling_words;
        words.iter().any(|telling| telling.word == "upon")
    };
    assert!(disputed.iter().filter(has_upon).count() >= 11);

    let novels: Vec<_> = novels().unwrap().iter().flatten().map(|book| excerpt(book, 5000, 2000)).collect();
    for criterion in [Criterion::Style, Criterion::Subject] {
        assert!(
            share(&firsts(&project, &novels, criterion.into()), |first| first.verdict == Verdict::None)
                > 0.95
        );
        assert_eq!(shortlist(&project.workspace, &tenth, criterion).unwrap().caveat, Some(Caveat::InCorpus));
    }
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
