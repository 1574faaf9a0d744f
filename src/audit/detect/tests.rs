use rand::RngExt;
use rand::seq::IndexedRandom;

use super::features::FeatureExtractor;
use super::*;
use crate::audit::planted::plant::{self, Fault};
use crate::audit::planted::trial::{Detector, Trial};
use crate::audit::planted::trimming::Treatment;
use crate::audit::{TrialTask, TrimTrialTask};
use crate::corpus::split::Split;
use crate::corpus::{Record, WordSettings};
use crate::job::Job;
use crate::models::topics::TopicSettings;
use crate::reference_data;

const SURNAMES: [&str; 10] =
    ["Apis", "Firn", "Viola", "Vega", "Quercus", "Basalt", "Lupus", "Nimbus", "Oryza", "Delta"];
const GIVEN_NAMES: [&str; 5] = ["Ada", "Bo", "Cy", "Dee", "Eli"];

/// 200 papers by ten teams in turn. Each team has one surname, and words of its own that start with it.
pub(crate) fn teams() -> Vec<Record> {
    let mut rng = seeded(0, 0);
    let paper = |number: usize| {
        let surname = SURNAMES[number % SURNAMES.len()];
        let mut word = |stem: &str| format!("{stem}{}x", rng.random_range('a'..='z'));
        let words: Vec<_> =
            (0..30).map(|place| word(if place % 3 == 0 { "common" } else { surname })).collect();
        let names = GIVEN_NAMES.sample(&mut rng, 2).map(|given| format!("{given} {surname}"));
        Record {
            year: Some(2000 + number as i32 % 7),
            ..Record::new(&format!("p{number}"), &words.join(" "), names)
        }
    };
    (0..200).map(paper).collect()
}

fn task(corpus: &Corpus, seed: u32) -> AuditTask {
    AuditTask::new(corpus, &Basis::new(corpus, &WordSettings::default()).unwrap(), seed)
}

fn run<T: Task>(task: T) -> <T::Job as Job>::Output {
    task.start().unwrap().run(|_| {}).unwrap()
}

fn evidence(task: AuditTask) -> (Texts, Signatures) {
    Script::new(|pace| async move { Ok(task.papers.evidence(&pace).await) }).run(|_| {}).unwrap()
}

fn auc(trials: &[Trial], fault: Fault, detector: Detector) -> f64 {
    trials.iter().find(|trial| (trial.fault, trial.detector) == (fault, detector)).unwrap().roc.auc
}

#[test]
fn a_wrong_byline_and_an_intruder_lead_the_list() {
    let mut records = teams();
    records[0].authors = vec!["Ada Firn".into(), "Bo Firn".into()];
    records[2].authors.insert(1, "Cy Vega".into());
    let corpus = Corpus::from_iter(records);
    let report = run(task(&corpus, 0));
    let found = |paper| report.bylines[..2].iter().find(|doubt| doubt.paper == PaperId(paper)).unwrap();
    assert!(found(0).whole_byline);
    assert_eq!((corpus.author_name(found(2).suspect), found(2).whole_byline), ("Cy Vega", false));
}

#[test]
fn a_sound_corpus_has_no_findings() {
    let report = run(task(&Corpus::from_iter(teams()), 0));
    assert_eq!((report.coverage.papers_judged, report.bylines.len(), report.namesakes.len()), (200, 0, 0));
}

