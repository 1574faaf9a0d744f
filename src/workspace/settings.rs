use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Model, Workspace};
use crate::corpus::WordSettings;
use crate::error::Result;
use crate::models::ranking::RankingSettings;
use crate::models::topics::TopicSettings;

/// Everything that decides what training gives, apart from the corpus.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[non_exhaustive]
pub struct Settings {
    /// The same seed gives the same models on any machine.
    pub seed: u32,
    pub words: WordSettings,
    pub ranking: RankingSettings,
    pub topics: TopicSettings,
}

impl Workspace {
    pub(crate) fn settings(&self) -> &Settings {
        &self.settings
    }

    pub(crate) fn set_settings(&mut self, settings: Settings) -> Result<()> {
        settings.words.check()?;
        settings.ranking.check()?;
        settings.topics.check()?;
        let old = std::mem::replace(&mut self.settings, settings);
        if (old.seed, &old.words) != (self.settings.seed, &self.settings.words) {
            self.start_revision();
        }
        self.early_chains.retain(|_| old.topics == self.settings.topics);
        if let Some(models) = &mut self.models {
            models.with_old_settings.extend((old.ranking != self.settings.ranking).then_some(Model::Ranking));
            models.with_old_settings.extend((old.topics != self.settings.topics).then_some(Model::Topics));
        }
        Ok(())
    }
}
