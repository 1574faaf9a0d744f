//! The project's topics: how they are trained, named and shown.

pub(crate) mod listing;
pub(crate) mod mixtures;
mod names;
#[cfg(test)]
pub(super) mod tests;
mod training;

use std::collections::BTreeMap;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

pub(crate) use self::names::GivenNames;
use crate::corpus::Vocabulary;
use crate::math::best_rows;
use crate::topics::TopicModel;
use crate::topics::describe::Usage;

/// The topic model, and what the user calls its topics.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Topics {
    model: TopicModel,
    names: BTreeMap<usize, String>,
    #[serde(skip)]
    derived: Derived,
}

/// What is worked out from the leading chain when it is first needed.
#[derive(Clone, Default)]
struct Derived {
    words: OnceLock<Vec<Vec<u32>>>,
    coherences: OnceLock<Vec<f32>>,
    usage: OnceLock<Usage>,
}

impl Topics {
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

    fn words<'a>(&self, topic: usize, vocabulary: &'a Vocabulary) -> impl Iterator<Item = &'a str> {
        self.likeliest_words()[topic].iter().map(|&word| vocabulary.word(word))
    }
}
