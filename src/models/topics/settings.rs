//! What the user asks for, and what that comes to on a given dataset.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::urn::MOST_TOPICS;
use crate::corpus::Dataset;
use crate::error::{Result, check_range, ensure};
use crate::math::{Rng, seeded};

const MOST_CHAINS: u32 = 64;
/// The most chains that a default gives.
const FEW_CHAINS: u32 = 4;
/// After this many, plain chains get no better at telling wrong bylines among validation papers.
const PLAIN_SWEEPS: u32 = 200;
/// A guided chain starts close to where it settles. After 10 sweeps, 95 % of papers have the topic that they have after 30.
const GUIDED_SWEEPS: (u64, u64) = (10, 30);
const WARM_UP_SWEEPS: u32 = 40;
const WARM_UP_BETA: f32 = 0.5;
/// What the default settings spend: about ten seconds of one core.
const DEFAULT_DRAWS: u64 = 125_000_000;
/// A model is held several times over on its way from one worker to another.
const MOST_MODEL_BYTES: u64 = if cfg!(target_arch = "wasm32") { 700 << 20 } else { 16 << 30 };
/// For all workers together. More cores than this allows stay idle.
const MOST_WORKING_BYTES: u64 = MOST_MODEL_BYTES * 2;
/// While a chain runs, it also holds the papers and the sweep in progress.
const RUNNING_CHAIN_COPIES: u64 = 3;

/// How the Author-Topic model is trained. `None` chooses by the size of the corpus.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct TopicSettings {
    /// T: the number of topics.
    pub topics: Option<u32>,
    /// α: the higher, the more evenly an author's words spread over the topics.
    pub alpha: f32,
    /// β: the higher, the more evenly a topic spreads over the words.
    pub beta: f32,
    /// Independent runs of the sampler. Scores use all of them, and topic lists the first.
    pub chains: Option<u32>,
    /// Passes of each chain over all words.
    pub sweeps: Option<u32>,
    /// `None` is guided for up to four chains, and plain for more, as in the published experiment.
    pub sampling: Option<Sampling>,
}

/// How a chain finds its topics. Quick and plain chains have the same posterior.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Sampling {
    /// Each paper keeps to a few subjects that its terms suggest, and stock words go to a background. Experiments
    /// on held-out papers, which have no such guide, sample quickly instead.
    Guided,
    /// With a head start and a warm-up, for a low perplexity within some forty sweeps.
    #[default]
    Quick,
    /// From a random start and without shortcuts, as published.
    Plain,
}

impl Default for TopicSettings {
    fn default() -> Self {
        Self { topics: None, alpha: 0.5, beta: 0.01, chains: None, sweeps: None, sampling: None }
    }
}

impl TopicSettings {
    pub(crate) fn check(&self) -> Result<()> {
        check_range("The number of topics", self.topics.unwrap_or(1), 1, 1000)?;
        check_range("α", self.alpha, 0.0001, 100.0)?;
        check_range("β", self.beta, 0.0001, 100.0)?;
        check_range("The number of chains", self.chains.unwrap_or(1), 1, MOST_CHAINS)?;
        check_range("The number of sweeps", self.sweeps.unwrap_or(1), 1, 100_000)
    }
}

/// Checked settings with nothing left open.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
pub(crate) struct TopicPlan {
    /// With the background, if there is one.
    pub(crate) topics: usize,
    pub(crate) alpha: f32,
    pub(crate) beta: f32,
    pub(crate) chains: u32,
    pub(crate) sweeps: u32,
    #[serde(default)]
    pub(crate) sampling: Sampling,
    pub(crate) seed: u32,
}

/// How a plan is spread over workers.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Schedule {
    pub(crate) chains: u32,
    /// How many chains fit in memory side by side.
    pub(crate) chains_at_once: u32,
    /// The same for workers that each train a whole model.
    pub(crate) models_at_once: u32,
}

impl TopicPlan {
    /// For chains that have no guide.
    pub(crate) fn new(dataset: &Dataset, settings: &TopicSettings, seed: u32) -> Result<Self> {
        Self::with(dataset, settings, seed, Sampling::Quick)
    }

    /// For the project's own topics, which are guided unless the settings say otherwise.
    pub(crate) fn of_project(dataset: &Dataset, settings: &TopicSettings, seed: u32) -> Result<Self> {
        Self::with(dataset, settings, seed, Sampling::Guided)
    }

