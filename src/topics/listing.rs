//! The list of topics, and each topic's words, authors, papers and years.

use serde::Serialize;
use tsify::Tsify;

use super::TopicView;
use crate::corpus::{AuthorLine, PaperLine};
use crate::error::{Result, check_range};
use crate::math::best;
use crate::models::topics::TopicPlan;

const RELEVANT_WORDS: usize = 20;
const LEADING_AUTHORS: usize = 30;
const AUTHORS_IN_LIST: usize = 3;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct TopicList {
    plan: TopicPlan,
    /// Of each chain that has started.
    sweeps: Vec<u32>,
    is_complete: bool,
    pub(super) topics: Vec<TopicLine>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct TopicLine {
    topic: usize,
    pub(super) display_name: String,
    given_name: Option<String>,
    /// Of all words in the corpus.
    share: f32,
    coherence: f32,
    pub(super) words: Vec<String>,
    authors: Vec<AuthorLine>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct TopicWord {
    word: String,
    in_topic: f32,
    overall: f32,
}

#[derive(Serialize, Tsify)]
pub(crate) struct TopicProfile {
    /// By their number of words in the topic, with that number and the topic's share of their mixture.
    authors: Vec<(AuthorLine, f32, f32)>,
    /// With the topic's share of their mixture.
    papers: Vec<(PaperLine, f32)>,
    /// The topic's share of each year's words.
    years: Vec<(i32, f32)>,
}

impl TopicView<'_> {
    pub(crate) fn topic_list(&self) -> TopicList {
        let Self { basis, topics, .. } = self;
        let (model, shares) = (topics.model(), topics.model().leading().topic_shares());
        let coherences = topics.coherences(&basis.dataset);
        let authors = model.leading().leading_authors(AUTHORS_IN_LIST);
        let line = |(topic, display_name): (usize, String)| TopicLine {
            topic,
            display_name,
            given_name: topics.names.get(&topic).cloned(),
            share: shares[topic],
            coherence: coherences[topic],
            words: topics.words(topic, &basis.vocabulary).map(str::to_owned).collect(),
            authors: self.author_lines(&authors[topic]).map(|(_, line)| line).collect(),
        };
        TopicList {
            plan: model.plan(),
            sweeps: model.sweeps(),
            is_complete: model.is_complete(),
            topics: topics.display_names(&basis.vocabulary).into_iter().enumerate().map(line).collect(),
        }
    }

    /// `lambda` runs from 0, for the words most exclusive to the topic, to 1, for its most frequent.
    pub(crate) fn topic_words(&self, topic: usize, lambda: f32) -> Result<Vec<TopicWord>> {
        check_range("The relevance", lambda, 0.0, 1.0)?;
        self.check(topic)?;
        let Self { basis, topics, .. } = self;
        let uses = topics.model().leading().relevant_words(topic, lambda, RELEVANT_WORDS).into_iter();
        let word = |number| basis.vocabulary.word(number).to_owned();
        Ok(uses
            .map(|used| TopicWord { word: word(used.word), in_topic: used.in_topic, overall: used.overall })
            .collect())
    }

    pub(crate) fn topic_profile(&self, topic: usize) -> Result<TopicProfile> {
        self.check(topic)?;
        let Self { basis, topics, .. } = self;
        let (estimate, dataset) = (topics.model().leading(), &basis.dataset);
        let usage = topics.usage(dataset);
        let author = |(row, line)| {
            let share = estimate.theta(row).nth(topic).unwrap_or_default();
            (line, estimate.author_topics(row)[topic], share)
        };
        let shares = usage.papers[topic].iter().map(|&row| row as usize).map(|row| {
            (basis.papers[row], estimate.paper_mixture(&dataset.words[row], &dataset.bylines[row])[topic])
        });
        let of_year = |(&year, counts): (&i32, &Vec<u32>)| {
            (year, counts[topic] as f32 / counts.iter().sum::<u32>() as f32)
        };
        Ok(TopicProfile {
            authors: self
                .author_lines(&estimate.leading_authors(LEADING_AUTHORS)[topic])
                .map(author)
                .collect(),
            papers: best(shares.filter(|&(paper, _)| self.corpus.has(paper)), usize::MAX)
                .into_iter()
                .map(|(paper, share)| (self.corpus.paper_line(paper), share))
                .collect(),
            years: usage.years.iter().map(of_year).collect(),
        })
    }
}
