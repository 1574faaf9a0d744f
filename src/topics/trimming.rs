//! Dropping the training papers that fit their bylines worst, and training again.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{TopicModel, TopicPlan, TopicSettings};
use crate::corpus::Dataset;
use crate::error::Result;
use crate::job::Pace;

/// The mean perplexities after one amount of trimming.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
pub(crate) struct TrimPoint {
    pub(crate) percent: u32,
    /// Fewer than asked for when too many papers are some author's last.
    pub(crate) dropped: usize,
    /// Of the papers kept.
    pub(crate) train: f64,
    pub(crate) test: f64,
}

pub(crate) struct Trimming {
    /// Of each training paper, before any is dropped.
    pub(crate) perplexities: Vec<f64>,
    pub(crate) points: Vec<TrimPoint>,
}

/// Trains on everything, then again for each percentage. Vocabulary and test set stay fixed.
pub(crate) async fn trim<Live>(
    train: Arc<Dataset>,
    test: &Dataset,
    settings: &TopicSettings,
    seed: u32,
    percents: &[u32],
    pace: &Pace<Live>,
) -> Result<Trimming> {
    let plan = TopicPlan::new(&train, settings, seed)?;
    let runs = 1 + percents.iter().filter(|&&percent| percent > 0).count();
    let (perplexities, of_test) =
        train_and_measure(Arc::clone(&train), test, plan, &pace.nth_of(0, runs)).await?;
    let (mut points, mut run) = (Vec::new(), 0);
    for &percent in percents {
        points.push(if percent == 0 {
            TrimPoint::new(0, 0, &perplexities, &of_test)
        } else {
            run += 1;
            retrain(&train, &perplexities, test, plan, percent, &pace.nth_of(run, runs)).await?
        });
    }
    Ok(Trimming { perplexities, points })
}

/// Trains without the `percent` of papers whose `perplexities` are highest.
pub(crate) async fn retrain<Live>(
    train: &Dataset,
    perplexities: &[f64],
    test: &Dataset,
    plan: TopicPlan,
    percent: u32,
    pace: &Pace<Live>,
) -> Result<TrimPoint> {
    let kept = Arc::new(train.select(kept_papers(train, perplexities, percent)));
    let dropped = train.paper_count() - kept.paper_count();
    let (of_train, of_test) = train_and_measure(kept, test, plan, pace).await?;
    Ok(TrimPoint::new(percent, dropped, &of_train, &of_test))
}

/// Passes over any paper whose removal would leave one of its authors with none.
pub(crate) fn kept_papers(train: &Dataset, perplexities: &[f64], percent: u32) -> Vec<usize> {
    let mut papers_left: Vec<_> = train.papers_by_author().rows().map(<[u32]>::len).collect();
    let mut to_drop = (train.paper_count() * percent as usize + 50) / 100;
    let mut papers: Vec<_> = (0..train.paper_count()).collect();
    papers.sort_by(|&a, &b| perplexities[b].total_cmp(&perplexities[a]));
    papers.retain(|&paper| {
        let byline = &train.bylines[paper];
        let stays = to_drop == 0 || byline.iter().any(|&author| papers_left[author as usize] == 1);
        if !stays {
            byline.iter().for_each(|&author| papers_left[author as usize] -= 1);
            to_drop -= 1;
        }
        stays
    });
    papers.sort_unstable();
    papers
}

async fn train_and_measure<Live>(
    train: Arc<Dataset>,
    test: &Dataset,
    plan: TopicPlan,
    pace: &Pace<Live>,
) -> Result<(Vec<f64>, Vec<f64>)> {
    let model = TopicModel::train(Arc::clone(&train), plan, &pace.part(0.0..0.95)).await?;
    let of_train = model.perplexities(&train, &pace.part(0.95..0.99)).await;
    Ok((of_train, model.perplexities(test, &pace.part(0.99..1.0)).await))
}

impl TrimPoint {
    pub(crate) fn new(percent: u32, dropped: usize, train: &[f64], test: &[f64]) -> Self {
        Self { percent, dropped, train: mean_perplexity(train), test: mean_perplexity(test) }
    }
}

/// The mean over the papers that have a perplexity.
pub(crate) fn mean_perplexity(perplexities: &[f64]) -> f64 {
    let scorable = perplexities.iter().filter(|perplexity| perplexity.is_finite());
    scorable.clone().sum::<f64>() / scorable.count().max(1) as f64
}