#[test]
fn closer_text_and_shared_co_authors_never_raise_a_doubt() {
    for seed in 0..3 {
        // After the first seed the data would teach the opposite: a first author never repeats a subject.
        let (mut records, mut rng) = (teams(), seeded(seed, 0));
        for (paper, record) in records.iter_mut().enumerate().filter(|_| seed > 0) {
            record.authors =
                [paper / 10, 20 + rng.random_range(0..30)].map(|name| format!("A{name}").into()).into();
        }
        let (texts, signatures) = evidence(task(&Corpus::from_iter(records), seed));
        let script = Script::<()>::new(|pace| async move {
            let detector = bylines::BylineDetector::learn(&texts, &signatures, &mut rng, &pace).await;
            let mut extractor = FeatureExtractor::new(&texts, &signatures);
            for _ in 0..300 {
                let [paper, donor] = [(); 2].map(|()| rng.random_range(0..200));
                let byline = extractor.extract(paper, signatures.team(donor), None);
                let Ok(before) = detector.judge(&byline, 2) else { continue };
                let (place, closer_by) =
                    (rng.random_range(0..byline.authors.len()), rng.random_range(0.0..0.5));
                for (closer_by, is_tied) in [(closer_by, false), (0.0, true)] {
                    let after = detector.judge(&byline.reassured(place, closer_by, is_tied), 2).unwrap();
                    assert!(
                        after.byline_odds <= before.byline_odds
                            && after.coauthor_odds <= before.coauthor_odds
                    );
                }
            }
            Ok(())
        });
        script.run(|_| {}).unwrap();
    }
}

#[test]
fn a_year_of_neurips_has_few_findings_and_no_strong_doubt_of_someone_with_a_close_paper() {
    let Some(mut records) = reference_data::records("neurips-abstracts") else { return };
    records.retain(|record| record.year == Some(2021));
    let corpus = Corpus::from_iter(records);
    assert!(run(task(&corpus, 0)).bylines.len() <= 10);
    let (texts, signatures) = evidence(task(&corpus, 0));
    let basis = task(&corpus, 0).papers.basis;
    let scores = task(&corpus, 0).byline_scores().run(|_| {}).unwrap();
    let scores = scores
        .into_iter()
        .filter_map(|(paper, judged)| Some(((paper, judged.ok()?.1), judged.ok()?.0 as f32)));
    for ((paper, suspect), _) in best(scores, 50) {
        let (paper, suspect) = (basis.paper_row(paper).unwrap(), basis.author_row(suspect).unwrap());
        assert!(
            FeatureExtractor::new(&texts, &signatures).extract(paper, &[suspect], None).authors[0]
                .best_cosine
                < 0.2
        );
    }
}

#[test]
fn neither_a_paper_nor_another_passage_of_its_document_vouches_for_it() {
    let passage = |id, text| Record { document: Some("book".into()), ..Record::new(id, text, ["Ada"]) };
    let records = [
        passage("1", "bees dance"),
        passage("2", "bees dance on"),
        Record::new("3", "glaciers calve", ["Ada"]),
    ];
    let (texts, signatures) = evidence(task(&Corpus::from_iter(records), 0));
    let byline = FeatureExtractor::new(&texts, &signatures).extract(0, &[0], None);
    assert_eq!((byline.authors[0].papers, byline.authors[0].best_cosine), (1, 0.0));
}

#[test]
fn names_with_one_paper_are_never_suspects() {
    let mut records = teams();
    records.iter_mut().for_each(|record| record.authors.insert(0, format!("Guest {}", record.id).into()));
    let corpus = Corpus::from_iter(records);
    for judged in task(&corpus, 0).byline_scores().run(|_| {}).unwrap().into_values() {
        let (score, suspect) = judged.unwrap();
        assert!(score < LEAST_BYLINE_SCORE && corpus.papers_of(suspect).len() > 1);
    }
}

#[test]
fn tiny_and_odd_corpora_give_finite_scores() {
    let mut rng = seeded(1, 0);
    let all = teams();
    for size in 1..25 {
        let mut records = all[..size].to_vec();
        for record in &mut records {
            let length = *[1, 1, 2, 3, 40].choose(&mut rng).unwrap();
            let first = rng.random_range(0..size.div_ceil(4));
            record.authors =
                (first..first + length).map(|number| format!("Author {number}").into()).collect();
            record.year = *[None, Some(i32::MIN), Some(2000)].choose(&mut rng).unwrap();
        }
        let corpus = Corpus::from_iter(records);
        let bylines = task(&corpus, 0).byline_scores().run(|_| {}).unwrap();
        let names = task(&corpus, 0).name_scores().run(|_| {}).unwrap();
        assert_eq!(bylines.len(), size);
        let mut scores =
            bylines.values().flatten().map(|judged| judged.0).chain(names.values().map(|name| name.0));
        assert!(scores.all(|score| (0.0..=1.0).contains(&score)));
    }
}

