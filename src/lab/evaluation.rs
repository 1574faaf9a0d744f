//! All scorers trained and measured on one split, each on one core, so that their times compare.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tsify::Tsify;
use web_time::Instant;

use super::HeldOutFiles;
use super::plan::{SplitPlan, SplitReport};
use super::split::{HeldOutSplit, StyleTexts, split};
use crate::Scorer;
use crate::corpus::AuthorScorer;
use crate::error::{Result, check_range, ensure};
use crate::evaluate::Estimates;
use crate::job::{InLot, Lot, Pace, Partial, Script, Task};
use crate::models::baselines::Forest;
use crate::models::matching::MatchTask;
use crate::models::ranking::RankingTask;
use crate::models::style::Style;
use crate::models::topics::{self, TopicModel};
use crate::workspace::{Settings, Workspace};

/// A scorer's rough share of the time, for the progress bar and for sharing out the work.
fn effort(scorer: Scorer) -> f32 {
    match scorer {
        Scorer::Prolific | Scorer::TfIdf => 1.0,
        Scorer::Delta | Scorer::Style => 2.0,
        Scorer::Ranking | Scorer::Tree | Scorer::Forest => 3.0,
        Scorer::Match | Scorer::Shares => 10.0,
        Scorer::Topics => 20.0,
    }
}

/// Who takes part.
#[derive(Debug, Clone, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ScorerChoice {
    #[tsify(type = "Scorer[]")]
    pub(super) scorers: BTreeSet<Scorer>,
    /// The size of the random forest.
    pub(super) trees: u32,
    /// Whether the measured papers come with their years, which only the match model reads.
    pub(super) with_years: bool,
}

impl Default for ScorerChoice {
    fn default() -> Self {
        Self { scorers: Scorer::ALL.into(), trees: Forest::USUAL_TREES, with_years: true }
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct EvaluationTask {
    split: HeldOutSplit,
    choice: ScorerChoice,
    /// Those of this worker.
    scorers: Vec<Scorer>,
    settings: Settings,
}

/// The evaluation so far. It is the job's live view, so Stop keeps every finished row.
#[derive(Debug, Clone, Default, Serialize, Deserialize, Tsify)]
pub(crate) struct Evaluation {
    pub(super) split: Option<SplitReport>,
    choice: ScorerChoice,
    pub(super) rows: Vec<ScorerResult>,
}

impl Evaluation {
    pub(super) fn merged(mut self, other: Self) -> Self {
        self.rows.extend(other.rows);
        self.rows.sort_by_key(|row| row.scorer);
        self
    }
}

#[derive(Debug, Clone, Serialize, Deserialize, Tsify)]
pub(crate) struct ScorerResult {
    pub(super) scorer: Scorer,
    pub(super) outcome: Outcome,
}

#[derive(Debug, Clone, Serialize, Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub(crate) enum Outcome {
    /// `seconds` is the time of training alone.
    Measured { seconds: f32, accuracy: Estimates },
    /// One that cannot be trained, such as a topic model too large for memory, does not end the evaluation.
    Failed { reason: String },
}

pub(crate) fn evaluation_task(
    workspace: &Workspace,
    plan: SplitPlan,
    files: &HeldOutFiles,
    choice: ScorerChoice,
    lot: Lot,
) -> Result<InLot<EvaluationTask>> {
    ensure!(!choice.scorers.is_empty(), InvalidArgument, "Choose at least one scorer.");
    check_range("The number of trees", choice.trees, 1, 500)?;
    let chosen = Vec::from_iter(choice.scorers.iter().copied());
    let share_a_model =
        |a: &Scorer, b: &Scorer| [a, b].iter().all(|one| matches!(one, Scorer::Topics | Scorer::Shares));
    let parts = chosen.chunk_by(share_a_model).collect();
    let scorers = lot.share(parts, |part| part.iter().copied().map(effort).sum()).concat();
    let (mut split, _) =
        split(workspace, plan, files, scorers.iter().any(|scorer| scorer.style_method().is_some()))?;
    if !choice.with_years {
        split.hide_years();
    }
    Ok(InLot(lot, EvaluationTask { split, choice, scorers, settings: workspace.settings().clone() }))
}

impl Task for EvaluationTask {
    type Job = Partial<Evaluation>;

