//! The one form of long work: built from data, advanced in small slices, read at any time.

mod deferred;
mod group;
mod lots;

use std::cell::RefCell;
use std::ops::Range;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tsify::Tsify;
use web_time::Instant;

pub(crate) use self::deferred::Deferred;
#[cfg(target_arch = "wasm32")]
pub(crate) use self::group::Part;
pub(crate) use self::group::{Member, cores, run_in_group};
pub(crate) use self::lots::{Gathering, InLot, Lot};
use crate::error::{Result, error};

/// How far a long job has come.
#[derive(Debug, Clone, Default, Serialize, Tsify)]
#[non_exhaustive]
pub struct Progress {
    /// The share done, from 0 to 1.
    pub fraction: f32,
    /// What is being done now.
    pub stage: String,
}

impl Progress {
    pub(crate) fn new(fraction: f32, stage: impl Into<String>) -> Self {
        Self { fraction: fraction.clamp(0.0, 1.0), stage: stage.into() }
    }
}

pub(crate) trait Job: Sized {
    type Output;

    /// Does a few milliseconds of work. Slices never depend on the clock, so a seed fixes the result.
    fn advance(&mut self);

    fn is_done(&self) -> bool;

    fn progress(&self) -> Progress;

    /// The result so far. A job that has nothing to show before its end gives an error.
    fn finish(self) -> Result<Self::Output>;

    /// Makes this one of a [`group`], before it starts. A job that divides nothing has only leaders.
    fn join(&mut self, _: Member) {}

    /// Advances until the budget is spent or the job is done.
    fn step(&mut self, budget: Duration) {
        let start = Instant::now();
        while !self.is_done() && start.elapsed() < budget {
            self.advance();
        }
    }

    /// Runs to the end on this thread.
    fn run(mut self, mut watch: impl FnMut(&Progress)) -> Result<Self::Output> {
        while !self.is_done() {
            self.step(Duration::from_millis(100));
            watch(&self.progress());
        }
        self.finish()
    }
}

/// Everything that a job needs, in a form that can travel to another worker.
pub(crate) trait Task: Serialize + DeserializeOwned {
    type Job: Job;

    fn start(self) -> Result<Self::Job>;
}

/// A job of several stages, written as straight-line code that pauses at each `await`.
/// `Live` is what it shows while it runs.
pub(crate) struct Script<T, Live = ()> {
    body: Pin<Box<dyn Future<Output = Result<T>>>>,
    pace: Pace<Live>,
    outcome: Option<Result<T>>,
}

impl<T, Live: Default> Script<T, Live> {
    pub(crate) fn new<Body>(body: impl FnOnce(Pace<Live>) -> Body) -> Self
    where
        Body: Future<Output = Result<T>> + 'static,
    {
        let pace = Pace { shared: Rc::default(), span: 0.0..1.0 };
        Self { body: Box::pin(body(pace.part(0.0..1.0))), pace, outcome: None }
    }

    pub(crate) fn live(&self) -> Live
    where
        Live: Clone,
    {
        self.pace.shared.borrow().live.clone()
    }
}

impl<T, Live> Job for Script<T, Live> {
    type Output = T;

    fn advance(&mut self) {
        if let Poll::Ready(outcome) = self.body.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            self.pace.shared.borrow_mut().progress.fraction = 1.0;
            self.outcome = Some(outcome);
        }
    }

    fn is_done(&self) -> bool {
        self.outcome.is_some() || self.pace.shared.borrow().member.is_finished()
    }

    fn join(&mut self, member: Member) {
        self.pace.shared.borrow_mut().member = member;
    }

    fn progress(&self) -> Progress {
        self.pace.shared.borrow().progress.clone()
    }

    fn finish(self) -> Result<T> {
        self.outcome.unwrap_or_else(|| Err(error!(Stopped, "The job was stopped before it had a result.")))
    }
}