#[test]
fn planting_changes_what_it_says_and_nothing_else() {
    let (_, real) = evidence(task(&Corpus::from_iter(teams()), 0));
    let planted = plant::wrong_bylines(&real, 0.05, &mut seeded(0, 0));
    assert_eq!(planted.cases.iter().filter(|case| case.1).count(), 10);

    let planted = plant::namesakes(&real, &mut seeded(0, 0));
    for &(author, is_merged) in &planted.cases {
        let [before, after] =
            [&real, &planted.signatures].map(|signatures| signatures.papers[author as usize].len());
        assert_eq!(after > before, is_merged);
    }
}

#[test]
fn a_seed_fixes_the_trial_and_planted_faults_are_found() {
    let corpus = Corpus::from_iter(teams());
    let trial = |seed| run(TrialTask::new(task(&corpus, seed), Some(TopicSettings::default())));
    let trials = trial(1);
    assert_eq!(trials, trial(1));
    assert_ne!(trials, trial(2));
    assert!(auc(&trials, Fault::WrongByline, Detector::Audit) > 0.85);
    assert!(auc(&trials, Fault::WrongByline, Detector::Perplexity) > 0.8);
    assert!(
        auc(&trials, Fault::WrongByline, Detector::CoauthorTest)
            < auc(&trials, Fault::WrongByline, Detector::BylineTest)
    );
    assert!(auc(&trials, Fault::Namesakes, Detector::Audit) > 0.8);
}

#[test]
fn trimming_plain_faults_wins_back_perplexity() {
    let corpus = Corpus::from_iter(teams());
    let Split { train, test, .. } = Split::covering_authors(&corpus, 0);
    let basis = Basis::of_part(&corpus, train, |_| true, &WordSettings::default()).unwrap();
    let settings = TopicSettings { topics: Some(12), sweeps: Some(60), ..TopicSettings::default() };
    let test = basis.held_out_papers(&corpus, &test);
    let results = run(TrimTrialTask::new(AuditTask::new(&corpus, &basis, 0), test, settings, 20).unwrap());
    let of = |treatment| results.iter().find(|result| result.treatment == treatment).unwrap();
    assert!(of(Treatment::ByAudit).faults_left * 2 < of(Treatment::Untrimmed).faults_left);
    assert!(of(Treatment::Clean).test_perplexity < of(Treatment::Untrimmed).test_perplexity);
    assert!(of(Treatment::ByOracle).test_perplexity < of(Treatment::Untrimmed).test_perplexity);
}

#[test]
fn faults_planted_in_arxiv_are_found() {
    let Some(records) = reference_data::records("arxiv-2017/train") else { return };
    let trials = run(TrialTask::new(task(&Corpus::from_iter(records), 100), None));
    assert!(auc(&trials, Fault::WrongByline, Detector::Audit) > 0.945);
    assert!(auc(&trials, Fault::WrongCoauthor, Detector::Audit) > 0.8);
    assert!(auc(&trials, Fault::Namesakes, Detector::Audit) > 0.92);
}

#[test]
fn david_and_daniel_wolpert_are_told_apart() {
    let parts = ["train", "valid", "test"].map(|part| reference_data::records(&format!("nips-1999/{part}")));
    let [Some(train), Some(valid), Some(test)] = parts else { return };
    let corpus = Corpus::from_iter([train, valid, test].concat());
    let scores = task(&corpus, 0).name_scores().run(|_| {}).unwrap();
    let (score, apart) = &scores[&corpus.find_author(&"Wolpert_D".into()).unwrap()];
    let mut daniels: Vec<_> = apart.iter().map(|&paper| &corpus.record(paper).id).collect();
    daniels.sort_unstable();
    assert_eq!(daniels, ["nips07/0043", "nips07/1125", "nips11/0031"]);
    assert!(scores.values().filter(|other| other.0 >= *score).count() * 100 <= scores.len() * 5);
}
