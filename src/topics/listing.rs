//! The list of topics, and each topic's words, authors, papers and years.

use serde::Serialize;
use tsify::Tsify;

use super::TopicView;
use super::areas::TopicArea;
use crate::corpus::{AuthorLine, PaperId, PaperLine};
use crate::error::{Result, check_range};
use crate::math::best;
use crate::models::topics::TopicPlan;
use crate::terms::TermScore;

const RELEVANT_WORDS: usize = 20;
const LEADING_AUTHORS: usize = 30;
const TERMS_IN_LIST: usize = 10;
const AUTHORS_IN_LIST: usize = 3;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct TopicList {
    plan: TopicPlan,
    /// Of each chain that has started.
    sweeps: Vec<u32>,
    is_complete: bool,
    pub(super) topics: Vec<TopicLine>,
    /// Empty where the topics are few.
    areas: Vec<TopicArea>,
    background: Option<Background>,
}

/// The general vocabulary, which is no subject.
#[derive(Serialize, Tsify)]
pub(crate) struct Background {
    /// Of all words in the corpus.
    share: f32,
    words: Vec<String>,
}

/// A topic as a report would list it.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Topic {
    /// From 1.
    pub number: usize,
    pub name: String,
    /// Of the corpus's words outside the background.
    pub share: f32,
    /// The terms that set its papers apart.
    pub terms: Vec<String>,
    /// How many papers have it as their leading topic.
    pub papers: usize,
    /// The broad area that it belongs to, where there are many topics.
    pub area: Option<String>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct TopicLine {
    topic: usize,
    pub(super) display_name: String,
    name: String,
    given_name: Option<String>,
    /// Of the corpus's words outside the background.
    share: f32,
    /// How many papers it leads.
    papers: usize,
    coherence: f32,
    pub(super) terms: Vec<TermScore>,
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
        let (model, all_shares) = (topics.model(), topics.model().leading().topic_shares());
        let shares = model.of_subjects(all_shares.iter().copied());
        let words = |topic| topics.words(topic, &basis.vocabulary).map(str::to_owned).collect();
        let coherences = topics.coherences(&basis.dataset);
        let authors = model.leading().leading_authors(AUTHORS_IN_LIST);
        let line = |(topic, display_name): (usize, String)| TopicLine {
            topic,
            display_name,
            name: topics.name(topic, self.described).to_owned(),
            given_name: topics.names.get(&topic).cloned(),
            share: shares[topic],
            coherence: coherences[topic],
            papers: self.papers_led_by(topic).len(),
            terms: self.terms.distinctive(&self.described.papers[topic], TERMS_IN_LIST),
            words: words(topic),
            authors: self.author_lines(&authors[topic]).map(|(_, line)| line).collect(),
        };
        TopicList {
            plan: model.plan(),
            sweeps: model.sweeps(),
            is_complete: model.is_complete(),
            topics: topics.display_names(self.described).into_iter().enumerate().map(line).collect(),
            areas: self.areas(),
            background: all_shares
                .get(shares.len())
                .map(|&share| Background { share, words: words(shares.len()) }),
        }
    }

    pub(crate) fn report(&self) -> Vec<Topic> {
        let TopicList { topics, areas, .. } = self.topic_list();
        let topic = |line: TopicLine| Topic {
            number: line.topic + 1,
            name: line.name,
            share: line.share,
            terms: line.terms.into_iter().map(|term| term.term).collect(),
            papers: line.papers,
            area: areas.iter().find(|area| area.topics.contains(&line.topic)).map(|area| area.name.clone()),
        };
        topics.into_iter().map(topic).collect()
    }

    /// For each paper of the corpus, the number from 1 of the topic with most of its words.
    pub(crate) fn leading_topics(&self) -> impl Iterator<Item = Option<usize>> {
        let leading = &self.topics.usage(&self.basis.dataset).leading;
        self.corpus.papers().map(|paper| Some(leading[self.basis.paper_row(paper)? as usize]? as usize + 1))
    }

    /// The papers that a topic leads.
    pub(crate) fn topic_papers(&self, topic: usize) -> Result<Vec<PaperId>> {
        self.check(topic).map(|()| self.papers_led_by(topic))
    }

    fn papers_led_by(&self, topic: usize) -> Vec<PaperId> {
        self.described.papers[topic].iter().copied().filter(|&paper| self.corpus.has(paper)).collect()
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
            let share = self.author_shares(row)[topic];
            (line, estimate.author_topics(row)[topic], share)
        };
        let shares = usage.papers[topic]
            .iter()
            .map(|&row| row as usize)
            .map(|row| (basis.papers[row], self.trained_mixture(row)[topic]));
        let of_year = |(&year, counts): (&i32, &Vec<u32>)| {
            (year, counts[topic] as f32 / counts.iter().sum::<u32>().max(1) as f32)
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
