use super::api::api;
use super::sources::PapersRead;
use crate::models::topics::Schedule;
use crate::models::topics::watched::CurvePoint;
use crate::outliers::experiment::{self, Person};
use crate::outliers::report::ScoredPaper;
use crate::outliers::tasks::{ReportTask, SetupTask};
use crate::outliers::{self, ExperimentResult, Outliers};
use crate::project::Project;
use crate::workspace::Shown;
use crate::{Settings, TopicSettings};

api! {
    Project { workspace, experiments, .. },
    questions {
        outlierExperiment() -> Option<Shown<ExperimentResult>> =
            experiments.finished.shown(workspace, |finished| finished.result());
        outlierThreshold(percentile: f64) -> f64 = experiments.finished()?.report.threshold(percentile)?;
        outlierTestPapers(above: f64) -> Vec<ScoredPaper> = experiments.finished()?.report.test_papers(above);
        outlierPapersOf(author: u32) -> Vec<ScoredPaper> = experiments.finished()?.report.papers_of(author);
        outlierPeople(query: String, count: usize) -> Vec<Person> =
            experiments.finished()?.report.find_people(&query, count);
        outlierSchedule() -> Schedule = experiments.finished()?.experiment.schedule();
    }
    changes {
        discardStoppedExperiment() = experiments.finished.discard_stopped();
        startOnSplit(settings: TopicSettings) -> Schedule =
            experiments.start(experiment::experiment(workspace, &settings)?);
        startOnHeldOut(settings: TopicSettings, valid: PapersRead, test: PapersRead) -> Schedule =
            experiments.start(experiment::experiment_with(workspace, &valid.records(), &test.records(), &settings)?);
    }
    functions {
        defaultPercentile() -> f64 = Outliers::USUAL_PERCENTILE;
        trimPercents() -> Vec<u32> = outliers::TRIM_PERCENTS.into();
    }
    jobs {
        startOnFiles(topics: TopicSettings, train: PapersRead, valid: PapersRead, test: PapersRead) -> Schedule =
            SetupTask {
                settings: Settings { topics, ..workspace.settings().clone() },
                parts: [train, valid, test].map(PapersRead::records),
            },
            then(experiment) = experiments.start(experiment);
        outlierChain(chain: u32) = experiments.chain_task(chain)?,
            live(job) -> Vec<CurvePoint> = job.curve(),
            then(chain) = experiments.add_chain(chain);
        outlierReport(seconds: f32) = ReportTask { seconds, ..experiments.report_task()?.clone() },
            then(report) = experiments.finish(workspace, report);
        trim(percent: u32) = experiments.trim_task(percent)?, then(point) = experiments.add_trim_point(point);
    }
}
