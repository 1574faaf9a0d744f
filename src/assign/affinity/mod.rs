//! How well each submission fits each reviewer's papers.
//!
//! The match model's word vectors are compared paper by paper, and only a reviewer's three nearest papers
//! count, so a long list of publications wins nothing by its length. A coarse comparison of subjects is mixed
//! in for texts that treat the same thing in other words.

mod subjects;
mod terms;
#[cfg(test)]
mod tests;

use ndarray::Array2;
use serde::{Deserialize, Serialize};

use self::subjects::Subject;
pub(crate) use self::terms::Glossary;
use crate::corpus::{Ragged, WordSettings};
use crate::error::Result;
use crate::job::{Pace, Script, Task};
use crate::matching::sparse::{Entry, InvertedIndex};
use crate::math::{dot, quantile};

const NEAREST: usize = 3;
/// Cosines of subjects spread nine times as widely as those of words, so this gives both an equal say.
const SUBJECT_SHARE: f32 = 0.1;
/// An expert fits a submission better than this share of the committee fit a paper of their own.
const EXPERT_QUANTILE: f64 = 0.2;
const EXPERT_SAMPLE: usize = 200;
/// Stands in when nobody has two papers.
const USUAL_EXPERT_LEVEL: f32 = 0.1;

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
    pub(crate) texts: Vec<String>,
    /// Each reviewer's places in `texts`.
    pub(crate) profiles: Ragged<u32>,
    pub(crate) submissions: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Affinities {
    /// Submissions by reviewers.
    pub(crate) table: Array2<Affinity>,
    /// Below this, a reviewer is no expert on a submission.
    pub(crate) expert_level: Affinity,
    pub(crate) glossary: Glossary,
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
        let submissions = texts.len()..{
            texts.extend(submissions);
            texts.len()
        };
        let (vectors, term_count, glossary) = terms::vectors(texts, &words, &pace.part(0.0..0.25)).await;
        let subjects = subjects::of(&vectors, term_count, &pace.part(0.25..0.6)).await;
        let papers = vectors.rows().take(submissions.start).map(|vector| vector.iter().copied()).collect();
        let index = InvertedIndex::new(&papers, term_count);
        drop(papers);
        let committee = Committee::new(&vectors, &subjects, index, &profiles);

        let mut table = Array2::default((submissions.len(), profiles.len()));
        let comparing = pace.part(0.6..0.95);
        for (done, (text, row)) in submissions.clone().zip(table.rows_mut()).enumerate() {
            row.into_iter().zip(committee.affinities(text)).for_each(|(cell, affinity)| *cell = affinity);
            comparing.pause("Comparing submissions with reviewers", done, submissions.len()).await;
        }
        let expert_level = committee.expert_level(&pace.part(0.95..1.0)).await;
        Affinities { table, expert_level, glossary }
    }
}

struct Committee<'a> {
    vectors: &'a Ragged<Entry>,
    subjects: &'a [Subject],
    index: InvertedIndex,
    profiles: &'a Ragged<u32>,
    /// The mean subject of each reviewer's papers.
    centres: Vec<Subject>,
}

impl<'a> Committee<'a> {
    fn new(
        vectors: &'a Ragged<Entry>,
        subjects: &'a [Subject],
        index: InvertedIndex,
        profiles: &'a Ragged<u32>,
    ) -> Self {
        let centres = profiles.rows().map(|papers| subjects::centre(subjects, papers)).collect();
        Self { vectors, subjects, index, profiles, centres }
    }

    fn affinities(&self, text: usize) -> impl Iterator<Item = Affinity> {
        let cosines = self.index.dots(&self.vectors[text]);
        let reviewers = self.profiles.rows().zip(&self.centres);
        reviewers.map(move |(papers, centre)| pooled(&cosines, papers, dot(&self.subjects[text], centre)))
    }

    /// Affinities have no natural scale, so one is taken from how reviewers fit a paper held out of their own.
    async fn expert_level(&self, pace: &Pace) -> Affinity {
        let profiles: Vec<_> = self.profiles.rows().filter(|papers| papers.len() > 1).collect();
        let mut own = Vec::new();
        for papers in profiles.iter().step_by(profiles.len().div_ceil(EXPERT_SAMPLE).max(1)) {
            let (held_out, others) = (papers[0] as usize, &papers[1..]);
            let subject = dot(&self.subjects[held_out], &subjects::centre(self.subjects, others));
            own.push(pooled(&self.index.dots(&self.vectors[held_out]), others, subject).value());
            pace.pause("Finding what counts as expertise", own.len(), EXPERT_SAMPLE).await;
        }
        Affinity::new(quantile(&own, EXPERT_QUANTILE).map_or(USUAL_EXPERT_LEVEL, |level| level as f32))
    }
}

fn pooled(cosines: &[f32], papers: &[u32], subject_cosine: f32) -> Affinity {
    let mut nearest = [0.0; NEAREST];
    for &paper in papers {
        let mut cosine = cosines[paper as usize];
        for kept in &mut nearest {
            (*kept, cosine) = if cosine > *kept { (cosine, *kept) } else { (*kept, cosine) };
        }
    }
    let words = nearest.iter().sum::<f32>() / papers.len().clamp(1, NEAREST) as f32;
    Affinity::new((1.0 - SUBJECT_SHARE) * words + SUBJECT_SHARE * subject_cosine.max(0.0))
}
