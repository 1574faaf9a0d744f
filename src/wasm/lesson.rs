use self::truth::Truth;
use super::api::api;
use crate::lesson::gibbs_draw::GibbsDraw;
use crate::lesson::ranking_step::RankingStep;
use crate::lesson::{synthetic, truth};
use crate::project::Project;

api! {
    Project { workspace, .. },
    questions {
        isSynthetic() -> bool = truth::is_synthetic(workspace.corpus());
        truth() -> Truth = truth::truth(workspace)?;
    }
    functions {
        gibbsDraw(seed: u32, done: usize) -> GibbsDraw = GibbsDraw::new(seed, done)?;
        rankingStep(seed: u32, done: usize) -> RankingStep = RankingStep::new(seed, done)?;
        syntheticSample() -> String = synthetic::sample_file();
    }
}
