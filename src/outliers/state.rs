//! The experiment that is running, and the last one that was finished.

use std::sync::Arc;

use super::experiment::Experiment;
use super::report::Report;
use super::tasks::{ReportTask, TrimTask, WatchTask};
use crate::error::{Result, error};
use crate::models::topics::trimming::TrimPoint;
use crate::models::topics::watched::Trace;
use crate::models::topics::{Chain, Schedule};

/// How much of the training papers each point of the trimming curve drops.
pub(crate) const TRIM_PERCENTS: [u32; 8] = [2, 4, 6, 8, 10, 12, 14, 16];

#[derive(Default, Clone)]
pub(crate) struct Experiments {
    running: Option<ReportTask>,
    finished: Option<Finished>,
}

#[derive(Clone)]
pub(crate) struct Finished {
    pub(crate) experiment: Arc<Experiment>,
    pub(crate) report: Arc<Report>,
    /// By ascending percentage.
    pub(crate) trim_points: Vec<TrimPoint>,
}

impl Experiments {
    pub(crate) fn start(&mut self, experiment: Experiment) -> Schedule {
        self.running
            .insert(ReportTask { experiment: experiment.into(), chains: Vec::new() })
            .experiment
            .schedule()
    }

    pub(crate) fn chain_task(&self, chain: u32) -> Result<WatchTask> {
        Ok(WatchTask { experiment: Arc::clone(&self.report_task()?.experiment), chain })
    }

    pub(crate) fn add_chain(&mut self, chain: (Chain, Trace)) {
        if let Some(ReportTask { chains, .. }) = &mut self.running {
            chains.push(chain);
            chains.sort_by_key(|(chain, _)| chain.number());
        }
    }

    pub(crate) fn report_task(&self) -> Result<&ReportTask> {
        self.running.as_ref().ok_or_else(|| error!(OutOfDate, "The experiment is no longer running."))
    }

    pub(crate) fn finish(&mut self, report: Report) {
        if let Some(ReportTask { experiment, .. }) = self.running.take() {
            self.finished = Some(Finished { experiment, report: report.into(), trim_points: Vec::new() });
        }
    }

    pub(crate) fn finished(&self) -> Result<&Finished> {
        self.finished.as_ref().ok_or_else(|| error!(NotFound, "The experiment has not been run."))
    }

    pub(crate) fn trim_task(&self, percent: u32) -> Result<TrimTask> {
        let Finished { experiment, report, .. } = self.finished()?;
        Ok(TrimTask {
            experiment: Arc::clone(experiment),
            perplexities: report.training_perplexities(),
            percent,
        })
    }

    pub(crate) fn add_trim_point(&mut self, point: TrimPoint) {
        if let Some(Finished { trim_points, .. }) = &mut self.finished {
            trim_points.push(point);
            trim_points.sort_by_key(|point| point.percent);
        }
    }
}
