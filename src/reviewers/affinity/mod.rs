//! How well each submission fits each reviewer's papers.
//!
//! The match model's index is fitted with the reviewers as its authors. Its cosines are pooled over a reviewer's
//! three nearest papers, so a long list of publications wins nothing by its length, and its LSA links texts
//! that treat the same thing in other words. Its last stage is left out: that guesses who wrote a text, and
//! rightly favours those who write much.
//!
//! With the sentence model, the cosines of its embeddings are pooled in the same way and mixed in.

#[cfg(test)]
mod tests;
mod word_counts;

use std::sync::Arc;

use ndarray::Array2;
use serde::{Deserialize, Serialize};

pub(crate) use self::word_counts::WordCounts;
use crate::corpus::{Dataset, Ragged, Record, WordSettings};
use crate::error::{Error, Result, error};
use crate::job::{Pace, Script, Task};
use crate::math::{dot, quantile};
use crate::models::matching::{Direction, Index};
use crate::models::sentence::{Embedding, Embeddings};
use crate::reviewers::texts::{comparable_length, shortened};

const NEAREST: usize = 3;
/// Cosines in the LSA space spread about nine times as widely as those of words, so both get an equal say.
const LSA_SHARE: f32 = 0.1;
/// Fewer texts than this give a crude LSA, whose share then shrinks in proportion.
const TEXTS_FOR_LSA: f32 = 500.0;
/// Chosen on arXiv, for telling the papers of a reviewer's co-authors from others.
const MEANING_SHARE: f32 = 0.2;
/// An expert is at least this far along from a stranger's affinity to that of a reviewer for a paper of their own.
const EXPERT_SHARE: f64 = 0.3;
const EXPERT_SAMPLE: usize = 200;
/// These stand in when nobody has two papers.
const USUAL_EXPERT_LEVEL: f32 = 0.07;
const USUAL_EXPERT_MEANING: f32 = 0.4;
/// How many texts are placed between two pauses.
const BATCH: usize = 128;

/// An affinity from 0 to 1, in ten-thousandths: what is exported is then exactly what was optimised.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Affinity(u16);

impl Affinity {
    const UNIT: f32 = 10_000.0;

    fn new(value: f32) -> Self {
        Self((value.clamp(0.0, 1.0) * Self::UNIT).round() as u16)
    }

