//! Which models a project has, and whether they are up to date.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Topics, Workspace};
use crate::corpus::Basis;
use crate::error::{Error, Result, ensure, error};
use crate::models::matching::{MatchModel, Matcher};
use crate::models::ranking::RankingModel;
use crate::models::style::Style;

/// One of the three models that a project can hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Tsify)]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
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
    pub const ALL: [Self; 3] = [Self::Ranking, Self::Match, Self::Topics];

    pub(crate) fn missing(self) -> Error {
        let name = match self {
            Self::Ranking => "ranking",
            Self::Match => "match",
            Self::Topics => "topic",
        };
        error!(Untrained, "This needs the {name} model, which has not been trained yet.")
    }
}

/// The models of one revision of the corpus. They share their word and author rows.
#[derive(Clone)]
pub(crate) struct Models {
    pub(crate) revision: u32,
    pub(crate) basis: Basis,
    pub(crate) with_old_settings: BTreeSet<Model>,
    pub(crate) ranking: Option<RankingModel>,
    pub(crate) matching: Option<MatchModel>,
    pub(crate) topics: Option<Topics>,
    /// Made from the texts on first use.
    pub(crate) style: OnceLock<Arc<Style>>,
}

impl Models {
    pub(crate) fn has(&self, model: Model) -> bool {
        match model {
            Model::Ranking => self.ranking.is_some(),
            Model::Match => self.matching.is_some(),
            Model::Topics => self.topics.is_some(),
        }
    }

    pub(crate) fn ranking(&self) -> Result<&RankingModel> {
        self.ranking.as_ref().ok_or_else(|| Model::Ranking.missing())
    }

    pub(crate) fn matching(&self) -> Result<&MatchModel> {
        self.matching.as_ref().ok_or_else(|| Model::Match.missing())
    }

    pub(crate) fn matcher(&self) -> Result<&Matcher> {
        Ok(self.matching()?.matcher(&self.basis.dataset))
    }

    pub(crate) fn topics(&self) -> Result<&Topics> {
        self.topics.as_ref().ok_or_else(|| Model::Topics.missing())
    }
}

impl Workspace {
    /// The last finished models, up to date or not.
    pub(crate) fn models(&self) -> Result<&Models> {
        self.models.as_ref().ok_or_else(|| error!(Untrained, "Nothing has been trained yet."))
    }

    pub(crate) fn style(&self) -> Result<&Style> {
        let Models { basis, style, .. } = self.models()?;
        let has_texts = basis.papers.iter().any(|&paper| !self.corpus.record(paper).text.is_empty());
        ensure!(
            has_texts,
            TooLittleData,
            "Style is judged from the papers' texts, and this project has only their titles."
        );
        Ok(style.get_or_init(|| Arc::new(Style::new(&self.corpus, basis))))
    }

    /// The models, if they were trained on the corpus as it is now.
    pub(crate) fn current_models(&self) -> Option<&Models> {
        self.models.as_ref().filter(|models| models.revision == self.revision)
    }

    pub(crate) fn is_up_to_date(&self, model: Model) -> bool {
        self.current_models()
            .is_some_and(|models| models.has(model) && !models.with_old_settings.contains(&model))
    }

    /// The basis of the corpus as it is now: what a new model or an audit works on.
    pub(crate) fn current_basis(&self) -> Result<&Basis> {
        if let Some(models) = self.current_models() {
            return Ok(&models.basis);
        }
        let next = self.next_basis.get_or_init(|| Basis::new(&self.corpus, &self.settings.words));
        next.as_ref().map_err(Error::clone)
    }

    /// Where to put a model trained on [`Self::current_basis`]. Models of an earlier revision give way.
    pub(super) fn make_room_for(&mut self, model: Model) -> Result<&mut Models> {
        if self.current_models().is_none() {
            let (revision, basis) = (self.revision, self.current_basis()?.clone());
            let (with_old_settings, ranking, matching, topics, style) = Default::default();
            self.models =
                Some(Models { revision, basis, with_old_settings, ranking, matching, topics, style });
            self.next_basis.take();
        }
        let models = self.models.as_mut().expect("they are current or were just made");
        models.with_old_settings.remove(&model);
        Ok(models)
    }
}
