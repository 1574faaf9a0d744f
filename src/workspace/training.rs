//! The one plan of training. The page runs its steps in workers, and the command line on threads.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Model, Topics, Workspace};
use crate::error::{Result, ensure};
use crate::job::{Job, Member, Progress, Script, Task};
use crate::models::matching::{MatchModel, MatchTask, Origins};
use crate::models::ranking::{RankingModel, RankingTask};
use crate::models::topics::{Chain, ChainRun, ChainTask, TopicModel, TopicPlan, TopicSettings};

/// Papers and bytes of text, summed over the models in training at once. More would take a browser's tab towards 3 GB.
const MOST_IN_TRAINING: [usize; 2] =
    if cfg!(target_arch = "wasm32") { [300_000, 400_000_000] } else { [usize::MAX; 2] };

/// The same over the workers of one job, each of which holds the whole corpus.
const MOST_IN_GROUP: [usize; 2] =
    if cfg!(target_arch = "wasm32") { [150_000, 200_000_000] } else { [600_000, 800_000_000] };
/// The same for telling people apart, which needs less, and has no model in training beside it.
const MOST_TOLD_APART: [usize; 2] =
    if cfg!(target_arch = "wasm32") { MOST_IN_GROUP } else { [2_000_000, 2_600_000_000] };
/// Every member does what comes before the divided loop, so more would gain little.
const LARGEST_GROUP: usize = 4;
/// With fewer papers, a job is done before a further worker has started.
const FEWEST_FOR_GROUP: usize = 2000;

/// What one worker or thread does towards a model.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub(crate) enum TrainingStep {
    Ranking { resume: bool },
    Match,
    Chain { number: u32, sweeps: u32 },
}

/// The steps that make one model. They may run in any order.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct TrainingSteps {
    pub(crate) steps: Vec<TrainingStep>,
    /// How many fit in memory side by side.
    pub(crate) at_once: u32,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum TrainingTask {
    Ranking(Box<RankingTask>),
    Match(MatchTask),
    Chain(ChainTask),
}

pub(crate) enum Training {
    Ranking(Box<<RankingTask as Task>::Job>),
    Match(Script<MatchModel>),
    Chain(Box<ChainRun>),
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Trained {
    Ranking(RankingModel),
    Match(MatchModel),
    Chain(Chain),
}

impl Task for TrainingTask {
    type Job = Training;

    fn start(self) -> Result<Training> {
        Ok(match self {
            Self::Ranking(task) => Training::Ranking(task.start()?.into()),
            Self::Match(task) => Training::Match(task.without_index()),
            Self::Chain(task) => Training::Chain(task.start()?.into()),
        })
    }
}

macro_rules! for_each_model {
    ($training:expr, $job:ident => $action:expr) => {
        match $training {
            Training::Ranking($job) => $action,
            Training::Match($job) => $action,
            Training::Chain($job) => $action,
        }
    };
}

impl Job for Training {
    type Output = Trained;

    fn advance(&mut self) {
        for_each_model!(self, job => job.advance());
    }

    fn is_done(&self) -> bool {
        for_each_model!(self, job => job.is_done())
    }

    fn join(&mut self, member: Member) {
        for_each_model!(self, job => job.join(member));
    }

    fn progress(&self) -> Progress {
        for_each_model!(self, job => job.progress())
    }

    fn finish(self) -> Result<Trained> {
        match self {
            Self::Ranking(job) => job.finish().map(Trained::Ranking),
            Self::Match(job) => job.finish().map(Trained::Match),
            Self::Chain(job) => job.finish().map(Trained::Chain),
        }
    }
}

impl Workspace {
    /// The models that are missing, out of date, or were stopped before their planned end.
    pub(crate) fn unfinished_models(&self) -> Vec<Model> {
        let is_stopped = |model| match model {
            Model::Ranking => self.is_ranking_stopped(),
            Model::Match => false,
            Model::Topics => self.current_topics().is_some_and(|topics| !topics.is_complete()),
        };
        Model::ALL.into_iter().filter(|&model| !self.is_up_to_date(model) || is_stopped(model)).collect()
    }

    pub(crate) fn is_ranking_stopped(&self) -> bool {
        self.models(Model::Ranking)
            .and_then(|models| models.ranking())
            .is_ok_and(|ranking| !ranking.is_complete())
    }

    /// How many models of this corpus can be in training side by side.
    pub(crate) fn models_at_once(&self) -> usize {
        self.copies_within(MOST_IN_TRAINING)
    }

    /// How many workers are to divide one job among them, given so many free cores.
    pub(crate) fn group_size(&self, cores: usize) -> usize {
        self.group_within(MOST_IN_GROUP, cores)
    }

    pub(crate) fn people_group_size(&self, cores: usize) -> usize {
        self.group_within(MOST_TOLD_APART, cores)
    }

    fn group_within(&self, limits: [usize; 2], cores: usize) -> usize {
        let most = if self.corpus.papers().len() < FEWEST_FOR_GROUP { 1 } else { LARGEST_GROUP };
        cores.min(self.copies_within(limits)).clamp(1, most)
    }

    fn copies_within(&self, [most_papers, most_bytes]: [usize; 2]) -> usize {
        let bytes: usize = self.corpus.records().map(|record| record.body().len()).sum();
        (most_papers / self.corpus.papers().len().max(1)).min(most_bytes / bytes.max(1)).max(1)
    }

