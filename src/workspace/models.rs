//! Which models a project has, and whether they are up to date.

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Topics, Workspace};
use crate::corpus::{Basis, Corpus, Fingerprints};
use crate::error::{Error, Result, error};
use crate::job::Deferred;
use crate::models::matching::{MatchModel, Matcher};
use crate::models::ranking::RankingModel;
use crate::models::style::Style;
use crate::stored::stored;
use crate::{RankingSettings, TopicSettings};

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
    pub(crate) ranking: Option<RankingModel>,
    pub(crate) matching: Option<MatchModel>,
    pub(crate) topics: Option<Topics>,
    /// What those were trained with.
    pub(crate) ranking_settings: Option<RankingSettings>,
    pub(crate) topic_settings: Option<TopicSettings>,
    /// Made from the texts on first use.
    pub(super) style: Deferred<Style>,
    fingerprints: Arc<OnceLock<Fingerprints>>,
}
stored!(Models {
    "revision": revision, "basis": basis, "ranking": ranking, "matching": matching, "topics": topics,
    "ranking_settings": ranking_settings, "topic_settings": topic_settings, ..style, ..fingerprints
});

impl Models {
    pub(crate) fn untrained(revision: u32, basis: Basis) -> Self {
        let (ranking, matching, topics, ranking_settings, topic_settings, style, fingerprints) =
            Default::default();
        Self {
            revision,
            basis,
            ranking,
            matching,
            topics,
            ranking_settings,
            topic_settings,
            style,
            fingerprints,
        }
    }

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

    pub(super) fn fingerprints(&self, corpus: &Corpus) -> &Fingerprints {
        self.fingerprints.get_or_init(|| Fingerprints::new(corpus, &self.basis.papers))
    }

    pub(crate) fn topics(&self) -> Result<&Topics> {
        self.topics.as_ref().ok_or_else(|| Model::Topics.missing())
    }
}

impl Workspace {
    /// The generation that has this model, up to date or not.
    pub(crate) fn models(&self, model: Model) -> Result<&Models> {
        self.generations.iter().find(|models| models.has(model)).ok_or_else(|| model.missing())
    }

    /// For what needs a vocabulary and rows, but no model in particular.
    pub(crate) fn latest_models(&self) -> Result<&Models> {
        self.generations.last().ok_or_else(|| error!(Untrained, "Nothing has been trained yet."))
    }

    pub(crate) fn is_up_to_date(&self, model: Model) -> bool {
        let has_settings = |models: &Models| match model {
            Model::Ranking => models.ranking_settings.as_ref() == Some(&self.settings.ranking),
            Model::Match => true,
            Model::Topics => models.topic_settings.as_ref() == Some(&self.settings.topics),
        };
        self.models(model).is_ok_and(|models| models.revision == self.revision && has_settings(models))
    }

    /// The basis of the corpus as it is now: what a new model or an audit works on.
    pub(crate) fn current_basis(&self) -> Result<&Basis> {
        if let Some(models) = self.generations.iter().find(|models| models.revision == self.revision) {
            return Ok(&models.basis);
        }
        let next = self.next_basis.get_or_init(|| Basis::new(&self.corpus, &self.settings.words));
        next.as_ref().map_err(Error::clone)
    }

    /// Where to put a model trained on [`Self::current_basis`]. Its predecessor of another revision gives way.
    pub(super) fn make_room_for(&mut self, model: Model) -> Result<&mut Models> {
        let mut current = match self.generations.iter().position(|models| models.revision == self.revision) {
            Some(place) => self.generations.remove(place),
            None => Models::untrained(self.revision, self.current_basis()?.clone()),
        };
        self.next_basis.take();
        match model {
            Model::Ranking => current.ranking_settings = Some(self.settings.ranking.clone()),
            Model::Match => {}
            Model::Topics => current.topic_settings = Some(self.settings.topics.clone()),
        }
        self.generations.retain_mut(|old| {
            old.ranking.take_if(|_| model == Model::Ranking);
            old.matching.take_if(|_| model == Model::Match);
            old.topics.take_if(|_| model == Model::Topics);
            Model::ALL.into_iter().any(|model| old.has(model))
        });
        Ok(self.generations.push_mut(current))
    }
}
