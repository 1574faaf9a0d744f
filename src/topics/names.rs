//! The names that the user gives to topics. They outlive a model, and pass to its successor's like topics.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::TopicView;
use crate::error::{Result, ensure};
use crate::math::best;
use crate::workspace::{Action, Model, Models, Workspace};

const LONGEST_NAME: usize = 80;

/// Each name with the likeliest words of the topic that it was given to.
#[derive(Default, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct GivenNames(BTreeMap<String, Vec<String>>);

impl GivenNames {
    /// A name goes to the topic that has most of its words, if that is more than half of them.
    pub(crate) fn pass_on(&self, workspace: &mut Workspace) {
        let Ok(Models { basis, topics: Some(topics), .. }) = workspace.models(Model::Topics) else { return };
        let mut claims = Vec::new();
        for (name, words) in &self.0 {
            let shared = |topic| {
                topics.words(topic, &basis.vocabulary).filter(|&word| words.iter().any(|own| own == word))
            };
            let overlaps = (0..topics.model().plan().subjects())
                .map(|topic| ((topic, name), shared(topic).count() as f32));
            claims.extend(overlaps.filter(|&(_, overlap)| 2.0 * overlap > words.len() as f32));
        }
        let mut names = BTreeMap::new();
        for ((topic, name), _) in best(claims, usize::MAX) {
            if !names.values().any(|given| given == name) {
                names.entry(topic).or_insert_with(|| name.clone());
            }
        }
        *workspace.topic_names_mut().expect("there are topics") = names;
    }

    /// The names that no topic of the present model has, each with the words of the topic that had it.
    pub(crate) fn without_topic(&self, view: &TopicView<'_>) -> Vec<FormerTopic> {
        let unused =
            self.0.iter().filter(|(name, _)| !view.topics.names.values().any(|given| given == *name));
        unused.map(|(name, words)| FormerTopic { name: name.clone(), words: words.clone() }).collect()
    }

    pub(crate) fn in_use(&self, workspace: &Workspace) -> Self {
        let mut names = self.clone();
        names.0.retain(|name, _| {
            TopicView::new(workspace).is_ok_and(|view| view.topics.names.values().any(|given| given == name))
        });
        names
    }

    /// An empty name brings back the name that the topic's terms give it.
    pub(crate) fn name_topic(&self, view: &TopicView<'_>, topic: usize, name: &str) -> Result<Action<Self>> {
        let name = name.trim();
        ensure!(
            name.chars().count() <= LONGEST_NAME,
            Limit,
            "A topic's name can have at most {LONGEST_NAME} characters."
        );
        view.check(topic)?;
        let is_taken = view.topics.names.iter().any(|(&other, given)| other != topic && given == name);
        ensure!(!is_taken, InvalidArgument, "Another topic is already called “{name}”.");
        let (mut names, old) = (self.clone(), view.topics.names.get(&topic));
        old.inspect(|&old| _ = names.0.remove(old));
        let words = view.topics.words(topic, &view.basis.vocabulary).map(str::to_owned).collect();
        names.0.extend((!name.is_empty()).then(|| (name.to_owned(), words)));
        let description = match old.filter(|_| name.is_empty()) {
            Some(old) => format!("Took the name “{old}” off its topic."),
            None => format!("Named a topic “{name}”."),
        };
        Ok(Action::new(description).own((names != *self).then_some(names)))
    }

    pub(crate) fn forget(&self, name: &str) -> Action<Self> {
        let mut names = self.clone();
        Action::new(format!("Dropped the topic name “{name}”.")).own(names.0.remove(name).map(|_| names))
    }
}

#[derive(Serialize, Tsify)]
pub(crate) struct FormerTopic {
    pub(super) name: String,
    words: Vec<String>,
}
