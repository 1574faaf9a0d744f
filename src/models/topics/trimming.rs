//! Dropping the training papers that fit their bylines worst, and training again.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{TopicModel, TopicPlan};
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

/// Trains without the `percent` of papers whose `perplexities` are highest. Vocabulary and test set stay fixed.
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
    let model = TopicModel::train(Arc::clone(&kept), plan, &pace.part(0.0..0.95)).await?;
    let train = mean_perplexity(&model.perplexities(&kept, &pace.part(0.95..0.99)).await);
    let test = mean_perplexity(&model.perplexities(test, &pace.part(0.99..1.0)).await);
    Ok(TrimPoint { percent, dropped, train, test })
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

/// The mean over the papers that have a perplexity.
pub(crate) fn mean_perplexity(perplexities: &[f64]) -> f64 {
    let scorable = perplexities.iter().filter(|perplexity| perplexity.is_finite());
    scorable.clone().sum::<f64>() / scorable.count().max(1) as f64
}
