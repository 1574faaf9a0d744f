//! The names that the user gives to topics. They outlive a model, and pass to its successor's like topics.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Basis, TopicView};
use crate::error::{Result, ensure};
use crate::math::best;
use crate::workspace::Workspace;

const LONGEST_NAME: usize = 80;

/// Each name with the likeliest words of the topic that it was given to.
#[derive(Default, Clone, Serialize, Deserialize)]
pub(crate) struct GivenNames(BTreeMap<String, Vec<String>>);

impl GivenNames {
    /// A name goes to the topic that has most of its words, if that is more than half of them.
    pub(crate) fn pass_on(&self, workspace: &mut Workspace) -> Result<()> {
        let TopicView { basis: Basis { vocabulary, .. }, topics, .. } = TopicView::new(workspace)?;
        let heir = |words: &[String]| {
            let shared =
                |topic| topics.words(topic, vocabulary).filter(|&word| words.iter().any(|own| own == word));
            let overlaps =
                (0..topics.model().plan().topics).map(|topic| (topic, shared(topic).count() as f32));
            best(overlaps, 1).pop().filter(|&(_, overlap)| 2.0 * overlap > words.len() as f32)
        };
        let names = self.0.iter().filter_map(|(name, words)| Some((heir(words)?.0, name.clone()))).collect();
        *workspace.topic_names_mut()? = names;
        Ok(())
    }

    /// An empty name brings back the topic's first words.
    pub(crate) fn name_topic(&mut self, workspace: &mut Workspace, topic: usize, name: &str) -> Result<()> {
        let name = name.trim();
        ensure!(
            name.chars().count() <= LONGEST_NAME,
            Limit,
            "A topic's name can have at most {LONGEST_NAME} characters."
        );
        let view = TopicView::new(workspace)?;
        view.check(topic)?;
        let words = view.topics.words(topic, &view.basis.vocabulary).map(str::to_owned).collect();
        let names = workspace.topic_names_mut()?;
        let is_taken = names.iter().any(|(&other, given)| other != topic && given == name);
        ensure!(!is_taken, InvalidArgument, "Another topic is already called “{name}”.");
        if let Some(old) = names.remove(&topic) {
            self.0.remove(&old);
        }
        if !name.is_empty() {
            names.insert(topic, name.to_owned());
            self.0.insert(name.to_owned(), words);
        }
        Ok(())
    }
}
