use std::path::PathBuf;

use byline::{Outliers, Sampling, TopicSettings};
use clap::{Args, Subcommand};

use crate::console::{Outcome, open_project, table};
use crate::import::read_as_listed;

#[derive(Subcommand)]
pub enum Command {
    /// Flag test papers that fit their bylines badly
    Outliers {
        /// A project with a topic model
        project: PathBuf,
        /// The held-out papers that set the threshold
        #[arg(long, value_name = "FILE")]
        valid: PathBuf,
        /// The held-out papers to check
        #[arg(long, value_name = "FILE")]
        test: PathBuf,
        /// The percentile of the validation perplexities that is the threshold
        #[arg(long, value_name = "P", default_value_t = Outliers::USUAL_PERCENTILE, allow_negative_numbers = true)]
        percentile: f64,
    },
}

impl Command {
    pub fn run(self) -> Outcome {
        let Self::Outliers { project, valid, test, percentile } = self;
        let outliers = open_project(&project)?.outliers(
            &read_as_listed(&[valid])?,
            &read_as_listed(&[test])?,
            percentile,
        )?;
        let mut table = table(&[
            "paper",
            "perplexity",
            "threshold",
            "flagged",
            "title",
            "surprising_words",
            "unknown_words",
            "not_scorable",
        ])?;
        for paper in outliers.papers {
            table.row([
                paper.paper,
                paper.perplexity.as_ref().map(f64::to_string).unwrap_or_default(),
                outliers.threshold.to_string(),
                paper.flagged.to_string(),
                paper.title,
                paper.surprising_words.join(" "),
                paper.unknown_words.to_string(),
                paper.perplexity.err().unwrap_or_default(),
            ])?;
        }
        Ok(table.finish()?)
    }
}

#[derive(Args, Clone)]
pub struct TopicFlags {
    /// The number of topics [default: by the size of the corpus]
    #[arg(long, value_name = "T")]
    topics: Option<u32>,
    /// Independent chains of the topic sampler, run side by side [default: by the size of the corpus]
    #[arg(long, value_name = "S")]
    chains: Option<u32>,
    /// Passes of each chain over all words [default: by the size of the corpus]
    #[arg(long, value_name = "N")]
    sweeps: Option<u32>,
    /// Whether chains are guided by the papers' terms, only take shortcuts, or run as published [default: guided, or plain for more than four chains]
    #[arg(long)]
    sampling: Option<Sampling>,
    /// How evenly an author spreads over the topics [default: 0.5]
    #[arg(long, value_name = "X", allow_negative_numbers = true)]
    alpha: Option<f32>,
    /// How evenly a topic spreads over the words [default: 0.01]
    #[arg(long, value_name = "X", allow_negative_numbers = true)]
    beta: Option<f32>,
}

impl TopicFlags {
    pub fn apply(self, settings: &mut TopicSettings) {
        (settings.topics, settings.chains, settings.sweeps) = (self.topics, self.chains, self.sweeps);
        settings.sampling = self.sampling;
        settings.alpha = self.alpha.unwrap_or(settings.alpha);
        settings.beta = self.beta.unwrap_or(settings.beta);
    }
}
