//! Running the plan of training on threads, and telling the features of new models.

use std::sync::{Mutex, mpsc};
use std::thread;

use super::Project;
use crate::corpus::identity::Groups;
use crate::error::Result;
use crate::job::{Progress, Task, cores, run_in_group};
use crate::workspace::Model;
use crate::workspace::training::{Trained, TrainingStep, TrainingSteps};

/// About how much of training goes to resolving people.
const PEOPLE_SHARE: f32 = 0.15;

impl Project {
    /// Works out which person each name is, unless that is done or [`Settings::people`](crate::Settings) is against it.
    pub fn resolve_people(&mut self, watch: impl FnMut(&Progress)) -> Result<()> {
        if !self.workspace.are_people_due() {
            return Ok(());
        }
        let (size, workspace) = (self.workspace.people_group_size(cores()), Mutex::new(&mut self.workspace));
        let task = || workspace.lock().expect("a panic in a job ends it").grouping_task();
        let groups = run_in_group(size, || task().start(), watch)?;
        self.install_people(groups)
    }

    pub(crate) fn install_people(&mut self, groups: Groups) -> Result<()> {
        self.workspace.set_grouping(groups)?;
        self.replay_names();
        Ok(())
    }

    /// Resolves people if that is due, and trains the given models afresh, reporting progress to `watch`.
    pub fn train(&mut self, models: &[Model], mut watch: impl FnMut(&Progress)) -> Result<()> {
        let first = if self.workspace.are_people_due() { PEOPLE_SHARE } else { 0.0 };
        self.resolve_people(|progress| watch(&Progress::new(first * progress.fraction, &progress.stage)))?;
        let mut shares = Vec::new();
        let mut plan = Vec::new();
        for sequence in self.workspace.training_plan(models) {
            let steps = sequence.into_iter().map(|model| self.workspace.training_steps(model, false));
            plan.push(steps.collect::<Result<Vec<_>>>()?);
        }
        let step_count = plan.iter().flatten().map(|model| model.steps.len()).sum::<usize>();
        // Each other sequence of models takes a core.
        let matchers = self.workspace.group_size((cores() + 1).saturating_sub(plan.len()));
        let project = Mutex::new(self);
        let project = || project.lock().expect("a panic in training ends it");
        let (reporter, reports) = mpsc::channel();
        let train = move |TrainingSteps { steps, at_once }| {
            in_parallel(steps, cores().min(at_once as usize), |step| {
                let task = || project().workspace.training_task(step);
                let size = if step == TrainingStep::Match { matchers } else { 1 };
                let report = |progress: &Progress| _ = reporter.send((step, progress.clone()));
                let trained = run_in_group(size, || task()?.start(), report)?;
                project().install(trained)
            })
        };
        thread::scope(|scope| {
            let training = scope.spawn(move || {
                let count = plan.len();
                in_parallel(plan, count, |sequence| sequence.into_iter().try_for_each(&train))
            });
            for (step, Progress { fraction, stage }) in reports {
                shares.retain(|&(other, _)| other != step);
                shares.push((step, fraction / step_count as f32));
                let done: f32 = shares.iter().map(|(_, share)| share).sum();
                watch(&Progress::new(first + (1.0 - first) * done, stage));
            }
            joined(training)
        })
    }

    pub(crate) fn install(&mut self, trained: Trained) -> Result<()> {
        match self.workspace.install(trained)? {
            Some(Model::Ranking) => self.map.start_afresh(),
            Some(Model::Topics) => self.topic_names.pass_on(&mut self.workspace),
            Some(Model::Match) | None => {}
        }
        Ok(())
    }
}

fn in_parallel<T: Send>(items: Vec<T>, threads: usize, run: impl Fn(T) -> Result<()> + Sync) -> Result<()> {
    let items = Mutex::new(items.into_iter());
    let next = || items.lock().expect("taking an item cannot panic").next();
    thread::scope(|scope| {
        let spawn = |_| scope.spawn(|| std::iter::from_fn(next).try_for_each(&run));
        (0..threads).map(spawn).collect::<Vec<_>>().into_iter().try_for_each(joined)
    })
}

fn joined<T>(thread: thread::ScopedJoinHandle<'_, T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
