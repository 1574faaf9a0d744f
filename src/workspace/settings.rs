use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Action, People, Workspace};
use crate::corpus::WordSettings;
use crate::error::Result;
use crate::models::ranking::RankingSettings;
use crate::models::topics::TopicSettings;
use crate::prose::listed;
use crate::terms::TermSettings;

/// Everything that decides what training gives, apart from the corpus.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[non_exhaustive]
pub struct Settings {
    /// The same seed gives the same models on any machine.
    pub seed: u32,
    #[serde(default = "People::of_format_1")]
    pub people: People,
    pub words: WordSettings,
    pub ranking: RankingSettings,
    pub topics: TopicSettings,
    #[serde(default)]
    pub terms: TermSettings,
}

impl Workspace {
    pub(crate) fn settings(&self) -> &Settings {
        &self.settings
    }

    pub(crate) fn change_settings(&self, settings: Settings) -> Result<Action> {
        settings.words.check()?;
        settings.ranking.check()?;
        settings.topics.check()?;
        let description = describe(&self.settings, &settings);
        Ok(Action { settings: (settings != self.settings).then_some(settings), ..Action::new(description) })
    }
}

fn describe(old: &Settings, new: &Settings) -> String {
    let gained = |new: &[String], old: &[String]| -> Vec<_> {
        let old: BTreeSet<_> = old.iter().collect();
        new.iter().filter(|word| !old.contains(word)).map(|word| format!("“{word}”")).collect()
    };
    let (was, is) = (&old.words, &new.words);
    let stopped = gained(&is.stop_words, &was.stop_words);
    let kept = [gained(&was.stop_words, &is.stop_words), gained(&is.kept_words, &was.kept_words)].concat();
    let parts = [
        ("words", was != is),
        ("terms", old.terms != new.terms),
        ("people", old.people != new.people),
        ("the seed", old.seed != new.seed),
        ("the ranking model", old.ranking != new.ranking),
        ("topics", old.topics != new.topics),
    ];
    match () {
        () if !stopped.is_empty() => format!("Stopped {}.", listed(stopped)),
        () if !kept.is_empty() => format!("Kept {} in use.", listed(kept)),
        () if was.stop_lists != is.stop_lists => "Changed the stop lists.".to_owned(),
        () => format!(
            "Changed the settings for {}.",
            listed(parts.iter().filter(|part| part.1).map(|part| part.0))
        ),
    }
}
