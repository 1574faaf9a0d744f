use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::job::export_job;
use super::{Owner, Reply, typed};
use crate::corpus::AuthorId;
use crate::project::lab::{
    ContestTask, HeldOutFiles, Lineup, Standings, Study, StudyFindings, StudyTask, TrialPlan,
};
use crate::project::parcel::{Parcel, from_bytes};

export_job!(ContestJob, ContestTask);
export_job!(StudyJob, StudyTask);

#[wasm_bindgen]
impl ContestJob {
    pub fn live(&self) -> Reply<Ts<Standings>> {
        typed(self.job.live())
    }
}

#[wasm_bindgen]
impl Owner {
    /// `valid` and `test` are packed records, for a split by the user's own files.
    #[wasm_bindgen(js_name = contestTask)]
    pub fn contest_task(
        &self,
        plan: Ts<TrialPlan>,
        lineup: Ts<Lineup>,
        valid: Option<Vec<u8>>,
        test: Option<Vec<u8>>,
    ) -> Reply<Vec<u8>> {
        let task = self.project.contest_task(plan.to_rust()?, &held_out(valid, test)?, lineup.to_rust()?)?;
        Ok(self.project.send(task)?)
    }

    #[wasm_bindgen(js_name = studyTask)]
    pub fn study_task(
        &self,
        plan: Ts<TrialPlan>,
        values: &[f32],
        valid: Option<Vec<u8>>,
        test: Option<Vec<u8>>,
    ) -> Reply<Vec<u8>> {
        Ok(self.project.send(self.project.study_task(plan.to_rust()?, &held_out(valid, test)?, values)?)?)
    }
}

fn held_out(valid: Option<Vec<u8>>, test: Option<Vec<u8>>) -> Reply<HeldOutFiles> {
    let records = |packed: Option<Vec<u8>>| packed.map_or(Ok(Vec::new()), |packed| from_bytes(&packed));
    Ok(HeldOutFiles { valid: records(valid)?, test: records(test)? })
}

/// The result of a `StudyJob`. The page holds it, since it is no part of the project.
#[wasm_bindgen]
pub(crate) struct FinishedStudy(Study);

#[wasm_bindgen]
impl FinishedStudy {
    #[wasm_bindgen(constructor)]
    pub fn new(parcel: &[u8]) -> Reply<FinishedStudy> {
        Ok(Self(from_bytes::<Parcel<Study>>(parcel)?.contents))
    }

    pub fn findings(&self) -> Reply<Ts<StudyFindings>> {
        Ok(Ts::from_rust(self.0.findings())?)
    }

    #[wasm_bindgen(js_name = topWords, unchecked_return_type = "string[][]")]
    pub fn top_words(&self, author: u32) -> Reply<JsValue> {
        Ok(serde_wasm_bindgen::to_value(&self.0.top_words(AuthorId(author)))?)
    }
}
