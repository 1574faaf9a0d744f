//! The names that the user gives to topics. They outlive a model, and pass to its successor's like topics.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Topics;
use crate::corpus::Vocabulary;
use crate::error::{Result, ensure};
use crate::math::best;
use crate::project::{Model, Project};

const LONGEST_NAME: usize = 80;

/// Each name with the likeliest words of the topic that it was given to.
#[derive(Default, Clone, Serialize, Deserialize)]
pub(crate) struct GivenNames(BTreeMap<String, Vec<String>>);

impl GivenNames {
    /// A name goes to the topic that has most of its words, if that is more than half of them.
    pub(super) fn inherited_by(&self, topics: &Topics, vocabulary: &Vocabulary) -> BTreeMap<usize, String> {
        let heir = |words: &[String]| {
            let shared =
                |topic| topics.words(topic, vocabulary).filter(|&word| words.iter().any(|own| own == word));
            let overlaps = (0..topics.model.plan().topics).map(|topic| (topic, shared(topic).count() as f32));
            best(overlaps, 1).pop().filter(|&(_, overlap)| 2.0 * overlap > words.len() as f32)
        };
        self.0.iter().filter_map(|(name, words)| Some((heir(words)?.0, name.clone()))).collect()
    }
}

impl Project {
    /// An empty name brings back the topic's first words.
    pub(crate) fn name_topic(&mut self, topic: usize, name: &str) -> Result<()> {
        let name = name.trim();
        ensure!(
            name.chars().count() <= LONGEST_NAME,
            "A topic's name can have at most {LONGEST_NAME} characters."
        );
        let (basis, topics) = self.with_topic(topic)?;
        let words = topics.words(topic, &basis.vocabulary).map(str::to_owned).collect();
        let topics = self.models.as_mut().and_then(|models| models.topics.as_mut());
        let names = &mut topics.ok_or_else(|| Model::Topics.missing())?.names;
        let is_taken = names.iter().any(|(&other, given)| other != topic && given == name);
        ensure!(!is_taken, "Another topic is already called “{name}”.");
        if let Some(old) = names.remove(&topic) {
            self.topic_names.0.remove(&old);
        }
        if !name.is_empty() {
            names.insert(topic, name.to_owned());
            self.topic_names.0.insert(name.to_owned(), words);
        }
        Ok(())
    }
}
