//! Sending chains out to workers or threads, and taking them back in.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;

use super::{Derived, Topics};
use crate::error::{Result, ensure};
use crate::job::{Job, Progress, Task};
use crate::project::{Model, Project};
use crate::topics::{self, Chain, ChainTask, Schedule, TopicModel, TopicPlan};

impl Project {
    /// With `resume`, a stopped model is finished and a finished one gets as many sweeps again.
    pub(crate) fn topic_schedule(&self, resume: bool) -> Result<Schedule> {
        Ok(self.topic_plan(resume)?.schedule(&self.current_basis()?.dataset))
    }

    fn topic_plan(&self, resume: bool) -> Result<TopicPlan> {
        let fresh =
            TopicPlan::new(&self.current_basis()?.dataset, &self.settings.topics, self.settings.seed)?;
        Ok(self.current_topics().map_or(fresh, |model| {
            let more = if resume && model.is_complete() { fresh.sweeps } else { 0 };
            TopicPlan { sweeps: model.plan().sweeps + more, ..fresh }
        }))
    }

    /// An up-to-date chain goes on from where it stands, which gives the same as starting over.
    pub(crate) fn chain_task(&self, number: u32, sweeps: u32) -> Result<ChainTask> {
        let plan = TopicPlan { sweeps, ..self.topic_plan(false)? };
        let dataset = Arc::clone(&self.current_basis()?.dataset);
        Ok(match self.current_topics() {
            Some(model) => model.continuing(dataset, plan, number),
            None => ChainTask::new(dataset, plan, number),
        })
    }

    /// Chains must come in order, since the first one numbers the topics.
    pub(crate) fn install_chain(&mut self, chain: Chain) -> Result<()> {
        let plan = chain.plan();
        let is_wanted = plan == TopicPlan { sweeps: plan.sweeps, ..self.topic_plan(false)? };
        ensure!(is_wanted, "The settings changed while topics were being found. Train again.");
        if self.current_topics().is_some() {
            if let Some(topics) = &mut self.make_room_for(Model::Topics)?.topics {
                if chain.can_lead() {
                    topics.derived = Derived::default();
                }
                topics.model.merge(chain);
            }
        } else if chain.can_lead() {
            self.install_topics(TopicModel::new(plan, vec![Arc::new(chain)])?)?;
        }
        Ok(())
    }

    pub(in crate::project) fn train_topics(&mut self, watch: impl FnMut(&Progress)) -> Result<()> {
        let dataset = Arc::clone(&self.current_basis()?.dataset);
        let plan = TopicPlan::new(&dataset, &self.settings.topics, self.settings.seed)?;
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let threads = cores.min(plan.schedule(&dataset).chains_abreast as usize);
        let model = if threads > 1 {
            train_on_threads(
                plan,
                threads,
                |number| ChainTask::new(Arc::clone(&dataset), plan, number),
                watch,
            )?
        } else {
            topics::train(dataset, &self.settings.topics, self.settings.seed)?.run(watch)?
        };
        self.install_topics(model)
    }

    fn current_topics(&self) -> Option<&TopicModel> {
        let topics = self.current_models()?.topics.as_ref()?;
        self.is_up_to_date(Model::Topics).then_some(&topics.model)
    }

    fn install_topics(&mut self, model: TopicModel) -> Result<()> {
        let mut topics = Topics { model, names: Default::default(), derived: Derived::default() };
        topics.names = self.topic_names.inherited_by(&topics, &self.current_basis()?.vocabulary);
        self.make_room_for(Model::Topics)?.topics = Some(topics);
        Ok(())
    }
}

pub(super) fn train_on_threads(
    plan: TopicPlan,
    threads: usize,
    task: impl Fn(u32) -> ChainTask + Sync,
    mut watch: impl FnMut(&Progress),
) -> Result<TopicModel> {
    let next = AtomicU32::new(0);
    let work = |reporter: mpsc::Sender<_>| -> Result<Vec<Arc<Chain>>> {
        let run = |number: u32| {
            let report = |progress: &Progress| _ = reporter.send((number, progress.clone()));
            task(number).start()?.run(report).map(Arc::new)
        };
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        numbers.take_while(|&number| number < plan.chains).map(run).collect()
    };
    thread::scope(|scope| {
        let (reporter, reports) = mpsc::channel();
        let spawn = |reporter| scope.spawn(|| work(reporter));
        let workers: Vec<_> = std::iter::repeat_n(reporter, threads).map(spawn).collect();
        let mut fractions = vec![0.0; plan.chains as usize];
        for (number, progress) in reports {
            fractions[number as usize] = progress.fraction;
            watch(&Progress::new(fractions.iter().sum::<f32>() / plan.chains as f32, progress.stage));
        }
        let mut chains = Vec::new();
        for worker in workers {
            chains.extend(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
        }
        TopicModel::new(plan, chains)
    })
}
