use std::collections::BTreeMap;
use std::sync::OnceLock;

use super::{Model, Workspace};
use crate::corpus::{Dataset, Vocabulary};
use crate::error::Result;
use crate::math::best_rows;
use crate::models::topics::describe::{Usage, coherences};
use crate::models::topics::{Chain, TopicModel};
use crate::stored::stored;

/// The topic model, and what the user calls its topics.
#[derive(Clone)]
pub(crate) struct Topics {
    model: TopicModel,
    pub(crate) names: BTreeMap<usize, String>,
    derived: Derived,
}
stored!(Topics { "model": model, "names": names, ..derived });

/// What is worked out from the leading chain when it is first needed.
#[derive(Clone, Default)]
struct Derived {
    words: OnceLock<Vec<Vec<u32>>>,
    coherences: OnceLock<Vec<f32>>,
    usage: OnceLock<Usage>,
}

impl Topics {
    pub(super) fn new(model: TopicModel) -> Self {
        Self { model, names: BTreeMap::new(), derived: Derived::default() }
    }

    pub(super) fn merge(&mut self, chain: Chain) {
        if chain.can_lead() {
            self.derived = Derived::default();
        }
        self.model.merge(chain);
    }

    pub(crate) fn coherences(&self, dataset: &Dataset) -> &[f32] {
        self.derived.coherences.get_or_init(|| coherences(self.likeliest_words(), dataset))
    }

    pub(crate) fn usage(&self, dataset: &Dataset) -> &Usage {
        self.derived.usage.get_or_init(|| self.model.usage(dataset))
    }

    pub(crate) fn model(&self) -> &TopicModel {
        &self.model
    }

    /// For each author row, the topic with most of their words.
    pub(crate) fn leading_topics(&self) -> Vec<u32> {
        let estimate = self.model.leading();
        let leading = |author| best_rows(estimate.author_topics(author), 1)[0].0;
        (0..estimate.author_count() as u32).map(leading).collect()
    }

    /// For each topic, its number from 1 and its name: the user's, or else its first words.
    pub(crate) fn display_names(&self, vocabulary: &Vocabulary) -> Vec<String> {
        let display_name = |topic| {
            let first_words = || self.words(topic, vocabulary).take(3).collect::<Vec<_>>().join(", ");
            format!("{}. {}", topic + 1, self.names.get(&topic).cloned().unwrap_or_else(first_words))
        };
        (0..self.model.plan().topics).map(display_name).collect()
    }

    /// For each topic, its ten likeliest words.
    pub(crate) fn likeliest_words(&self) -> &[Vec<u32>] {
        self.derived.words.get_or_init(|| self.model.leading().likeliest_words())
    }

    pub(crate) fn words<'a>(
        &self,
        topic: usize,
        vocabulary: &'a Vocabulary,
    ) -> impl Iterator<Item = &'a str> {
        self.likeliest_words()[topic].iter().map(|&word| vocabulary.word(word))
    }
}

impl Workspace {
    pub(crate) fn topic_names_mut(&mut self) -> Result<&mut BTreeMap<usize, String>> {
        let topics = self.generations.iter_mut().find_map(|models| models.topics.as_mut());
        Ok(&mut topics.ok_or_else(|| Model::Topics.missing())?.names)
    }
}
