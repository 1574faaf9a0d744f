use wasm_bindgen::prelude::*;

use super::job::export_job;
use super::{Owner, Reply};
use crate::matching::StoredMatchTask;

export_job!(MatchJob, StoredMatchTask);

#[wasm_bindgen]
impl Owner {
    #[wasm_bindgen(js_name = matchTask)]
    pub fn match_task(&self) -> Reply<Vec<u8>> {
        Ok(self.project.send(self.project.match_task()?)?)
    }

    #[wasm_bindgen(js_name = installMatch)]
    pub fn install_match(&mut self, parcel: &[u8]) -> Reply<()> {
        Ok(self.project.install_match(self.project.receive(parcel)?)?)
    }
}
