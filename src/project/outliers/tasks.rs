//! The experiment's long work. Chains, and amounts of trimming, each get a worker of their own.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::experiment::{Experiment, Person};
use super::report::{Explanation, Report, Scored};
use super::{SURPRISING_WORDS, threshold};
use crate::corpus::{AuthorScorer, Record};
use crate::error::Result;
use crate::job::{Pace, Script, Task};
use crate::math::best_rows;
use crate::project::Settings;
use crate::topics::trimming::{TrimPoint, retrain};
use crate::topics::watched::{Trace, WatchedRun};
use crate::topics::{Chain, ChainTask, TopicModel};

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
    pub(crate) experiment: Experiment,
    pub(crate) chain: u32,
}

impl Task for WatchTask {
    type Job = WatchedRun;

    fn start(self) -> Result<WatchedRun> {
        let Experiment { plan, parts, .. } = &self.experiment;
        let run = ChainTask::new(Arc::clone(&parts[0].dataset), *plan, self.chain).start()?;
        Ok(WatchedRun::new(run, parts.each_ref().map(|part| &*part.dataset)))
    }
}

/// Scores every paper under the chains, also when they were stopped early.
#[derive(Serialize, Deserialize)]
pub(crate) struct ReportTask {
    pub(crate) experiment: Experiment,
    pub(crate) chains: Vec<(Chain, Trace)>,
}

impl Task for ReportTask {
    type Job = Script<Report>;

    fn start(self) -> Result<Self::Job> {
        let (chains, traces): (Vec<_>, Vec<_>) = self.chains.into_iter().unzip();
        let model = TopicModel::new(self.experiment.plan, chains.into_iter().map(Arc::new).collect())?;
        Ok(Script::new(|pace| async move {
            let experiment = self.experiment;
            let mut parts = score(&experiment, &model, &pace.part(0.0..0.6)).await;
            explain(&experiment, &model, &mut parts, &pace.part(0.6..1.0)).await?;
            Ok(Report {
                plan: experiment.plan,
                sweeps: model.sweeps(),
                curve: Trace::pooled(&traces.iter().collect::<Vec<_>>()),
                people: experiment.people,
                unscorable: experiment.parts.map(|part| part.unscorable),
                parts,
            })
        }))
    }
}

async fn score(experiment: &Experiment, model: &TopicModel, pace: &Pace) -> [Vec<Scored>; 3] {
    let mut parts: [Vec<Scored>; 3] = Default::default();
    let (mut done, total) = (0, experiment.parts.iter().map(|part| part.papers.len()).sum());
    for (part, scored) in experiment.parts.iter().zip(&mut parts) {
        for (row, paper) in part.papers.iter().enumerate() {
            let (words, byline) = (&part.dataset.words[row], &part.dataset.bylines[row]);
            let under = |byline: &[u32]| model.perplexity(words, byline).expect("the paper is scorable");
            let (perplexity, mut alone) = (under(byline), Vec::new());
            for &author in byline {
                alone.push((author, if byline.len() == 1 { perplexity } else { under(&[author]) }));
                pace.pause("Measuring perplexity", done, total).await;
            }
            scored.push(Scored { paper: paper.clone(), perplexity, alone, explanation: None });
            done += 1;
        }
    }
    parts
}

async fn explain(
    experiment: &Experiment,
    model: &TopicModel,
    [_, valid, test]: &mut [Vec<Scored>; 3],
    pace: &Pace,
) -> Result<()> {
    let lowest = threshold(&Scored::perplexities(valid), LOWEST_PERCENTILE)?;
    let mut worst_first: Vec<_> = test.iter_mut().enumerate().collect();
    worst_first.sort_by(|a, b| b.1.perplexity.total_cmp(&a.1.perplexity));
    let searches = worst_first.partition_point(|(_, paper)| paper.perplexity > lowest).min(MOST_SEARCHES);
    let dataset = &experiment.parts[2].dataset;
    for (place, (row, paper)) in worst_first.into_iter().enumerate() {
        let words = model.surprising_words(&dataset.words[row], &dataset.bylines[row], SURPRISING_WORDS);
        paper.explanation = Some(Explanation {
            words: words.iter().map(|&(word, _)| experiment.vocabulary.word(word).to_owned()).collect(),
            better_fits: (place < searches).then(|| better_fits(experiment, model, row, paper.perplexity)),
        });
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
    pub(crate) experiment: Experiment,
    /// Of the training papers, from the report.
    pub(crate) perplexities: Vec<f64>,
    pub(crate) percent: u32,
}

impl Task for TrimTask {
    type Job = Script<TrimPoint>;

    fn start(self) -> Result<Self::Job> {
        Ok(Script::new(|pace| async move {
            let Experiment { plan, parts: [train, _, test], .. } = &self.experiment;
            retrain(&train.dataset, &self.perplexities, &test.dataset, *plan, self.percent, &pace).await
        }))
    }
}
