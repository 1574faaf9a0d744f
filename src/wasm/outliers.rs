use js_sys::Uint8Array;
use serde::de::DeserializeOwned;
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::job::export_job;
use super::{Owner, Reply, typed, typed_list};
use crate::corpus::Record;
use crate::project::Settings;
use crate::project::outliers::experiment::{Experiment, Person};
use crate::project::outliers::report::{OutlierOverview, Report, ScoredPaper};
use crate::project::outliers::tasks::{ReportTask, SetupTask, TrimTask, WatchTask};
use crate::project::parcel::{Parcel, from_bytes};
use crate::topics::trimming::TrimPoint;
use crate::topics::watched::CurvePoint;
use crate::topics::{Schedule, TopicSettings};

/// The experiment's results stay with the page and never enter the project, so no revision applies.
fn unstamped<T>(contents: T) -> Parcel<T> {
    Parcel { revision: 0, contents }
}

fn contents<T: DeserializeOwned>(parcel: &[u8]) -> Reply<T> {
    Ok(from_bytes::<Parcel<T>>(parcel)?.contents)
}

export_job!(OutlierSetupJob, SetupTask, |settings: Ts<Settings>,
                                         train: Vec<u8>,
                                         valid: Vec<u8>,
                                         test: Vec<u8>| {
    let parts = [from_bytes(&train)?, from_bytes(&valid)?, from_bytes(&test)?];
    unstamped(SetupTask { settings: settings.to_rust()?, parts })
});

export_job!(OutlierChainJob, WatchTask, |experiment: Vec<u8>, chain: u32| {
    unstamped(WatchTask { experiment: contents(&experiment)?, chain })
});

export_job!(OutlierReportJob, ReportTask, |experiment: Vec<u8>, chains: Vec<Uint8Array>| {
    let chains = chains.iter().map(|chain| contents(&chain.to_vec())).collect::<Reply<_>>()?;
    unstamped(ReportTask { experiment: contents(&experiment)?, chains })
});

export_job!(TrimJob, TrimTask, |experiment: Vec<u8>, perplexities: Vec<f64>, percent: u32| {
    unstamped(TrimTask { experiment: contents(&experiment)?, perplexities, percent })
});

#[wasm_bindgen]
impl OutlierChainJob {
    pub fn live(&self) -> Reply<Vec<Ts<CurvePoint>>> {
        typed_list(self.job.curve())
    }
}

#[wasm_bindgen]
impl Owner {
    #[wasm_bindgen(js_name = outlierSchedule)]
    pub fn outlier_schedule(&self, experiment: &[u8]) -> Reply<Ts<Schedule>> {
        typed(contents::<Experiment>(experiment)?.schedule())
    }

    #[wasm_bindgen(js_name = outlierSplit)]
    pub fn outlier_split(&self, settings: Ts<TopicSettings>) -> Reply<Vec<u8>> {
        Ok(self.project.send(self.project.experiment(&settings.to_rust()?)?)?)
    }

    #[wasm_bindgen(js_name = outlierHeldOut)]
    pub fn outlier_held_out(&self, settings: Ts<TopicSettings>, valid: &[u8], test: &[u8]) -> Reply<Vec<u8>> {
        let [valid, test]: [Vec<Record>; 2] = [from_bytes(valid)?, from_bytes(test)?];
        Ok(self.project.send(self.project.experiment_with(&valid, &test, &settings.to_rust()?)?)?)
    }
}

#[wasm_bindgen(js_name = trimPoint)]
pub fn trim_point(parcel: &[u8]) -> Reply<Ts<TrimPoint>> {
    typed(contents::<TrimPoint>(parcel)?)
}

#[wasm_bindgen]
pub(crate) struct OutlierReport(Report);

#[wasm_bindgen]
impl OutlierReport {
    #[wasm_bindgen(constructor)]
    pub fn new(parcel: &[u8]) -> Reply<OutlierReport> {
        contents(parcel).map(Self)
    }

    pub fn overview(&self) -> Reply<Ts<OutlierOverview>> {
        typed(self.0.overview())
    }

    pub fn threshold(&self, percentile: f64) -> Reply<f64> {
        Ok(self.0.threshold(percentile)?)
    }

    #[wasm_bindgen(js_name = trainingPerplexities)]
    pub fn training_perplexities(&self) -> Vec<f64> {
        self.0.training_perplexities()
    }

    #[wasm_bindgen(js_name = testPapers)]
    pub fn test_papers(&self, above: f64) -> Reply<Vec<Ts<ScoredPaper>>> {
        typed_list(self.0.test_papers(above))
    }

    #[wasm_bindgen(js_name = papersOf)]
    pub fn papers_of(&self, author: u32) -> Reply<Vec<Ts<ScoredPaper>>> {
        typed_list(self.0.papers_of(author))
    }

    #[wasm_bindgen(js_name = findPeople)]
    pub fn find_people(&self, query: &str, count: usize) -> Reply<Vec<Ts<Person>>> {
        typed_list(self.0.find_people(query, count))
    }
}
