//! All scorers trained and measured on one split, one after another, so that their times compare.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tsify::Tsify;
use web_time::Instant;

use super::HeldOutFiles;
use super::plan::{SplitReport, TrialPlan};
use super::trial::Trial;
use crate::corpus::AuthorScorer;
use crate::error::{Result, check_range, ensure};
use crate::evaluate::{Estimates, Forest, MostProlific};
use crate::job::{Pace, Script, Task};
use crate::matching::{MatchTask, TfIdf};
use crate::project::{Project, Settings};
use crate::ranking::RankingTask;
use crate::topics::{self, TopicModel};

/// In the order of their turns, which leaves the slowest for last.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Contestant {
    Prolific,
    Tfidf,
    Match,
    Ranking,
    Tree,
    Forest,
    Topics,
    Shares,
}

impl Contestant {
    /// A rough share of the time, for the progress bar.
    fn effort(self) -> f32 {
        match self {
            Self::Prolific | Self::Tfidf => 1.0,
            Self::Ranking | Self::Tree | Self::Forest => 3.0,
            Self::Match | Self::Shares => 10.0,
            Self::Topics => 20.0,
        }
    }
}

/// Who takes part.
#[derive(Debug, Clone, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Lineup {
    #[tsify(type = "Contestant[]")]
    pub(super) contestants: BTreeSet<Contestant>,
    /// The size of the random forest.
    pub(super) trees: u32,
    /// Whether the measured papers come with their years, which only the match model reads.
    pub(super) with_years: bool,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct ContestTask {
    trial: Trial,
    lineup: Lineup,
    settings: Settings,
}

/// The contest so far. It is the job's live view, so Stop keeps every finished row.
#[derive(Debug, Clone, Default, Serialize, Tsify)]
pub(crate) struct Standings {
    pub(super) split: Option<SplitReport>,
    pub(super) rows: Vec<Standing>,
}

#[derive(Debug, Clone, Serialize, Tsify)]
pub(crate) struct Standing {
    pub(super) contestant: Contestant,
    pub(super) outcome: Outcome,
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub(crate) enum Outcome {
    /// `seconds` is the time of training alone.
    Measured { seconds: f32, accuracy: Estimates },
    /// One that cannot be trained, such as a topic model too large for memory, does not end the contest.
    Failed { reason: String },
}

impl Project {
    pub(crate) fn contest_task(
        &self,
        plan: TrialPlan,
        files: &HeldOutFiles,
        lineup: Lineup,
    ) -> Result<ContestTask> {
        ensure!(!lineup.contestants.is_empty(), "Choose at least one scorer.");
        check_range("The number of trees", lineup.trees, 1, 500)?;
        let (mut trial, _) = self.trial(plan, files)?;
        if !lineup.with_years {
            trial.hide_years();
        }
        Ok(ContestTask { trial, lineup, settings: self.settings.clone() })
    }
}

impl Task for ContestTask {
    type Job = Script<(), Standings>;

    fn start(self) -> Result<Self::Job> {
        Ok(Script::new(|pace: Pace<Standings>| async move {
            pace.show(|standings| standings.split = Some(self.trial.report.clone()));
            let total: f32 = self.lineup.contestants.iter().map(|contestant| contestant.effort()).sum();
            let (mut done, mut topic_model) = (0.0, None);
            for &contestant in &self.lineup.contestants {
                let turn = pace.part(done / total..(done + contestant.effort()) / total);
                let outcome = self.take_turn(contestant, &mut topic_model, &turn).await;
                let outcome = outcome.unwrap_or_else(|error| Outcome::Failed { reason: error.to_string() });
                pace.show(|standings| standings.rows.push(Standing { contestant, outcome }));
                done += contestant.effort();
            }
            Ok(())
        }))
    }
}

impl ContestTask {
    /// Two scorers read one topic model, which `topic_model` keeps with its training time.
    async fn take_turn(
        &self,
        contestant: Contestant,
        topic_model: &mut Option<(TopicModel, f32)>,
        pace: &Pace<Standings>,
    ) -> Result<Outcome> {
        let (dataset, seed) = (&self.trial.training, self.settings.seed);
        let (training, measuring) = (&pace.part(0.0..0.5), &pace.part(0.5..1.0));
        let start = Instant::now();
        let scorer: Box<dyn AuthorScorer> = match contestant {
            Contestant::Prolific => Box::new(MostProlific::new(dataset)),
            Contestant::Tfidf => Box::new(TfIdf::new(dataset)),
            Contestant::Tree => Box::new(Forest::single_tree(dataset, training).await),
            Contestant::Forest => Box::new(Forest::random(dataset, self.lineup.trees, seed, training).await),
            Contestant::Match => {
                let job = MatchTask::new(Arc::clone(dataset), seed).start()?;
                Box::new(training.drive("Training the match model", job).await?)
            }
            Contestant::Ranking => {
                let job = RankingTask::new(Arc::clone(dataset), &self.settings.ranking, seed)?.start()?;
                Box::new(training.drive("Training the ranking model", job).await?)
            }
            Contestant::Topics | Contestant::Shares => {
                let (model, seconds) = match topic_model {
                    Some(trained) => trained,
                    None => {
                        let job = topics::train(Arc::clone(dataset), &self.settings.topics, seed)?;
                        let model = training.drive("Finding topics", job).await?;
                        topic_model.insert((model, start.elapsed().as_secs_f32()))
                    }
                };
                let shares = model.unequal_shares();
                let scorer: &dyn AuthorScorer =
                    if contestant == Contestant::Shares { &shares } else { model };
                return self.measured(scorer, *seconds, measuring).await;
            }
        };
        self.measured(scorer.as_ref(), start.elapsed().as_secs_f32(), measuring).await
    }

    async fn measured(
        &self,
        scorer: &dyn AuthorScorer,
        seconds: f32,
        pace: &Pace<Standings>,
    ) -> Result<Outcome> {
        Ok(Outcome::Measured { seconds, accuracy: self.trial.measure(scorer, pace).await? })
    }
}
