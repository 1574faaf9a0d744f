use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::{Owner, Reply, typed};
use crate::project::lesson::gibbs_draw::GibbsDraw;
use crate::project::lesson::ranking_step::RankingStep;
use crate::project::lesson::synthetic;
use crate::project::lesson::truth::Truth;

#[wasm_bindgen(js_name = gibbsDraw)]
pub fn gibbs_draw(seed: u32, done: usize) -> Reply<Ts<GibbsDraw>> {
    typed(GibbsDraw::new(seed, done)?)
}

#[wasm_bindgen(js_name = rankingStep)]
pub fn ranking_step(seed: u32, done: usize) -> Reply<Ts<RankingStep>> {
    typed(RankingStep::new(seed, done)?)
}

#[wasm_bindgen(js_name = syntheticSample)]
pub fn synthetic_sample() -> String {
    synthetic::sample_file()
}

#[wasm_bindgen]
impl Owner {
    #[wasm_bindgen(js_name = isSynthetic)]
    pub fn is_synthetic(&self) -> bool {
        self.project.is_synthetic()
    }

    pub fn truth(&self) -> Reply<Ts<Truth>> {
        typed(self.project.truth()?)
    }
}
