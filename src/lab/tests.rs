use rand::RngExt;

use super::evaluation::Outcome;
use super::plan::{Dropped, SplitMethod, SplitPart};
use super::split::split;
use super::*;
use crate::Scorer::*;
use crate::Scorer::{self, Forest, Prolific, Shares, TfIdf, Tree};
use crate::corpus::Record;
use crate::job::{Job, Lot, Task};
use crate::math::seeded;
use crate::workspace::Workspace;
use crate::{Project, reference_data};

const SUBJECTS: [[&str; 6]; 4] = [
    ["bees", "hive", "nectar", "pollen", "queen", "honey"],
    ["glacier", "moraine", "crevasse", "firn", "fjord", "tundra"],
    ["violin", "sonata", "tempo", "chord", "fugue", "octave"],
    ["galaxy", "nebula", "quasar", "pulsar", "orbit", "comet"],
];

/// Twelve authors take turns, three on each subject, over ten years.
fn papers(numbers: std::ops::Range<u32>) -> Vec<Record> {
    let paper = |number: u32| {
        let (mut rng, subject) = (seeded(number, 0), SUBJECTS[number as usize % 4]);
        let words: Vec<_> = (0..20).map(|_| subject[rng.random_range(0..6)]).collect();
        let author = format!("{} {}", ["Ada", "Bo", "Cy"][number as usize % 3], subject[0]);
        let year = Some(2000 + (number / 12 % 10) as i32);
        Record { year, ..Record::new(&number.to_string(), &words.join(" "), [author]) }
    };
    numbers.map(paper).collect()
}

fn project(records: Vec<Record>) -> Project {
    let mut project = Project::default();
    project.add_records(records);
    project
}

fn plan(method: SplitMethod) -> SplitPlan {
    SplitPlan {
        method,
        min_papers: 3,
        valid_from: None,
        test_from: None,
        measure_on: SplitPart::Test,
        most_measured: 3000,
    }
}

fn evaluation(
    project: &Project,
    method: SplitMethod,
    scorers: &[Scorer],
    with_years: bool,
) -> Vec<(Scorer, Outcome)> {
    let choice = ScorerChoice { scorers: scorers.iter().copied().collect(), trees: 5, with_years };
    let rows = in_lots(project, method, &choice, 1).rows;
    rows.into_iter().map(|row| (row.scorer, row.outcome)).collect()
}

/// The last lot ends first.
fn lots(count: usize) -> impl Iterator<Item = Lot> {
    (0..count).rev().map(move |number| Lot { run: 1, number, count })
}

fn in_lots(project: &Project, method: SplitMethod, choice: &ScorerChoice, count: usize) -> Evaluation {
    let (workspace, mut lab) = (&project.workspace, LabResults::default());
    for lot in lots(count) {
        let task = evaluation_task(workspace, plan(method), &HeldOutFiles::default(), choice.clone(), lot);
        lab.keep_evaluation(workspace, task.unwrap().start().unwrap().run(|_| {}).unwrap());
    }
    lab.evaluation.latest().unwrap().clone()
}

#[test]
fn results_do_not_depend_on_the_number_of_workers() {
    let project = project(papers(0..120));
    let [one, three] = [1, 3].map(|count| {
        let mut evaluation = in_lots(&project, SplitMethod::Year, &ScorerChoice::default(), count);
        for row in &mut evaluation.rows {
            if let Outcome::Measured { seconds, .. } = &mut row.outcome {
                *seconds = 0.0;
            }
        }
        let study =
            study(&project, plan(SplitMethod::Year), &HeldOutFiles::default(), &[0.0, 0.1, 1.0, 2.0], count);
        crate::stored::to_bytes(&(evaluation, study)).unwrap()
    });
    assert!(one == three);
}

#[test]
fn every_scorer_that_reads_beats_the_one_that_does_not() {
    let rows = evaluation(&project(papers(0..120)), SplitMethod::Year, &Scorer::ALL, true);
    assert_eq!(rows.len(), 10);
    for (scorer, outcome) in rows {
        let Outcome::Measured { accuracy, .. } = outcome else { panic!("{scorer:?}: {outcome:?}") };
        let auc = accuracy.auc.value;
        assert!(if scorer == Prolific { auc == 0.5 } else { auc > 0.7 }, "{scorer:?}: {auc}");
    }
}

#[test]
fn a_scorer_that_cannot_train_leaves_the_others_their_turn() {
    let mut project = project(papers(0..120));
    let mut settings = project.settings().clone();
    settings.ranking.epochs = Some(0);
    project.workspace = Workspace::of(project.corpus().clone(), settings);
    let rows = evaluation(&project, SplitMethod::Year, &[Scorer::Ranking, Scorer::Tree], true);
    assert!(matches!(rows[..], [(_, Outcome::Failed { .. }), (_, Outcome::Measured { .. })]));
}

#[test]
fn hidden_years_cannot_give_an_author_away() {
    // Everyone writes alike, and each reigns for ten years.
    let reign = |mut record: Record, number: i32| {
        record.authors = vec![["Ada", "Bo", "Cy", "Dee", "Eli"][number as usize / 60].into()];
        Record { year: Some(1900 + number / 6), ..record }
    };
    let project =
        project(papers(0..300).into_iter().zip(0..).map(|(record, at)| reign(record, at)).collect());
    let [seen, hidden] = [true, false].map(|with_years| {
        match &evaluation(&project, SplitMethod::Random, &[Scorer::Match], with_years)[0].1 {
            Outcome::Measured { accuracy, .. } => accuracy.auc.value,
            Outcome::Failed { reason } => panic!("{reason}"),
        }
    });
    assert!(seen > 0.9 && hidden < 0.75, "{seen} {hidden}");
}

