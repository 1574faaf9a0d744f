//! The project's topics.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use super::{Model, Project};
use crate::corpus::Vocabulary;
use crate::error::Result;
use crate::job::{Job, Progress};
use crate::math::{best, best_rows};
use crate::topics::{self, TopicModel};

/// The topic model, and what the user calls its topics.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Topics {
    model: TopicModel,
    names: BTreeMap<usize, String>,
    #[serde(skip)]
    labels: OnceLock<Vec<String>>,
}

impl Topics {
    pub(crate) fn model(&self) -> &TopicModel {
        &self.model
    }

    /// For each author row, the topic with most of their words.
    pub(crate) fn leading_topics(&self) -> Vec<u32> {
        let estimate = self.model.leading();
        (0..estimate.author_count() as u32)
            .map(|author| best_rows(estimate.author_topics(author), 1)[0].0)
            .collect()
    }

    /// For each topic, its number from 1 and its name: the user's, or else its first words.
    pub(crate) fn display_names(&self, vocabulary: &Vocabulary) -> Vec<String> {
        let estimate = self.model.leading();
        let label = |topic: usize| {
            let counts = (0..vocabulary.len() as u32).map(|word| (word, estimate.phi(word)[topic]));
            best(counts, 3).into_iter().map(|(word, _)| vocabulary.word(word)).collect::<Vec<_>>().join(", ")
        };
        let labels = self.labels.get_or_init(|| (0..estimate.topic_count()).map(label).collect());
        let named = |(topic, label)| format!("{}. {}", topic + 1, self.names.get(&topic).unwrap_or(label));
        labels.iter().enumerate().map(named).collect()
    }
}

impl Project {
    pub(super) fn train_topics(&mut self, watch: impl FnMut(&Progress)) -> Result<()> {
        let dataset = Arc::clone(&self.current_basis()?.dataset);
        let model = topics::train(dataset, &self.settings.topics, self.settings.seed)?.run(watch)?;
        self.make_room_for(Model::Topics)?.topics =
            Some(Topics { model, names: BTreeMap::new(), labels: OnceLock::new() });
        Ok(())
    }
}
