use std::collections::BTreeMap;
use std::sync::OnceLock;

use super::{Model, Workspace};
use crate::corpus::{Basis, Dataset, PaperId, Vocabulary};
use crate::error::Result;
use crate::math::best_rows;
use crate::models::topics::describe::{Usage, coherences};
use crate::models::topics::{Chain, TopicModel};
use crate::stored::stored;
use crate::terms::Terms;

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
    described: OnceLock<Described>,
}

/// For each topic but the background, the papers that it leads and the name that their terms give it.
#[derive(Clone)]
pub(crate) struct Described {
    pub(crate) papers: Vec<Vec<PaperId>>,
    names: Vec<String>,
}

impl Topics {
    pub(super) fn new(model: TopicModel) -> Self {
        Self { model, names: BTreeMap::new(), derived: Derived::default() }
    }

    pub(super) fn merge(&mut self, chain: Chain) {
        if chain.is_leading() {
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
        let leading =
            |author| best_rows(&estimate.author_topics(author)[..self.model.plan().subjects()], 1)[0].0;
        (0..estimate.author_count() as u32).map(leading).collect()
    }

    pub(super) fn forget_terms(&mut self) {
        self.derived.described.take();
    }

    pub(crate) fn described(&self, basis: &Basis, terms: &Terms) -> &Described {
        self.derived.described.get_or_init(|| {
            let mut papers = vec![Vec::new(); self.model.plan().subjects()];
            for (&paper, topic) in basis.papers.iter().zip(&self.usage(&basis.dataset).leading) {
                topic.inspect(|&topic| papers[topic as usize].push(paper));
            }
            let mut names = terms.name_groups(&papers);
            // A topic that leads no paper has only its words.
            for (topic, name) in names.iter_mut().enumerate().filter(|(_, name)| name.is_empty()) {
                *name = self.words(topic, &basis.vocabulary).take(3).collect::<Vec<_>>().join(", ");
            }
            Described { papers, names }
        })
    }

    /// The user's name for a topic, or else that of its terms.
    pub(crate) fn name<'a>(&'a self, topic: usize, described: &'a Described) -> &'a str {
        self.names.get(&topic).unwrap_or(&described.names[topic])
    }

    /// For each topic but the background, its number from 1 and its name.
    pub(crate) fn display_names(&self, described: &Described) -> Vec<String> {
        (0..described.names.len())
            .map(|topic| format!("{}. {}", topic + 1, self.name(topic, described)))
            .collect()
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