    fn start(self) -> Result<Self::Job> {
        Ok(Partial::of(Script::new(|pace: Pace<Evaluation>| async move {
            pace.show(|evaluation| {
                (evaluation.split, evaluation.choice) = (Some(self.split.report.clone()), self.choice.clone())
            });
            let total: f32 = self.scorers.iter().map(|&scorer| effort(scorer)).sum();
            let (mut done, mut topic_model) = (0.0, None);
            for &scorer in &self.scorers {
                let turn = pace.part(done / total..(done + effort(scorer)) / total);
                let outcome = self.evaluate(scorer, &mut topic_model, &turn).await;
                let outcome = outcome.unwrap_or_else(|error| Outcome::Failed { reason: error.to_string() });
                pace.show(|evaluation| evaluation.rows.push(ScorerResult { scorer, outcome }));
                done += effort(scorer);
            }
            Ok(())
        })))
    }
}

impl EvaluationTask {
    /// Two scorers read one topic model, which `topic_model` keeps with its training time.
    async fn evaluate(
        &self,
        scorer: Scorer,
        topic_model: &mut Option<(TopicModel, f32)>,
        pace: &Pace<Evaluation>,
    ) -> Result<Outcome> {
        let (dataset, seed) = (&self.split.training, self.settings.seed);
        let (training, measuring) = (&pace.part(0.0..0.5), &pace.part(0.5..1.0));
        let start = Instant::now();
        let scorer: Box<dyn AuthorScorer> = match scorer {
            Scorer::Prolific | Scorer::TfIdf | Scorer::Tree | Scorer::Forest => {
                let baseline = scorer.baseline(dataset, self.choice.trees, seed, training).await;
                baseline.expect("these scorers are baselines")
            }
            Scorer::Style | Scorer::Delta => {
                let StyleTexts { training: samples, measured } =
                    self.split.style.as_ref().expect("it was chosen");
                let style = Style::fit(samples.clone(), dataset.author_count, training).await;
                let (seconds, method) =
                    (start.elapsed().as_secs_f32(), scorer.style_method().expect("it goes by style"));
                let scores = |paper: usize| style.judge(&measured[paper], method).scores;
                let accuracy = self.split.measure_scores(scores, measuring).await?;
                return Ok(Outcome::Measured { seconds, accuracy });
            }
            Scorer::Match => {
                let job = MatchTask::new(Arc::clone(dataset), seed).start()?;
                Box::new(training.drive("Training the match model", job).await?)
            }
            Scorer::Ranking => {
                let job = RankingTask::new(Arc::clone(dataset), &self.settings.ranking, seed)?.start()?;
                Box::new(training.drive("Training the ranking model", job).await?)
            }
            Scorer::Topics | Scorer::Shares => {
                let (model, seconds) = match topic_model {
                    Some(trained) => trained,
                    None => {
                        let job = topics::train(Arc::clone(dataset), &self.settings.topics, seed)?;
                        let model = training.drive("Finding topics", job).await?;
                        topic_model.insert((model, start.elapsed().as_secs_f32()))
                    }
                };
                let shares = model.unequal_shares();
                let scorer: &dyn AuthorScorer = if scorer == Scorer::Shares { &shares } else { model };
                return self.measured(scorer, *seconds, measuring).await;
            }
        };
        self.measured(scorer.as_ref(), start.elapsed().as_secs_f32(), measuring).await
    }

    async fn measured(
        &self,
        scorer: &dyn AuthorScorer,
        seconds: f32,
        pace: &Pace<Evaluation>,
    ) -> Result<Outcome> {
        Ok(Outcome::Measured { seconds, accuracy: self.split.measure(scorer, pace).await? })
    }
}
