//! How well each submission fits each reviewer's papers.
//!
//! The match model's index is fitted with the reviewers as its authors. Its cosines are pooled over a reviewer's
//! three nearest papers, so a long list of publications wins nothing by its length, and its LSA links texts
//! that treat the same thing in other words. Its last stage is left out: that guesses who wrote a text, and
//! rightly favours those who write much.

#[cfg(test)]
mod tests;
mod word_counts;

use std::sync::Arc;

use ndarray::Array2;
use serde::{Deserialize, Serialize};

pub(crate) use self::word_counts::WordCounts;
use crate::corpus::{Dataset, Ragged, Record, WordSettings};
use crate::error::Result;
use crate::job::{Pace, Script, Task};
use crate::math::quantile;
use crate::models::matching::{Direction, Index};

const NEAREST: usize = 3;
/// Cosines in the LSA space spread about nine times as widely as those of words, so both get an equal say.
const LSA_SHARE: f32 = 0.1;
/// Fewer texts than this give a crude LSA, whose share then shrinks in proportion.
const TEXTS_FOR_LSA: f32 = 500.0;
/// An expert fits a submission better than this share of the committee fit a paper of their own.
const EXPERT_QUANTILE: f64 = 0.2;
const EXPERT_SAMPLE: usize = 200;
/// Stands in when nobody has two papers.
const USUAL_EXPERT_LEVEL: f32 = 0.1;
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
        let Self { words, mut texts, profiles, submissions } = self;
        let rows = texts.len()..texts.len() + submissions.len();
        texts.extend(submissions);
        pace.pause("Reading submissions and profiles", 0, 1).await;
        let (word_counts, dataset) = WordCounts::new(texts, &profiles, words);
        let committee = Committee::new(Arc::new(dataset), &pace.part(0.1..0.6)).await;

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
}

impl Committee {
    async fn new(dataset: Arc<Dataset>, pace: &Pace) -> Self {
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
        Self { dataset, index, directions, centres }
    }

    fn profiles(&self) -> impl Iterator<Item = &[u32]> {
        (0..self.dataset.author_count as u32).map(|reviewer| self.index.papers_of(reviewer))
    }

    fn cosines(&self, text: usize) -> Vec<f32> {
        self.index.paper_cosines(&self.index.terms().vector(self.dataset.text(text)))
    }

    fn affinities(&self, text: usize) -> impl Iterator<Item = Affinity> {
        let cosines = self.cosines(text);
        let reviewers = self.profiles().zip(&self.centres);
        reviewers
            .map(move |(papers, centre)| self.pooled(&cosines, papers, self.directions[text].cosine(centre)))
    }

    fn pooled(&self, cosines: &[f32], papers: &[u32], lsa_cosine: f32) -> Affinity {
        let mut nearest = [0.0; NEAREST];
        for &paper in papers {
            let mut cosine = cosines[paper as usize];
            for kept in &mut nearest {
                (*kept, cosine) = if cosine > *kept { (cosine, *kept) } else { (*kept, cosine) };
            }
        }
        let words = nearest.iter().sum::<f32>() / papers.len().clamp(1, NEAREST) as f32;
        let share = LSA_SHARE * (self.directions.len() as f32 / TEXTS_FOR_LSA).min(1.0);
        Affinity::new((1.0 - share) * words + share * lsa_cosine.max(0.0))
    }

    /// Affinities have no natural scale, so one is taken from how reviewers fit a paper held out of their own.
    async fn expert_level(&self, pace: &Pace) -> Affinity {
        let profiles: Vec<_> = self.profiles().filter(|papers| papers.len() > 1).collect();
        let mut own = Vec::new();
        for papers in profiles.iter().step_by(profiles.len().div_ceil(EXPERT_SAMPLE).max(1)) {
            let (held_out, others) = (papers[0] as usize, &papers[1..]);
            let lsa_cosine = self.directions[held_out].cosine(&centre(&self.directions, others));
            own.push(self.pooled(&self.cosines(held_out), others, lsa_cosine).value());
            pace.pause("Finding what counts as expertise", own.len(), EXPERT_SAMPLE).await;
        }
        Affinity::new(quantile(&own, EXPERT_QUANTILE).map_or(USUAL_EXPERT_LEVEL, |level| level as f32))
    }
}

fn centre(directions: &[Direction], papers: &[u32]) -> Direction {
    Direction::of_all(papers.iter().map(|&paper| &directions[paper as usize]))
}