/// A script's handle for pausing and reporting. It covers a span of the whole job's progress.
pub(crate) struct Pace<Live = ()> {
    shared: Rc<RefCell<Shared<Live>>>,
    span: Range<f32>,
}

#[derive(Default)]
struct Shared<Live> {
    progress: Progress,
    live: Live,
    member: Member,
}

impl<Live> Pace<Live> {
    /// The pace of a stage that takes the given share of this one.
    pub(crate) fn part(&self, share: Range<f32>) -> Self {
        Self { shared: Rc::clone(&self.shared), span: self.overall(share.start)..self.overall(share.end) }
    }

    /// The pace of one among `count` equal stages.
    pub(crate) fn nth_of(&self, index: usize, count: usize) -> Self {
        self.part(index as f32 / count as f32..(index + 1) as f32 / count as f32)
    }

    /// Ends a slice, with `done` of `total` steps of this stage behind it.
    pub(crate) async fn pause(&self, stage: &str, done: usize, total: usize) {
        self.pause_at(stage, done as f32 / total.max(1) as f32).await;
    }

    /// Runs another job as this stage.
    pub(crate) async fn drive<J: Job>(&self, stage: &str, mut job: J) -> Result<J::Output> {
        while !job.is_done() {
            job.advance();
            self.pause_at(stage, job.progress().fraction).await;
        }
        job.finish()
    }

    /// Changes what the job shows.
    pub(crate) fn show(&self, change: impl FnOnce(&mut Live)) {
        change(&mut self.shared.borrow_mut().live);
    }

    fn overall(&self, fraction: f32) -> f32 {
        self.span.start + (self.span.end - self.span.start) * fraction
    }

    async fn pause_at(&self, stage: &str, fraction: f32) {
        self.shared.borrow_mut().progress = Progress::new(self.overall(fraction), stage);
        let mut paused = false;
        std::future::poll_fn(|_| {
            if std::mem::replace(&mut paused, true) { Poll::Ready(()) } else { Poll::Pending }
        })
        .await;
    }
}

/// A job that hands over its result in another form.
pub(crate) struct Mapped<J: Job, T>(pub(crate) J, Box<dyn FnOnce(J) -> Result<T>>);

impl<J: Job, T> Mapped<J, T> {
    pub(crate) fn new(job: J, map: impl FnOnce(J::Output) -> T + 'static) -> Self {
        Self(job, Box::new(|job| job.finish().map(map)))
    }
}

impl<J: Job, T> Job for Mapped<J, T> {
    type Output = T;

    fn advance(&mut self) {
        self.0.advance();
    }

    fn is_done(&self) -> bool {
        self.0.is_done()
    }

    fn progress(&self) -> Progress {
        self.0.progress()
    }

    fn finish(self) -> Result<T> {
        self.1(self.0)
    }

    fn join(&mut self, member: Member) {
        self.0.join(member);
    }
}

/// A script whose result is what it shows, also when it is stopped, and whether it ran to its end.
pub(crate) type Partial<T> = Mapped<Script<(), T>, (T, bool)>;

impl<T: Default + Clone> Partial<T> {
    pub(crate) fn of(script: Script<(), T>) -> Self {
        Self(script, Box::new(|script| Ok((script.live(), script.outcome.transpose()?.is_some()))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counting() -> Script<usize, usize> {
        Script::new(|pace| async move {
            let second_half = pace.nth_of(1, 2);
            for done in 1..=4 {
                pace.show(|shown| *shown = done);
                second_half.pause("Counting", done, 4).await;
            }
            Ok(4)
        })
    }

    #[test]
    fn a_script_can_be_read_between_slices() {
        let mut script = counting();
        script.advance();
        script.advance();
        assert_eq!((script.live(), script.progress().fraction), (2, 0.75));
        assert!(script.finish().is_err());
    }

    #[test]
    fn a_script_can_drive_another_job() {
        let outer = Script::<usize>::new(|pace| async move { pace.drive("Inner", counting()).await });
        assert_eq!(outer.run(|_| {}), Ok(4));
    }
}