#[test]
fn every_paper_is_kept_or_accounted_for() {
    let odd = |id: &str, year, authors: &[&str]| Record {
        year,
        ..Record::new(id, &format!("bees {id}"), authors.iter().copied())
    };
    let mut records = papers(0..120);
    records.extend([
        odd("unsigned", Some(2001), &[]),
        odd("undated", None, &["Ada bees"]),
        odd("rare", Some(2001), &["Dee Rare"]),
        odd("newcomer", Some(2009), &["Eli New"]),
    ]);
    let (split, basis) =
        split(&project(records).workspace, plan(SplitMethod::Year), &HeldOutFiles::default(), false).unwrap();
    let report = split.report;
    assert_eq!((report.plan.valid_from, report.plan.test_from), (Some(2008), Some(2009)));
    assert_eq!((report.training, report.validation, report.test, report.authors), (96, 12, 12, 12));
    let dropped = Dropped {
        unsigned_papers: 1,
        undated_papers: 1,
        shared_papers: 0,
        authors: 2,
        training_papers: 1,
        held_out_papers: 1,
    };
    assert_eq!(report.dropped, dropped);
    assert!(basis.papers.iter().all(|paper| paper.0 < 96));
}

#[test]
fn held_out_papers_add_no_word_to_the_vocabulary() {
    let mut records = papers(0..120);
    records[108..].iter_mut().for_each(|record| record.text += " zeppelin");
    let (_, basis) =
        split(&project(records).workspace, plan(SplitMethod::Year), &HeldOutFiles::default(), false).unwrap();
    assert_eq!((basis.vocabulary.number("zeppelin"), basis.vocabulary.len()), (None, 24));
}

#[test]
fn a_test_file_takes_its_papers_and_their_documents_out_of_training() {
    let (mut corpus, mut test) = (papers(0..120), papers(110..130));
    corpus[0].document = Some("speech".to_owned());
    test[19].document = Some("speech".to_owned());
    let files = HeldOutFiles { valid: Vec::new(), test };
    let report = split(&project(corpus).workspace, plan(SplitMethod::Files), &files, false).unwrap().0.report;
    assert_eq!((report.training, report.test, report.dropped.shared_papers), (109, 20, 11));
}

#[test]
fn a_large_part_is_sampled() {
    let plan = SplitPlan { measure_on: SplitPart::Training, most_measured: 7, ..plan(SplitMethod::Random) };
    let report =
        split(&project(papers(0..120)).workspace, plan, &HeldOutFiles::default(), false).unwrap().0.report;
    assert_eq!((report.training, report.measured), (96, 7));
}

#[test]
fn splits_with_nothing_to_measure_are_refused_with_the_cause() {
    let refusal = |count, method| {
        split(&project(papers(0..count)).workspace, plan(method), &HeldOutFiles::default(), false)
            .err()
            .unwrap()
            .to_string()
    };
    assert!(refusal(12, SplitMethod::Random).contains("two authors with 3 or more"));
    assert!(refusal(12, SplitMethod::Year).contains("two years"));
    assert!(refusal(120, SplitMethod::Files).contains("no test paper"));
}

fn study(project: &Project, plan: SplitPlan, files: &HeldOutFiles, values: &[f32], count: usize) -> Study {
    let (workspace, mut lab) = (&project.workspace, LabResults::default());
    for lot in lots(count) {
        let task = study_task(workspace, plan.clone(), files, values, lot);
        lab.keep_study(workspace, task.unwrap().start().unwrap().run(|_| {}).unwrap());
    }
    lab.study.latest().unwrap().clone()
}

#[test]
fn a_higher_lambda_shortens_common_words() {
    let study =
        study(&project(papers(0..120)), plan(SplitMethod::Random), &HeldOutFiles::default(), &[0.0, 1.0], 1);
    let StudyFindings { runs, suggested, .. } = study.findings();
    assert!(runs[1].common_word_lengths[0] < runs[0].common_word_lengths[0]);
    for author in suggested {
        let subject = SUBJECTS.iter().find(|subject| author.name.ends_with(subject[0])).unwrap();
        let lists = study.top_words(author.id);
        assert!(lists.len() == 2 && subject.contains(&&*lists[0][0]), "{lists:?}");
    }
}

#[test]
fn on_arxiv_word_lists_vary_most_at_a_tenth_and_ranks_are_worst_at_one() {
    let [Some(train), Some(test)] = ["arxiv-2017/train", "arxiv-2017/test"].map(reference_data::records)
    else {
        return;
    };
    let plan = SplitPlan { min_papers: 1, ..plan(SplitMethod::Files) };
    let study = study(&project(train), plan, &HeldOutFiles { valid: Vec::new(), test }, &[0.0, 0.1, 1.0], 1);
    let [none, tenth, one] = &study.findings().runs[..] else { panic!("there is a run for each value") };
    for (top, most) in tenth.variety.iter().enumerate() {
        let others = [none, one].map(|run| run.variety[top].distinct);
        assert!(others.iter().all(|&other| other < most.distinct), "{most:?} against {others:?}");
    }
    let [none, tenth, one] = [none, tenth, one].map(|run| run.accuracy.median_rank.value);
    assert!(one > none.max(tenth), "{none} {tenth} {one}");
}
