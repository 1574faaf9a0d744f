//! The Author-Topic model, by collapsed Gibbs sampling.
//!
//! Each word of a paper picks one of its authors, a topic from that author's θ, and a word from that
//! topic's φ. A model is several independent chains. Their topics are numbered differently, so they
//! are pooled only through the likelihoods that they give.

mod author_counts;
mod chain;
pub(crate) mod describe;
mod estimate;
mod guide;
mod likelihood;
mod nmf;
mod offers;
mod sampler;
mod settings;
mod shares;
#[cfg(test)]
mod tests;
pub(crate) mod textbook;
mod tokens;
pub(crate) mod trimming;
mod urn;
pub(crate) mod watched;

use std::sync::Arc;

pub(crate) use self::chain::{Chain, ChainRun, ChainTask};
pub(crate) use self::estimate::Estimate;
pub(crate) use self::guide::Subjects;
pub use self::settings::{Sampling, TopicSettings};
pub(crate) use self::settings::{Schedule, TopicPlan};
use crate::corpus::Dataset;
use crate::error::{Result, ensure};
use crate::job::{Job, Pace, Script, Task};
use crate::stored::stored;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct TopicModel {
    plan: TopicPlan,
    /// In order of their numbers. There is at least one, and each has made a sweep.
    chains: Vec<Arc<Chain>>,
}
stored!(TopicModel { "plan": plan, "chains": chains });

/// Trains all chains in turn, for use inside another job.
pub(crate) fn train(
    dataset: Arc<Dataset>,
    settings: &TopicSettings,
    seed: u32,
) -> Result<impl Job<Output = TopicModel> + use<>> {
    let plan = TopicPlan::new(&dataset, settings, seed)?;
    Ok(Script::new(|pace: Pace| async move { TopicModel::train(dataset, plan, &pace).await }))
}

impl TopicModel {
    /// Gathers chains, whichever workers ran them. Those stopped within their first sweep are left out.
    pub(crate) fn new(plan: TopicPlan, mut chains: Vec<Arc<Chain>>) -> Result<Self> {
        chains.retain(|chain| chain.has_swept());
        chains.sort_by_key(|chain| chain.number);
        ensure!(!chains.is_empty(), Stopped, "The topic model was stopped before its first sweep.");
        Ok(Self { plan, chains })
    }

    async fn train<Live>(dataset: Arc<Dataset>, plan: TopicPlan, pace: &Pace<Live>) -> Result<Self> {
        let mut chains = Vec::new();
        for number in 0..plan.chains {
            let run = ChainTask::new(Arc::clone(&dataset), plan, number).start()?;
            let share = pace.nth_of(number as usize, plan.chains as usize);
            chains.push(Arc::new(share.drive("Finding topics", run).await?));
        }
        Self::new(plan, chains)
    }

    /// Takes in a chain in place of its earlier state, if there is one. Its planned sweeps become the model's.
    pub(crate) fn merge(&mut self, chain: Chain) {
        self.plan = chain.plan;
        match self.chains.binary_search_by_key(&chain.number, |chain| chain.number) {
            Ok(place) => self.chains[place] = Arc::new(chain),
            Err(place) => self.chains.insert(place, Arc::new(chain)),
        }
    }

    /// The task that takes a chain on from where it stands. `dataset` must be the one trained on.
    pub(crate) fn continuing(&self, dataset: Arc<Dataset>, plan: TopicPlan, number: u32) -> ChainTask {
        let earlier = self.chains.iter().find(|chain| chain.number == number).cloned();
        ChainTask { dataset, plan, number, earlier, subjects: None }
    }

    /// How many sweeps each chain has made. Chains that never started are left out.
    pub(crate) fn sweeps(&self) -> Vec<u32> {
        self.chains.iter().map(|chain| chain.sweeps).collect()
    }

    /// False when training was stopped before its planned end.
    pub(crate) fn is_complete(&self) -> bool {
        self.sweeps() == vec![self.plan.sweeps; self.plan.chains as usize]
    }

    pub(crate) fn plan(&self) -> TopicPlan {
        self.plan
    }

    /// The chain whose topics are shown and numbered.
    pub(crate) fn leading(&self) -> &Estimate {
        &self.chains[0].estimate
    }

    fn estimates(&self) -> impl Iterator<Item = &Estimate> {
        self.chains.iter().map(|chain| &chain.estimate)
    }
}
