//! The experiment's long work. Chains, and amounts of trimming, each get a worker of their own.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::experiment::{Experiment, Person};
use super::report::Report;
use crate::corpus::{AuthorScorer, Record};
use crate::error::Result;
use crate::job::{Pace, Script, Task};
use crate::math::best_rows;
use crate::models::topics::trimming::{TrimPoint, retrain};
use crate::models::topics::watched::{Trace, WatchedRun};
use crate::models::topics::{Chain, ChainTask, TopicModel};
use crate::workspace::Settings;

/// Finding who would fit better takes a pass over all authors, so only the worst of the papers that can be
/// flagged get one.
const LOWEST_PERCENTILE: f64 = 80.0;
const MOST_SEARCHES: usize = 600;
const BETTER_FITS: usize = 3;

/// Sets the experiment up from three files.
#[derive(Serialize, Deserialize)]
pub(crate) struct SetupTask {
    pub(crate) settings: Settings,
    pub(crate) parts: [Vec<Record>; 3],
}

impl Task for SetupTask {
    type Job = Script<Experiment>;

    fn start(self) -> Result<Self::Job> {
        Ok(Script::new(|_| async move { Experiment::of_records(self.settings, self.parts) }))
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct WatchTask {
    pub(crate) experiment: Arc<Experiment>,
    pub(crate) chain: u32,
}

impl Task for WatchTask {
    type Job = WatchedRun;

    fn start(self) -> Result<WatchedRun> {
        let Experiment { plan, parts, .. } = &*self.experiment;
        let run = ChainTask::new(Arc::clone(&parts[0].dataset), *plan, self.chain).start()?;
        Ok(WatchedRun::new(run, parts.each_ref().map(|part| &*part.dataset)))
    }
}

/// Scores every paper under the chains, also when they were stopped early.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct ReportTask {
    pub(crate) experiment: Arc<Experiment>,
    pub(crate) chains: Vec<(Chain, Trace)>,
    /// How long the sampling took.
    pub(crate) seconds: f32,
}

impl Task for ReportTask {
    type Job = Script<Report>;

    fn start(self) -> Result<Self::Job> {
        let (chains, traces): (Vec<_>, Vec<_>) = self.chains.into_iter().unzip();
        let model = TopicModel::new(self.experiment.plan, chains.into_iter().map(Arc::new).collect())?;
        Ok(Script::new(|pace| async move {
            let mut report = Report::new(&self.experiment, &model, &pace.part(0.0..0.3)).await?;
            report.seconds = self.seconds;
            report.curve = Trace::pooled(&traces.iter().collect::<Vec<_>>());
            try_authors_alone(&self.experiment, &model, &mut report, &pace.part(0.3..0.6)).await;
            find_better_fits(&self.experiment, &model, &mut report, &pace.part(0.6..1.0)).await?;
            Ok(report)
        }))
    }
}

async fn try_authors_alone(experiment: &Experiment, model: &TopicModel, report: &mut Report, pace: &Pace) {
    for (place, (part, scored)) in experiment.parts.iter().zip(&mut report.parts).enumerate() {
        for (row, paper) in scored.iter_mut().enumerate().filter(|(_, paper)| paper.alone.len() > 1) {
            for (author, alone) in &mut paper.alone {
                *alone =
                    model.perplexity(&part.dataset.words[row], &[*author]).expect("the paper is scorable");
                pace.nth_of(place, 3).pause("Measuring perplexity", row, part.papers.len()).await;
            }
        }
    }
}

async fn find_better_fits(
    experiment: &Experiment,
    model: &TopicModel,
    report: &mut Report,
    pace: &Pace,
) -> Result<()> {
    let lowest = report.threshold(LOWEST_PERCENTILE)?;
    let mut worst: Vec<_> = report.parts[2].iter_mut().enumerate().collect();
    worst.retain(|(_, paper)| paper.perplexity > lowest);
    worst.sort_by(|a, b| b.1.perplexity.total_cmp(&a.1.perplexity));
    let searches = worst.len().min(MOST_SEARCHES);
    for (place, (row, paper)) in worst.into_iter().take(searches).enumerate() {
        if let Some(explanation) = &mut paper.explanation {
            explanation.better_fits = Some(better_fits(experiment, model, row, paper.perplexity));
        }
        pace.pause("Looking for authors who would fit better", place, searches).await;
    }
    Ok(())
}

/// Those outside a test paper's byline who, alone, would give it a lower perplexity than the byline does.
fn better_fits(
    experiment: &Experiment,
    model: &TopicModel,
    paper: usize,
    to_beat: f64,
) -> Vec<(Person, f64)> {
    let dataset = &experiment.parts[2].dataset;
    let byline = &dataset.bylines[paper];
    best_rows(&model.score_authors(dataset.text(paper)), BETTER_FITS + byline.len())
        .into_iter()
        .filter(|(author, _)| !byline.contains(author))
        .map(|(author, score)| (experiment.people[author as usize].clone(), libm::exp(-f64::from(score))))
        .take_while(|&(_, perplexity)| perplexity < to_beat)
        .take(BETTER_FITS)
        .collect()
}

#[derive(Serialize, Deserialize)]
pub(crate) struct TrimTask {
    pub(crate) experiment: Arc<Experiment>,
    /// Of the training papers, from the report.
    pub(crate) perplexities: Vec<f64>,
    pub(crate) percent: u32,
}

impl Task for TrimTask {
    type Job = Script<TrimPoint>;

    fn start(self) -> Result<Self::Job> {
        Ok(Script::new(|pace| async move {
            let Experiment { plan, parts: [train, _, test], .. } = &*self.experiment;
            retrain(&train.dataset, &self.perplexities, &test.dataset, *plan, self.percent, &pace).await
        }))
    }
}