    /// Sequences that run side by side. The map waits for the ranking model, so the topics do too.
    pub(crate) fn training_plan(&self, wanted: &[Model]) -> Vec<Vec<Model>> {
        let models = Model::ALL.into_iter().filter(|model| wanted.contains(model));
        let is_small = self.models_at_once() > 1;
        let (first, rest) = models.partition(|&model| model != Model::Match || !is_small);
        [first, rest].into_iter().filter(|models: &Vec<_>| !models.is_empty()).collect()
    }

    /// With `resume`, a stopped model is finished and a finished one gets as much training again.
    pub(crate) fn training_steps(&self, model: Model, resume: bool) -> Result<TrainingSteps> {
        Ok(match model {
            Model::Ranking => TrainingSteps { steps: vec![TrainingStep::Ranking { resume }], at_once: 1 },
            Model::Match => TrainingSteps { steps: vec![TrainingStep::Match], at_once: 1 },
            Model::Topics => {
                let plan = self.topic_plan()?;
                let sweeps = self.current_topics().map_or(plan.sweeps, |model| {
                    model.plan().sweeps + if resume && model.is_complete() { plan.sweeps } else { 0 }
                });
                TrainingSteps {
                    steps: (0..plan.chains).map(|number| TrainingStep::Chain { number, sweeps }).collect(),
                    at_once: plan.schedule(&self.current_basis()?.dataset).chains_at_once,
                }
            }
        })
    }

    pub(crate) fn training_task(&self, step: TrainingStep) -> Result<TrainingTask> {
        let (dataset, seed) = (Arc::clone(&self.current_basis()?.dataset), self.settings.seed);
        Ok(match step {
            TrainingStep::Ranking { resume: true } if self.is_up_to_date(Model::Ranking) => {
                TrainingTask::Ranking(
                    RankingTask::resume(dataset, self.models(Model::Ranking)?.ranking()?.clone()).into(),
                )
            }
            TrainingStep::Ranking { .. } => {
                TrainingTask::Ranking(RankingTask::new(dataset, &self.settings.ranking, seed)?.into())
            }
            TrainingStep::Match => {
                let origins = Origins::new(&self.corpus, self.current_basis()?);
                TrainingTask::Match(MatchTask::new(dataset, seed).with_calibration(origins))
            }
            TrainingStep::Chain { number, sweeps } => {
                let plan = TopicPlan { sweeps, ..self.topic_plan()? };
                // An up-to-date chain goes on from where it stands, which gives the same as starting over.
                let task = match self.current_topics() {
                    Some(model) => model.continuing(dataset, plan, number),
                    None => ChainTask::new(dataset, plan, number),
                };
                let basis = self.current_basis()?;
                TrainingTask::Chain(task.guided_by(|| self.subjects(basis)))
            }
        })
    }

    /// Says which model is new, if one is. A further chain of the present topics makes none.
    pub(crate) fn install(&mut self, trained: Trained) -> Result<Option<Model>> {
        // A stopped run must not cost a finished model.
        let is_replacing = |model| self.models(model).is_ok() && !self.is_up_to_date(model);
        match trained {
            Trained::Ranking(model) if !model.is_complete() && is_replacing(Model::Ranking) => Ok(None),
            Trained::Chain(chain) if !chain.has_swept() => Ok(None),
            Trained::Chain(chain) if !chain.is_complete() && is_replacing(Model::Topics) => Ok(None),
            Trained::Ranking(model) => {
                self.make_room_for(Model::Ranking)?.ranking = Some(model);
                Ok(Some(Model::Ranking))
            }
            Trained::Match(model) => {
                self.make_room_for(Model::Match)?.matching = Some(model);
                Ok(Some(Model::Match))
            }
            Trained::Chain(chain) => self.install_chain(chain),
        }
    }

    fn install_chain(&mut self, chain: Chain) -> Result<Option<Model>> {
        let plan = chain.plan();
        let is_wanted = plan == TopicPlan { sweeps: plan.sweeps, ..self.topic_plan()? };
        ensure!(is_wanted, OutOfDate, "The settings changed while topics were being found. Train again.");
        let is_new = self.current_topics().is_none();
        if is_new && !chain.is_leading() {
            self.early_chains.push(chain);
            return Ok(None);
        }
        let mut chains = std::mem::take(&mut self.early_chains);
        let topics = &mut self.make_room_for(Model::Topics)?.topics;
        if is_new {
            *topics = Some(Topics::new(TopicModel::new(plan, vec![Arc::new(chain)])?));
        } else {
            chains.push(chain);
        }
        chains.into_iter().for_each(|chain| topics.as_mut().expect("there are topics by now").merge(chain));
        Ok(is_new.then_some(Model::Topics))
    }

    fn topic_plan(&self) -> Result<TopicPlan> {
        // Topics that were sampled before there were guides go on as they began.
        let began = self.current_topics().map(|model| model.plan().sampling);
        let settings = TopicSettings {
            sampling: began.or(self.settings.topics.sampling),
            ..self.settings.topics.clone()
        };
        TopicPlan::of_project(&self.current_basis()?.dataset, &settings, self.settings.seed)
    }

    fn current_topics(&self) -> Option<&TopicModel> {
        let topics = self.models(Model::Topics).ok()?.topics.as_ref()?;
        self.is_up_to_date(Model::Topics).then_some(topics.model())
    }
}
