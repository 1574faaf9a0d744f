//! Which models a project has, whether they are up to date, and how new ones get in.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Project, map, topics};
use crate::corpus::Basis;
use crate::error::{Error, Result};
use crate::job::{Job, Progress, Task};
use crate::matching::{MatchModel, Style};
use crate::ranking::{RankingModel, RankingTask};

/// One of the three models that a project can hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Model {
    /// Word and author vectors, for maps and word lists.
    Ranking,
    /// The best scorer, for attribution, recommendation and reviewers.
    Match,
    /// The Author-Topic model.
    Topics,
}

impl Model {
    pub(crate) const ALL: [Self; 3] = [Self::Ranking, Self::Match, Self::Topics];

    pub(super) fn missing(self) -> Error {
        let name = match self {
            Self::Ranking => "ranking",
            Self::Match => "match",
            Self::Topics => "topic",
        };
        Error::new(format!("This needs the {name} model, which has not been trained yet."))
    }
}

/// The models of one revision of the corpus. They share their word and author rows.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Models {
    pub(super) revision: u32,
    pub(super) basis: Basis,
    pub(super) with_old_settings: BTreeSet<Model>,
    pub(super) ranking: Option<RankingModel>,
    pub(super) matching: Option<MatchModel>,
    pub(super) topics: Option<topics::Topics>,
    pub(super) map: map::MapState,
    /// Made from the texts on first use.
    #[serde(skip)]
    pub(super) style: OnceLock<Arc<Style>>,
}

impl Models {
    fn untrained(revision: u32, basis: Basis, map: map::MapState) -> Self {
        let (with_old_settings, style) = Default::default();
        Self { revision, basis, with_old_settings, ranking: None, matching: None, topics: None, map, style }
    }

    pub(super) fn has(&self, model: Model) -> bool {
        match model {
            Model::Ranking => self.ranking.is_some(),
            Model::Match => self.matching.is_some(),
            Model::Topics => self.topics.is_some(),
        }
    }

    pub(super) fn ranking(&self) -> Result<&RankingModel> {
        self.ranking.as_ref().ok_or_else(|| Model::Ranking.missing())
    }

    pub(super) fn matching(&self) -> Result<&MatchModel> {
        self.matching.as_ref().ok_or_else(|| Model::Match.missing())
    }

    pub(super) fn topics(&self) -> Result<&topics::Topics> {
        self.topics.as_ref().ok_or_else(|| Model::Topics.missing())
    }
}

impl Project {
    /// Trains the given models afresh, reporting progress to `watch`.
    pub fn train(&mut self, models: &[Model], mut watch: impl FnMut(&Progress)) -> Result<()> {
        for model in models {
            match model {
                Model::Ranking => {
                    let trained = self.ranking_task(false)?.start()?.run(&mut watch)?;
                    self.install_ranking(trained)?;
                }
                Model::Match => self.train_match(&mut watch)?,
                Model::Topics => self.train_topics(&mut watch)?,
            }
        }
        Ok(())
    }

    /// The last finished models, up to date or not.
    pub(super) fn models(&self) -> Result<&Models> {
        self.models.as_ref().ok_or_else(|| Error::new("Nothing has been trained yet."))
    }

    /// The models, if they were trained on the corpus as it is now.
    pub(super) fn current_models(&self) -> Option<&Models> {
        self.models.as_ref().filter(|models| models.revision == self.revision)
    }

    pub(super) fn is_up_to_date(&self, model: Model) -> bool {
        self.current_models()
            .is_some_and(|models| models.has(model) && !models.with_old_settings.contains(&model))
    }

    /// The basis of the corpus as it is now: what a new model or an audit works on.
    pub(super) fn current_basis(&self) -> Result<&Basis> {
        if let Some(models) = self.current_models() {
            return Ok(&models.basis);
        }
        let next = self.next_basis.get_or_init(|| Basis::new(&self.corpus, &self.settings.words));
        next.as_ref().map_err(Error::clone)
    }

    /// Where to put a model trained on [`Self::current_basis`]. Models of an earlier revision give way.
    pub(super) fn make_room_for(&mut self, model: Model) -> Result<&mut Models> {
        if self.current_models().is_none() {
            let map = self.models.as_ref().map(|old| old.map.afresh()).unwrap_or_default();
            self.models = Some(Models::untrained(self.revision, self.current_basis()?.clone(), map));
            self.next_basis.take();
        }
        let models = self.models.as_mut().expect("they are current or were just made");
        models.with_old_settings.remove(&model);
        Ok(models)
    }

    /// With `resume`, an up-to-date model is trained further.
    pub(crate) fn ranking_task(&self, resume: bool) -> Result<RankingTask> {
        let dataset = Arc::clone(&self.current_basis()?.dataset);
        if resume && self.is_up_to_date(Model::Ranking) {
            return Ok(RankingTask::resume(dataset, self.models()?.ranking()?.clone()));
        }
        RankingTask::new(dataset, &self.settings.ranking, self.settings.seed)
    }

    pub(crate) fn install_ranking(&mut self, ranking: RankingModel) -> Result<()> {
        let models = self.make_room_for(Model::Ranking)?;
        models.ranking = Some(ranking);
        models.map = models.map.afresh();
        Ok(())
    }
}
