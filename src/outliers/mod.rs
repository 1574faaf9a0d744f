//! The outlier experiment: held-out papers whose words are unlikely under their bylines.

pub(crate) mod experiment;
mod part;
pub(crate) mod report;
mod state;
pub(crate) mod tasks;
#[cfg(test)]
mod tests;

use self::experiment::Experiment;
use self::part::Part;
use self::report::Report;
pub(crate) use self::state::{ExperimentResult, Experiments, TRIM_PERCENTS};
use crate::Model;
use crate::corpus::Record;
use crate::error::{Result, check_range};
use crate::job::{Job, Script};
use crate::models::topics::{self, Sampling};
use crate::workspace::Workspace;

/// The test papers of [`Project::outliers`](crate::Project::outliers), and the line that they were held to.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Outliers {
    /// The chosen percentile of the validation papers' perplexities.
    pub threshold: f64,
    /// The highest perplexity first, and papers without one last.
    pub papers: Vec<Outlier>,
}

impl Outliers {
    /// The published experiment's percentile.
    pub const USUAL_PERCENTILE: f64 = 95.0;
}

/// How well a test paper fits its byline.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Outlier {
    /// The record's id.
    pub paper: String,
    pub title: String,
    /// Or else the reason why the paper cannot be scored.
    pub perplexity: Result<f64, String>,
    /// Whether the perplexity is above the threshold.
    pub flagged: bool,
    /// The words that weigh most against the byline.
    pub surprising_words: Vec<String>,
    /// How many words were skipped because the model does not know them.
    pub unknown_words: usize,
}

/// The experiment under a project's own topic model. Held-out papers have no guide, so in place of a guided model
/// one is sampled as in the page's experiment.
pub(crate) fn outliers(
    workspace: &Workspace,
    valid: &[Record],
    test: &[Record],
    percentile: f64,
) -> Result<Outliers> {
    let models = workspace.models(Model::Topics)?;
    let (basis, own) = (&models.basis, models.topics()?.model());
    let model = match &models.topic_settings {
        Some(settings) if own.plan().sampling == Sampling::Guided => {
            topics::train(basis.dataset.clone(), settings, own.plan().seed)?.run(|_| {})?
        }
        _ => own.clone(),
    };
    let [valid, test] = [valid, test].map(|records| Part::of_records(basis, workspace.corpus(), records));
    valid.check("validation")?;
    let parts = [Part::of_records(basis, workspace.corpus(), &[]), valid, test];
    let experiment = Experiment::new(workspace.corpus(), basis, model.plan(), parts);
    let report =
        Script::new(|pace| async move { Report::new(&experiment, &model, &pace).await }).run(|_| {})?;

    let threshold = report.threshold(percentile)?;
    let scored = report.test_papers(f64::MIN).into_iter();
    let scored = scored.map(|line| (line.paper, Ok(line.perplexity), line.explanation));
    let unscorable = report.unscorable[2].iter().cloned().map(|(paper, reason)| (paper, Err(reason), None));
    let papers = scored.chain(unscorable).map(|(paper, perplexity, explanation)| Outlier {
        paper: paper.source_id,
        title: paper.title,
        flagged: perplexity.as_ref().is_ok_and(|&perplexity| perplexity > threshold),
        perplexity,
        surprising_words: explanation.map(|explanation| explanation.words).unwrap_or_default(),
        unknown_words: paper.unknown_words,
    });
    Ok(Outliers { threshold, papers: papers.collect() })
}
