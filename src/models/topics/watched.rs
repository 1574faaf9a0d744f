//! A chain that measures the perplexity of training, validation and test papers as it goes.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::likelihood::{bag, pooled_perplexity};
use super::{Chain, ChainRun};
use crate::corpus::Dataset;
use crate::error::Result;
use crate::job::{Job, Progress};

/// A larger part is measured on an even sample of about this many words.
const MOST_TOKENS: usize = 400_000;
const PAPERS_PER_SLICE: usize = 32;

/// Mean perplexities of the training, validation and test papers.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
pub(crate) struct CurvePoint {
    pub(crate) sweeps: u32,
    pub(crate) means: [f64; 3],
}

/// Each watched paper's log-likelihood after some sweeps.
#[derive(Clone, Serialize, Deserialize)]
struct Checkpoint {
    sweeps: u32,
    log_likelihoods: Vec<f64>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub(crate) struct Trace {
    /// The part and the length of each watched paper.
    papers: Vec<(usize, usize)>,
    checkpoints: Vec<Checkpoint>,
}

impl Trace {
    /// The curve of several chains together, as far as all of them have come.
    pub(crate) fn pooled(traces: &[&Self]) -> Vec<CurvePoint> {
        let point = |place: usize| {
            let mut sums = [(0.0, 0.0); 3];
            for (paper, &(part, length)) in traces[0].papers.iter().enumerate() {
                let by_chain: Vec<_> =
                    traces.iter().map(|trace| trace.checkpoints[place].log_likelihoods[paper]).collect();
                sums[part] = (sums[part].0 + pooled_perplexity(&by_chain, length), sums[part].1 + 1.0);
            }
            CurvePoint {
                sweeps: traces[0].checkpoints[place].sweeps,
                means: sums.map(|(sum, count)| sum / count),
            }
        };
        (0..traces.iter().map(|trace| trace.checkpoints.len()).min().unwrap_or(0)).map(point).collect()
    }
}

pub(crate) struct WatchedRun {
    run: ChainRun,
    papers: Dataset,
    trace: Trace,
    /// The log-likelihoods of a checkpoint in progress.
    checkpoint: Option<Vec<f64>>,
}

impl WatchedRun {
    /// Each part needs a paper, and each paper a word and an author.
    pub(crate) fn new(run: ChainRun, parts: [&Dataset; 3]) -> Self {
        let (mut papers, mut trace) = (Dataset::default(), Trace::default());
        for (part, dataset) in parts.into_iter().enumerate() {
            for paper in (0..dataset.paper_count()).step_by(dataset.words.items().len().div_ceil(MOST_TOKENS))
            {
                papers.push(dataset.text(paper), dataset.bylines[paper].iter().copied());
                trace.papers.push((part, dataset.words[paper].len()));
            }
        }
        Self { run, papers, trace, checkpoint: None }
    }

    pub(crate) fn curve(&self) -> Vec<CurvePoint> {
        Trace::pooled(&[&self.trace])
    }

    /// Readings thin out, since the curves flatten.
    fn is_reading_due(&self) -> bool {
        let last = self.trace.checkpoints.last().map_or(0, |checkpoint| checkpoint.sweeps);
        self.run.chain().sweeps > last + last / 4 || self.run.is_done()
    }
}

impl Job for WatchedRun {
    type Output = (Chain, Trace);

    fn advance(&mut self) {
        let Some(mut log_likelihoods) = self.checkpoint.take() else {
            self.run.advance();
            self.checkpoint = self.is_reading_due().then(Vec::new);
            return;
        };
        for paper in (log_likelihoods.len()..self.papers.paper_count()).take(PAPERS_PER_SLICE) {
            let (words, byline) = (&self.papers.words[paper], &self.papers.bylines[paper]);
            log_likelihoods.push(self.run.chain().estimate.log_likelihood(&bag(words), byline));
        }
        if log_likelihoods.len() < self.papers.paper_count() {
            self.checkpoint = Some(log_likelihoods);
        } else {
            self.trace.checkpoints.push(Checkpoint { sweeps: self.run.chain().sweeps, log_likelihoods });
        }
    }

    fn is_done(&self) -> bool {
        self.run.is_done() && self.checkpoint.is_none()
    }

    fn progress(&self) -> Progress {
        self.run.progress()
    }

    fn finish(self) -> Result<(Chain, Trace)> {
        Ok((self.run.finish()?, self.trace))
    }
}
