//! How a task travels from the project's owner to a worker of its own, and its result back.

use std::mem::ManuallyDrop;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use js_sys::Uint8Array;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::api::{Arguments, Reply, to_js};
use super::packed::Packed;
use crate::error::error;
use crate::job::{Job, Member, Part, Progress, Task};
use crate::project::Project;

type Output<T> = <<T as Task>::Job as Job>::Output;
type MakeTask = Box<dyn Fn(&Project, Arguments) -> Reply>;
type Install = Box<dyn Fn(&mut Project, Arguments) -> Reply>;
type Live<J> = Option<fn(&J) -> Reply>;

/// A declared job, with its types erased. Tasks and results carry the revision that they belong to.
pub(super) struct JobKind {
    /// Gives the one argument of `start`. Without it, `start` takes the page's own arguments.
    pub(super) task: Option<MakeTask>,
    pub(super) start: Box<dyn Fn(Arguments) -> Reply<RunningJob>>,
    pub(super) install: Option<Install>,
}

impl JobKind {
    pub(super) fn reader<T: Serialize, J: Job<Output = T> + 'static>(
        start: fn(Arguments) -> Reply<J>,
    ) -> Self {
        // The worker ends with its job, so freeing a corpus's records would only keep the page waiting.
        let finish = |output| to_js(&*ManuallyDrop::new(output));
        let start = move |arguments| Ok(RunningJob::new(start(arguments)?, None, finish));
        Self { task: None, start: Box::new(start), install: None }
    }
}

pub(super) struct Declared<T: Task> {
    task: fn(&Project, Arguments) -> Reply<T>,
    live: Live<T::Job>,
}

impl<T: Task + 'static> Declared<T> {
    pub(super) fn new(task: fn(&Project, Arguments) -> Reply<T>) -> Self {
        Self { task, live: None }
    }

    pub(super) fn showing(self, live: fn(&T::Job) -> Reply) -> Self {
        Self { live: Some(live), ..self }
    }

    pub(super) fn answering<Answer: Serialize + 'static>(self) -> JobKind
    where
        T::Job: Job<Output = Answer>,
    {
        self.ending(|_, answer| to_js(answer))
    }

    pub(super) fn installing(self, then: fn(&mut Project, Output<T>) -> Reply) -> JobKind
    where
        Output<T>: Serialize + DeserializeOwned,
    {
        let install = move |project: &mut Project, mut arguments: Arguments| {
            let Packed((revision, output)): Packed<(u32, _)> = arguments.take()?;
            if revision != project.workspace.revision() {
                return Err(
                    error!(OutOfDate, "The corpus changed while this was running. Run it again.").into()
                );
            }
            then(project, output)
        };
        JobKind {
            install: Some(Box::new(install)),
            ..self.ending(|revision, output| to_js(Packed((revision, output))))
        }
    }

    fn ending(self, finish: fn(u32, Output<T>) -> Reply) -> JobKind {
        let Self { task, live } = self;
        let task = move |project: &Project, arguments| {
            to_js(Packed((project.workspace.revision(), task(project, arguments)?)))
        };
        let start = move |mut arguments: Arguments| {
            let Packed((revision, task)): Packed<(u32, T)> = arguments.take()?;
            Ok(RunningJob::new(task.start()?, live, move |output| finish(revision, output)))
        };
        JobKind { task: Some(Box::new(task)), start: Box::new(start), install: None }
    }
}

trait Running {
    fn join(&mut self, member: Member);
    fn step(&mut self, budget: Duration) -> bool;
    fn progress(&self) -> Progress;
    fn live(&self) -> Reply;
    fn finish(self: Box<Self>) -> Reply;
}

impl<J: Job, F: FnOnce(J::Output) -> Reply> Running for (J, Live<J>, F) {
    fn join(&mut self, member: Member) {
        self.0.join(member);
    }

    fn step(&mut self, budget: Duration) -> bool {
        self.0.step(budget);
        self.0.is_done()
    }

    fn progress(&self) -> Progress {
        self.0.progress()
    }

    fn live(&self) -> Reply {
        self.1.map_or(Ok(JsValue::UNDEFINED), |live| live(&self.0))
    }

    fn finish(self: Box<Self>) -> Reply {
        self.2(self.0.finish()?)
    }
}

#[wasm_bindgen]
pub(crate) struct RunningJob {
    job: Box<dyn Running>,
    /// In a group, the page carries each part from a helper's worker to the leader's.
    from_helper: Option<Receiver<Part>>,
    to_leader: Option<Sender<Part>>,
}

#[wasm_bindgen]
impl RunningJob {
    fn new<J: Job + 'static>(
        job: J,
        live: Live<J>,
        finish: impl FnOnce(J::Output) -> Reply + 'static,
    ) -> Self {
        Self { job: Box::new((job, live, finish)), from_helper: None, to_leader: None }
    }

    /// Member 0 leads the group.
    pub fn join(&mut self, number: usize, group_size: usize) {
        let (sender, receiver) = mpsc::channel();
        if number == 0 {
            self.job.join(Member::leader(group_size, receiver));
            self.to_leader = Some(sender);
        } else {
            self.job.join(Member::helper(number, group_size, sender));
            self.from_helper = Some(receiver);
        }
    }

    /// Hands a leader what a helper has finished with.
    pub fn receive(&self, part: Vec<u8>) {
        _ = self.to_leader.as_ref().map(|leader| leader.send(part));
    }

    /// Works for about this long, and says whether the job is done.
    pub fn step(&mut self, milliseconds: u32) -> bool {
        self.job.step(Duration::from_millis(milliseconds.into()))
    }

    pub fn progress(&self) -> Reply<Ts<Progress>> {
        Ok(Ts::from_rust(&self.job.progress())?)
    }

    pub fn live(&self) -> Reply<JsValue> {
        self.job.live()
    }

    /// The result so far, or a helper's part.
    pub fn finish(self) -> Reply<JsValue> {
        match self.from_helper.and_then(|helper| helper.try_recv().ok()) {
            Some(part) => Ok(Uint8Array::from(&part[..]).into()),
            None => self.job.finish(),
        }
    }
}