    pub(crate) fn value(self) -> f64 {
        f64::from(self.0) / f64::from(Self::UNIT)
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct AffinityTask {
    pub(crate) words: WordSettings,
    /// The reviewers' papers, and any others that help to tell common words from rare ones.
    pub(crate) texts: Vec<Record>,
    /// Each reviewer's places in `texts`.
    pub(crate) profiles: Ragged<u32>,
    pub(crate) submissions: Vec<Record>,
    /// Empty without the sentence model. Otherwise for the reviewers' papers, which lead `texts`, and the submissions.
    pub(crate) embeddings: [Vec<Embedding>; 2],
}

/// The embeddings of the passages, which must all be known.
pub(super) fn look_up(
    embeddings: &Embeddings,
    passages: impl Iterator<Item = String>,
) -> Result<Vec<Embedding>> {
    passages.map(|text| embeddings.get(&text).cloned().ok_or_else(not_embedded)).collect()
}

pub(super) fn not_embedded() -> Error {
    error!(OutOfDate, "The sentence model has not read all of the texts yet. Run this again.")
}

/// One affinity from that by words and that by meaning.
pub(super) fn blend(words: f32, meaning: f32) -> f32 {
    (1.0 - MEANING_SHARE) * words + MEANING_SHARE * meaning.max(0.0)
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Affinities {
    /// Submissions by reviewers.
    pub(crate) table: Array2<Affinity>,
    /// Below this, a reviewer is no expert on a submission.
    pub(crate) expert_level: Affinity,
    pub(crate) word_counts: WordCounts,
}

impl Task for AffinityTask {
    type Job = Script<Affinities>;

    fn start(self) -> Result<Self::Job> {
        Ok(Script::new(|pace| async move { Ok(self.compare(&pace).await) }))
    }
}

impl AffinityTask {
    pub(crate) async fn compare(self, pace: &Pace) -> Affinities {
        let Self { words, mut texts, profiles, submissions, embeddings: [of_papers, of_submissions] } = self;
        let rows = texts.len()..texts.len() + submissions.len();
        let length = comparable_length(texts.iter());
        texts = texts.into_iter().chain(submissions).map(|text| shortened(text, length)).collect();
        pace.pause("Reading submissions and profiles", 0, 1).await;
        let (word_counts, dataset) = WordCounts::new(texts, &profiles, words);
        let mut meanings: Vec<_> = of_papers.iter().map(Embedding::direction).collect();
        meanings.resize(rows.start, Vec::new());
        meanings.extend(of_submissions.iter().map(Embedding::direction));
        meanings.truncate(if of_submissions.is_empty() { 0 } else { rows.end });
        let committee =
            Committee::new(Arc::new(dataset), meanings, of_papers.len(), &pace.part(0.1..0.6)).await;

        let mut table = Array2::default((rows.len(), profiles.len()));
        let comparing = pace.part(0.6..0.95);
        for (done, (text, row)) in rows.clone().zip(table.rows_mut()).enumerate() {
            row.into_iter().zip(committee.affinities(text)).for_each(|(cell, affinity)| *cell = affinity);
            comparing.pause("Comparing submissions with reviewers", done, rows.len()).await;
        }
        let expert_level = committee.expert_level(&pace.part(0.95..1.0)).await;
        Affinities { table, expert_level, word_counts }
    }
}

struct Committee {
    dataset: Arc<Dataset>,
    index: Index,
    /// Each text's direction in the LSA space.
    directions: Vec<Direction>,
    /// The same for each reviewer.
    centres: Vec<Direction>,
    /// Each text's direction in the sentence model's space, if that is used.
    meanings: Vec<Vec<f32>>,
    /// How many of the first texts are reviewers' papers.
    paper_count: usize,
}

/// A text's cosines with the reviewers' papers.
struct Cosines {
    words: Vec<f32>,
    meanings: Option<Vec<f32>>,
}

impl Committee {
    async fn new(dataset: Arc<Dataset>, meanings: Vec<Vec<f32>>, paper_count: usize, pace: &Pace) -> Self {
        let index = Index::fit(Arc::clone(&dataset), &pace.part(0.0..0.85)).await;
        let (mut directions, placing) = (Vec::new(), pace.part(0.85..1.0));
        for text in 0..dataset.paper_count() {
            directions.push(index.direction(&index.terms().vector(dataset.text(text))));
            if text % BATCH == 0 {
                placing.pause("Placing the texts", text, dataset.paper_count()).await;
            }
        }
        let reviewers = 0..dataset.author_count as u32;
        let centres = reviewers.map(|reviewer| centre(&directions, index.papers_of(reviewer))).collect();
        Self { dataset, index, directions, centres, meanings, paper_count }
    }

    fn profiles(&self) -> impl Iterator<Item = &[u32]> {
        (0..self.dataset.author_count as u32).map(|reviewer| self.index.papers_of(reviewer))
    }

    fn cosines(&self, text: usize) -> Cosines {
        let with_papers =
            |own: &Vec<f32>| self.meanings[..self.paper_count].iter().map(|paper| dot(own, paper)).collect();
        Cosines {
            words: self.index.paper_cosines(&self.index.terms().vector(self.dataset.text(text))),
            meanings: self.meanings.get(text).map(with_papers),
        }
    }

    fn affinities(&self, text: usize) -> impl Iterator<Item = Affinity> {
        let cosines = self.cosines(text);
        let reviewers = self.profiles().zip(&self.centres);
        reviewers
            .map(move |(papers, centre)| self.pooled(&cosines, papers, self.directions[text].cosine(centre)))
    }

    fn pooled(&self, cosines: &Cosines, papers: &[u32], lsa_cosine: f32) -> Affinity {
        let share = LSA_SHARE * (self.directions.len() as f32 / TEXTS_FOR_LSA).min(1.0);
        let words = (1.0 - share) * mean_of_nearest(&cosines.words, papers) + share * lsa_cosine.max(0.0);
        Affinity::new(
            cosines.meanings.as_ref().map_or(words, |all| blend(words, mean_of_nearest(all, papers))),
        )
    }

    /// Affinities have no natural scale. One is taken from papers held out of the reviewers' own: how well they fit
    /// their author, and how well anyone else.
    async fn expert_level(&self, pace: &Pace) -> Affinity {
        let profiles: Vec<_> = self.profiles().filter(|papers| papers.len() > 1).collect();
        let (mut own, mut strangers) = (Vec::new(), Vec::new());
        let turns = (EXPERT_SAMPLE / profiles.len().max(1)).max(1);
        for papers in profiles.iter().step_by(profiles.len().div_ceil(EXPERT_SAMPLE).max(1)) {
            for &held_out in papers.iter().step_by(papers.len().div_ceil(turns)) {
                let others: Vec<_> = papers.iter().copied().filter(|&other| other != held_out).collect();
                let (cosines, direction) =
                    (self.cosines(held_out as usize), &self.directions[held_out as usize]);
                own.push(
                    self.pooled(&cosines, &others, direction.cosine(&centre(&self.directions, &others)))
                        .value(),
                );
                let committee =
                    self.profiles().zip(&self.centres).step_by(self.centres.len().div_ceil(EXPERT_SAMPLE));
                let unrelated =
                    committee.filter(|(papers, _)| !papers.is_empty() && !papers.contains(&held_out));
                strangers.extend(
                    unrelated.map(|(papers, centre)| {
                        self.pooled(&cosines, papers, direction.cosine(centre)).value()
                    }),
                );
                pace.pause("Finding what counts as expertise", own.len(), EXPERT_SAMPLE).await;
            }
        }
        let usual = if self.meanings.is_empty() {
            USUAL_EXPERT_LEVEL
        } else {
            blend(USUAL_EXPERT_LEVEL, USUAL_EXPERT_MEANING)
        };
        let level = |own: f64| {
            let stranger = quantile(&strangers, 0.5).unwrap_or(0.0).min(own);
            (stranger + EXPERT_SHARE * (own - stranger)) as f32
        };
        Affinity::new(quantile(&own, 0.5).map_or(usual, level))
    }
}

fn mean_of_nearest(cosines: &[f32], papers: &[u32]) -> f32 {
    let mut nearest = [0.0; NEAREST];
    for &paper in papers {
        let mut cosine = cosines[paper as usize];
        for kept in &mut nearest {
            (*kept, cosine) = if cosine > *kept { (cosine, *kept) } else { (*kept, cosine) };
        }
    }
    nearest.iter().sum::<f32>() / papers.len().clamp(1, NEAREST) as f32
}

fn centre(directions: &[Direction], papers: &[u32]) -> Direction {
    Direction::of_all(papers.iter().map(|&paper| &directions[paper as usize]))
}
