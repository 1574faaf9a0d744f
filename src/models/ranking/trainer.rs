//! The order of the papers, the learning rates and the loss curve.

use std::ops::RangeInclusive;
use std::sync::Arc;

use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::step::{Paper, Rates};
use super::{RankingModel, RankingSettings};
use crate::corpus::{Dataset, Ragged};
use crate::error::Result;
use crate::job::{Job, Progress, Task};
use crate::math::{prefetch, seeded};
use crate::stored::stored;

const BATCH: usize = 16;
const ENTRIES_IN_CACHE_LINE: usize = 8;
/// The penalties act by the step, so a small corpus needs more passes and a large one fewer.
const PAPERS_SEEN: usize = 360_000;
const EPOCHS: RangeInclusive<usize> = 10..=300;
const LOSS_POINTS_PER_ROUND: u64 = 100;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
pub(crate) struct LossPoint {
    pub(crate) epoch: f32,
    pub(crate) loss: f32,
}

/// Training runs in rounds. In each, the rates fall in a straight line to zero.
#[derive(Clone, PartialEq)]
pub(super) struct Schedule {
    steps_done: u64,
    steps_per_round: u64,
    rounds: u64,
    /// The summed loss and the number of papers since the last point of the curve.
    recent: (f32, u32),
}
stored!(Schedule {
    "steps_done": steps_done, "steps_per_round": steps_per_round, "rounds": rounds, "recent": recent
});

impl Schedule {
    pub(super) fn new(dataset: &Dataset, epochs: Option<u32>) -> Self {
        let papers = dataset.paper_count().max(1);
        let automatic = (PAPERS_SEEN / papers).clamp(*EPOCHS.start(), *EPOCHS.end());
        let epochs = epochs.map_or(automatic as u64, u64::from);
        Self { steps_done: 0, steps_per_round: epochs * steps_per_epoch(papers), rounds: 1, recent: (0.0, 0) }
    }

    pub(super) fn is_done(&self) -> bool {
        self.steps_done >= self.rounds * self.steps_per_round
    }

    fn share_of_round(&self) -> f32 {
        (self.steps_done - (self.rounds - 1) * self.steps_per_round) as f32 / self.steps_per_round as f32
    }

    /// Later rounds start lower, to refine what is there.
    fn rates(&self, peak: Rates) -> Rates {
        let factor = (1.0 - self.share_of_round()) / self.rounds as f32;
        Rates { words: peak.words * factor, authors: peak.authors * factor }
    }
}

/// A word's gradient shrinks with the length of its paper, and an author with many papers is moved often.
/// The factors were chosen on validation papers of three corpora.
fn peak_rates(dataset: &Dataset) -> Rates {
    let papers = dataset.paper_count() as f32;
    let words_per_paper = dataset.words.items().len() as f32 / papers;
    let papers_per_author = papers / dataset.author_count as f32;
    Rates {
        words: (0.1 * words_per_paper).min(10.0),
        authors: (10.0 / papers_per_author).min(dataset.author_count as f32 / 200.0).clamp(0.02, 10.0),
    }
}

fn steps_per_epoch(papers: usize) -> u64 {
    (papers / BATCH).max(1) as u64
}

#[derive(Serialize, Deserialize)]
pub(crate) struct RankingTask {
    #[serde(with = "crate::corpus::in_transit")]
    dataset: Arc<Dataset>,
    start: Start,
}

#[derive(Serialize, Deserialize)]
enum Start {
    /// With this seed. Drawing the vectors in the worker is quicker than sending them.
    Afresh(RankingSettings, u32),
    From(Box<RankingModel>),
}

impl RankingTask {
    pub(crate) fn new(dataset: Arc<Dataset>, settings: &RankingSettings, seed: u32) -> Result<Self> {
        settings.check()?;
        Ok(Self { dataset, start: Start::Afresh(settings.clone(), seed) })
    }

    /// Finishes a stopped model's round, or gives a finished model another.
    pub(crate) fn resume(dataset: Arc<Dataset>, mut model: RankingModel) -> Self {
        model.schedule.rounds += u64::from(model.is_complete());
        Self { dataset, start: Start::From(model.into()) }
    }
}

impl Task for RankingTask {
    type Job = RankingTrainer;

    fn start(self) -> Result<RankingTrainer> {
        Ok(RankingTrainer {
            bags: self.dataset.bags(),
            peak: peak_rates(&self.dataset),
            model: match self.start {
                Start::Afresh(settings, seed) => RankingModel::untrained(&self.dataset, &settings, seed)?,
                Start::From(model) => *model,
            },
            dataset: self.dataset,
            order: Vec::new(),
        })
    }
}

pub(crate) struct RankingTrainer {
    dataset: Arc<Dataset>,
    bags: Ragged<(u32, f32)>,
    model: RankingModel,
    peak: Rates,
    /// The papers of this epoch, shuffled.
    order: Vec<u32>,
}

impl RankingTrainer {
    pub(crate) fn model(&self) -> &RankingModel {
        &self.model
    }

    fn take_step(&mut self) {
        let papers = self.dataset.paper_count();
        let (steps, done) = (steps_per_epoch(papers), self.model.schedule.steps_done);
        let (epoch, step) = (done / steps, done % steps);
        if step == 0 {
            self.model.authors.settle();
        }
        if step == 0 || self.order.is_empty() {
            self.order = (0..papers as u32).collect();
            self.order.shuffle(&mut seeded(self.model.seed, epoch as u32));
        }
        let start_of = |step: u64| (step * papers as u64 / steps) as usize;
        let paper = |&row: &u32| {
            let row = row as usize;
            Paper {
                bag: &self.bags[row],
                length: self.dataset.words[row].len(),
                byline: &self.dataset.bylines[row],
            }
        };
        let batch: Vec<_> = self.order[start_of(step)..start_of(step + 1)].iter().map(paper).collect();
        // Shuffled papers lie all over memory.
        let lines = batch.iter().flat_map(|paper| paper.bag.iter().step_by(ENTRIES_IN_CACHE_LINE));
        prefetch(lines.map(|&(word, _)| word));
        let loss = self.model.descend(&batch, self.model.schedule.rates(self.peak));

        let schedule = &mut self.model.schedule;
        schedule.steps_done += 1;
        schedule.recent = (schedule.recent.0 + loss, schedule.recent.1 + batch.len() as u32);
        if schedule.steps_done.is_multiple_of(schedule.steps_per_round.div_ceil(LOSS_POINTS_PER_ROUND)) {
            let (sum, count) = std::mem::take(&mut schedule.recent);
            let epoch = schedule.steps_done as f32 / steps as f32;
            self.model.losses.push(LossPoint { epoch, loss: sum / count as f32 });
        }
    }
}

impl Job for RankingTrainer {
    type Output = RankingModel;

    fn advance(&mut self) {
        for _ in 0..32 {
            if !self.is_done() {
                self.take_step();
            }
        }
    }

    fn is_done(&self) -> bool {
        self.model.is_complete()
    }

    fn progress(&self) -> Progress {
        Progress::new(self.model.schedule.share_of_round(), "Training the ranking model")
    }

    fn finish(self) -> Result<RankingModel> {
        Ok(self.model)
    }
}
