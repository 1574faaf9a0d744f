use js_sys::Float32Array;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::job::export_job;
use super::{Owner, Reply, typed};
use crate::project::map;
use crate::ranking::{LossPoint, RankingTask};

export_job!(RankingJob, RankingTask);

#[derive(Serialize, Tsify)]
pub(crate) struct RankingLive {
    losses: Vec<LossPoint>,
    /// x and y for each author row.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Float32Array")]
    positions: Float32Array,
}

#[wasm_bindgen]
impl RankingJob {
    pub fn live(&self) -> Reply<Ts<RankingLive>> {
        let model = self.job.model();
        typed(RankingLive { losses: model.losses().to_vec(), positions: map::preview(model)[..].into() })
    }
}

#[wasm_bindgen]
impl Owner {
    #[wasm_bindgen(js_name = rankingTask)]
    pub fn ranking_task(&self, resume: bool) -> Reply<Vec<u8>> {
        Ok(self.project.send(self.project.ranking_task(resume)?)?)
    }

    #[wasm_bindgen(js_name = installRanking)]
    pub fn install_ranking(&mut self, parcel: &[u8]) -> Reply<()> {
        Ok(self.project.install_ranking(self.project.receive(parcel)?)?)
    }
}
