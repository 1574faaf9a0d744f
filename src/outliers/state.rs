//! The experiment that is running, and the last one that was finished.

use std::sync::Arc;

use serde::Serialize;
use tsify::Tsify;

use super::experiment::Experiment;
use super::report::{OutlierOverview, Report};
use super::tasks::{ReportTask, TrimTask, WatchTask};
use crate::corpus::PaperId;
use crate::error::{Result, error};
use crate::models::topics::trimming::TrimPoint;
use crate::models::topics::watched::Trace;
use crate::models::topics::{Chain, Schedule};
use crate::stored::stored;
use crate::workspace::{Kept, Workspace};

/// How much of the training papers each point of the trimming curve drops.
pub(crate) const TRIM_PERCENTS: [u32; 8] = [2, 4, 6, 8, 10, 12, 14, 16];

#[derive(Default, Clone)]
pub(crate) struct Experiments {
    running: Option<ReportTask>,
    pub(crate) finished: Kept<Finished>,
}
stored!(Experiments { "finished": finished, ..running });

#[derive(Clone)]
pub(crate) struct Finished {
    pub(crate) experiment: Arc<Experiment>,
    pub(crate) report: Arc<Report>,
    /// By ascending percentage.
    pub(crate) trim_points: Vec<TrimPoint>,
}
stored!(Finished { "experiment": experiment, "report": report, "trim_points": trim_points });

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ExperimentResult {
    overview: OutlierOverview,
    trim_points: Vec<TrimPoint>,
}

impl Finished {
    pub(crate) fn result(&self) -> ExperimentResult {
        ExperimentResult { overview: self.report.overview(), trim_points: self.trim_points.clone() }
    }
}

impl Experiments {
    pub(crate) fn start(&mut self, experiment: Experiment) -> Schedule {
        self.running
            .insert(ReportTask { experiment: experiment.into(), chains: Vec::new(), seconds: 0.0 })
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

    pub(crate) fn finish(&mut self, workspace: &Workspace, report: Report) {
        if let Some(ReportTask { experiment, .. }) = self.running.take() {
            let is_complete = report.sweeps == vec![report.plan.sweeps; report.plan.chains as usize];
            self.finished.keep(
                workspace,
                Finished { experiment, report: report.into(), trim_points: Vec::new() },
                is_complete,
            );
        }
    }

    pub(crate) fn finished(&self) -> Result<&Finished> {
        self.finished.latest().ok_or_else(|| error!(NotFound, "The experiment has not been run."))
    }

    /// For a shared page, from which no text, id or file name may be read back.
    pub(crate) fn without_texts(&self, title: impl Fn(PaperId) -> String) -> Self {
        let mut finished = self.finished.clone();
        for Finished { experiment, report, .. } in finished.iter_mut() {
            let (experiment, report) = (Arc::make_mut(experiment), Arc::make_mut(report));
            let mut papers = Vec::new();
            for part in &mut experiment.parts {
                Arc::make_mut(&mut part.dataset).forget_word_order();
                papers
                    .extend(part.papers.iter_mut().chain(part.unscorable.iter_mut().map(|(paper, _)| paper)));
            }
            papers.extend(report.parts.iter_mut().flatten().map(|scored| &mut scored.paper));
            papers.extend(report.unscorable.iter_mut().flatten().map(|(paper, _)| paper));
            for paper in papers {
                paper.source_id.clear();
                paper.title = paper.id.map_or_else(|| std::mem::take(&mut paper.title), &title);
            }
        }
        Self { running: None, finished }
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
        if let Some(Finished { trim_points, .. }) = self.finished.iter_mut().next() {
            trim_points.push(point);
            trim_points.sort_by_key(|point| point.percent);
        }
    }
}