    fn with(dataset: &Dataset, settings: &TopicSettings, seed: u32, usual: Sampling) -> Result<Self> {
        settings.check()?;
        let tokens = dataset.words.items().len() as u64;
        ensure!(tokens > 0, TooLittleData, "These papers have no words, so there are no topics to find.");
        ensure!(
            dataset.bylines.rows().all(|byline| !byline.is_empty()),
            TooLittleData,
            "Topics can only be learned from papers that have an author."
        );
        let affordable = DEFAULT_DRAWS / tokens;
        let chains = settings.chains.unwrap_or((affordable / 300).clamp(1, FEW_CHAINS.into()) as u32);
        let sampling = match settings.sampling {
            None if chains > FEW_CHAINS => Sampling::Plain,
            None | Some(Sampling::Guided) => usual,
            Some(chosen) => chosen,
        };
        let by_words = (libm::cbrt(tokens as f64) / 2.6).clamp(2.0, 100.0);
        let by_papers = (0.85 * (dataset.paper_count() as f64).sqrt()).clamp(2.0, 120.0);
        let (fitting_topics, fitting_sweeps) = match sampling {
            Sampling::Guided => (by_papers, affordable.clamp(GUIDED_SWEEPS.0, GUIDED_SWEEPS.1) as u32),
            Sampling::Quick => (by_words, affordable.clamp(WARM_UP_SWEEPS.into(), 300) as u32),
            Sampling::Plain => (by_words, affordable.clamp(PLAIN_SWEEPS.into(), 300) as u32),
        };
        let plan = Self {
            topics: settings.topics.unwrap_or(fitting_topics as u32) as usize
                + usize::from(sampling == Sampling::Guided),
            alpha: settings.alpha,
            beta: settings.beta,
            chains,
            sweeps: settings.sweeps.unwrap_or(fitting_sweeps),
            sampling,
            seed,
        };
        debug_assert!(plan.topics <= MOST_TOPICS);
        plan.check_memory(dataset)?;
        Ok(plan)
    }

    /// The number of topics without the background, which comes last.
    pub(crate) fn subjects(&self) -> usize {
        self.topics - usize::from(self.sampling == Sampling::Guided)
    }

    pub(crate) fn schedule(&self, dataset: &Dataset) -> Schedule {
        let fitting = |copies: u64| (MOST_WORKING_BYTES / (copies * self.chain_bytes(dataset))).max(1);
        Schedule {
            chains: self.chains,
            chains_at_once: fitting(RUNNING_CHAIN_COPIES).min(self.chains.into()) as u32,
            models_at_once: fitting(RUNNING_CHAIN_COPIES + u64::from(self.chains)).min(u32::MAX.into())
                as u32,
        }
    }

    fn chain_bytes(&self, dataset: &Dataset) -> u64 {
        let (tokens, topics) = (dataset.words.items().len() as u64, self.topics as u64);
        let word_counts = (dataset.word_count as u64 * topics).min(2 * tokens);
        4 * tokens + 4 * dataset.author_count as u64 * topics + 8 * word_counts
    }

    fn check_memory(&self, dataset: &Dataset) -> Result<()> {
        let needed = self.chain_bytes(dataset) * u64::from(self.chains);
        ensure!(
            needed <= MOST_MODEL_BYTES,
            Limit,
            "With {} topics and {} chains the topic model would take {} MB, and {} MB is the most. Lower \
             either in the settings{}.",
            self.topics,
            self.chains,
            needed >> 20,
            MOST_MODEL_BYTES >> 20,
            if cfg!(target_arch = "wasm32") { ", or train on the command line" } else { "" }
        );
        Ok(())
    }

    /// Under a small β a word hardly ever enters a new topic, and a chain takes hundreds of sweeps to
    /// settle. So a quick chain starts with a high β, which falls to its true value during the first sweeps.
    pub(super) fn beta_after(&self, sweeps: u32) -> f32 {
        if self.sampling != Sampling::Quick {
            return self.beta;
        }
        let left = WARM_UP_SWEEPS.saturating_sub(sweeps) as f32 / WARM_UP_SWEEPS as f32;
        self.beta * libm::powf((WARM_UP_BETA / self.beta).max(1.0), left)
    }

    /// Each sweep of each chain has its own stream, so no generator needs to be saved.
    pub(super) fn rng(&self, chain: u32, sweep: u32) -> Rng {
        seeded(self.seed, sweep.wrapping_mul(MOST_CHAINS) + chain)
    }
}
