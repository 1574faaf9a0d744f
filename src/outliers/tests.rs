use super::experiment::{Experiment, experiment_with};
use super::report::Report;
use super::tasks::{ReportTask, TrimTask, WatchTask};
use crate::corpus::Record;
use crate::job::{Job, Task};
use crate::topics::tests::{planted_records, project, trained};
use crate::workspace::Model;
use crate::{Project, Settings, reference_data};

/// Honest papers, one on the first group's subject signed by the second's author, and four without a perplexity.
fn test_records() -> Vec<Record> {
    let mut records = planted_records(30, 3);
    records.extend([
        Record::new(
            "wrong",
            "word1 word2 word3 word4 word5 word6 word7 word8 zebra",
            ["Author D", "Author D"],
        ),
        Record::new("empty", "", ["Author A"]),
        Record::new("foreign", "zebra quagga", ["Author A"]),
        Record::new("unsigned", "word1", [""; 0]),
        Record::new("stranger", "word1", ["Author A", "Zed Quill"]),
    ]);
    records
}

fn experiment() -> Experiment {
    let project = project(45);
    experiment_with(&project.workspace, &planted_records(40, 2), &test_records(), &project.settings().topics)
        .unwrap()
}

fn report(experiment: impl Fn() -> Experiment) -> Report {
    let run =
        |chain| WatchTask { experiment: experiment().into(), chain }.start().unwrap().run(|_| {}).unwrap();
    let chains = (0..experiment().plan.chains).map(run).collect();
    ReportTask { experiment: experiment().into(), chains, seconds: 0.0 }.start().unwrap().run(|_| {}).unwrap()
}

#[test]
fn a_wrong_byline_leads_and_unscorable_papers_say_why() {
    let papers = trained(45).outliers(&planted_records(40, 2), &test_records(), 95.0).unwrap().papers;
    assert_eq!((papers[0].paper.as_str(), papers[0].flagged, papers[0].unknown_words), ("wrong", true, 1));
    assert!(papers.iter().filter(|paper| paper.flagged).count() < 8);
    let reasons: Vec<_> = papers.iter().filter_map(|paper| paper.perplexity.clone().err()).collect();
    let expected = ["no text", "none of its words", "no authors", "Zed Quill has no training paper"];
    assert!(reasons.len() == 4 && reasons.iter().zip(expected).all(|(reason, part)| reason.contains(part)));
}

#[test]
fn validation_papers_that_cannot_be_scored_are_refused() {
    let refusal = trained(1).outliers(&test_records()[31..], &[], 95.0).unwrap_err();
    assert_eq!(refusal.to_string(), "No validation paper can be scored. “empty”: it has no text to score.");
}

#[test]
fn the_page_and_the_command_line_agree() {
    let outliers = trained(45).outliers(&planted_records(40, 2), &test_records(), 95.0).unwrap();
    let report = report(experiment);
    assert_eq!(report.threshold(95.0), Ok(outliers.threshold));
    let worst = &report.test_papers(outliers.threshold)[0];
    assert_eq!(Ok(worst.perplexity), outliers.papers[0].perplexity);
    let explanation = worst.explanation.as_ref().unwrap();
    assert_eq!(explanation.words, outliers.papers[0].surprising_words);
    let (better, _) = &explanation.better_fits.as_ref().unwrap()[0];
    assert!(["Author A", "Author B", "Author C"].contains(&better.name.as_str()));
    assert_eq!(report.papers_of(report.find_people("author d", 1)[0].row)[0].paper.source_id, "wrong");
}

#[test]
fn curves_end_at_the_means_and_histograms_sum_to_one() {
    let project = project(45);
    let overview =
        report(|| super::experiment::experiment(&project.workspace, &project.settings().topics).unwrap())
            .overview();
    let last = overview.curve.last().unwrap();
    assert!(last.sweeps == 45 && last.means[0] < overview.curve[0].means[0]);
    assert_eq!(overview.parts.iter().map(|part| part.papers).sum::<usize>(), 91);
    for (part, mean) in overview.parts.iter().zip(last.means) {
        assert!((part.mean - mean).abs() < 1e-9);
        assert!((part.histogram.iter().map(|(_, share)| share).sum::<f64>() - 1.0).abs() < 1e-9);
    }
}

#[test]
fn trimming_nothing_repeats_the_experiment() {
    let report = report(experiment);
    let task = TrimTask {
        experiment: experiment().into(),
        perplexities: report.training_perplexities(),
        percent: 0,
    };
    assert_eq!(task.start().unwrap().run(|_| {}).unwrap().test, report.overview().parts[2].mean);
}

#[test]
fn a_corpus_of_single_papers_cannot_be_split() {
    let mut project = Project::default();
    project.add_records(vec![Record::new("1", "bees dance", ["Ada"]), Record::new("2", "ice flows", ["Bo"])]);
    assert!(
        super::experiment::experiment(&project.workspace, &project.settings().topics)
            .is_err_and(|error| error.to_string().contains("Too few"))
    );
}

#[test]
fn the_wolpert_papers_stand_out_in_nips() {
    let part = |name| reference_data::records(&format!("nips-1999/{name}"));
    let (Some(train), Some(valid), Some(test)) = (part("train"), part("valid"), part("test")) else { return };
    let mut project = Project::default();
    project.adjust(|Settings { topics, .. }| {
        (topics.topics, topics.chains, topics.sweeps) = (Some(100), Some(1), Some(60));
    });
    project.add_records(train);
    project.train(&[Model::Topics], |_| {}).unwrap();
    let papers = project.outliers(&valid, &test, 95.0).unwrap().papers;
    let wolpert =
        papers.iter().filter(|paper| ["nips06/0200", "nips05/0539"].contains(&paper.paper.as_str()));
    assert_eq!(wolpert.filter(|paper| paper.flagged).count(), 2);
}
