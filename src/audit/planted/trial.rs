//! One round of planting each fault and measuring every detector on it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::plant::{self, FAULTY_SHARE, Fault, Planted};
use super::roc::Roc;
use crate::audit::detect::bylines::{self, Doubt, Judged};
use crate::audit::detect::features::mean;
use crate::audit::detect::{AuditTask, namesakes};
use crate::error::{Result, ensure};
use crate::job::{Pace, Script, Task};
use crate::math::seeded;
use crate::models::same_author::evidence::Texts;
use crate::models::same_author::pairs::FeatureSet;
use crate::models::topics::{self, TopicSettings};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Detector {
    /// What the audit reports.
    Audit,
    /// The half of the audit's score that is about the whole byline.
    BylineTest,
    /// The half that is about one co-author.
    CoauthorTest,
    /// The texts and nothing else.
    Words,
    /// Under a topic model that is trained on the faulty corpus.
    Perplexity,
}

/// One detector on one planting of one fault.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub(crate) struct Trial {
    pub(crate) fault: Fault,
    pub(crate) detector: Detector,
    pub(crate) seed: u32,
    pub(crate) planted: usize,
    pub(crate) cases: usize,
    pub(crate) roc: Roc,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct TrialTask {
    audit: AuditTask,
    /// With these, perplexity is tried too.
    topics: Option<TopicSettings>,
}

type Scores = Vec<(Detector, Vec<f64>)>;

impl TrialTask {
    pub(crate) fn new(audit: AuditTask, topics: Option<TopicSettings>) -> Self {
        Self { audit, topics }
    }

    async fn run(self, pace: Pace) -> Result<Vec<Trial>> {
        const FAULTS: [Fault; 4] =
            [Fault::WrongByline, Fault::WrongCoauthor, Fault::Namesakes, Fault::WrongPerson];
        let (texts, real) = self.audit.papers.evidence(&pace.part(0.0..0.05)).await;
        let (seed, pace) = (self.audit.seed, pace.part(0.05..1.0));
        let mut trials = Vec::new();
        for (place, fault) in FAULTS.into_iter().enumerate() {
            let (mut rng, pace) = (seeded(seed, 2 + place as u32), pace.nth_of(place, FAULTS.len()));
            let planted = match fault {
                Fault::WrongByline => plant::wrong_bylines(&real, FAULTY_SHARE, &mut rng),
                Fault::WrongCoauthor => plant::strangers(&real, true, &mut rng),
                Fault::WrongPerson => plant::strangers(&real, false, &mut rng),
                Fault::Namesakes => plant::namesakes(&real, &mut rng),
            };
            let scores = match fault {
                Fault::Namesakes => score_names(&texts, &planted, seed, &pace).await,
                _ => self.score_papers(&texts, &planted, seed, &pace).await?,
            };
            let faults = || planted.cases.iter().map(|&(_, is_faulty)| is_faulty);
            let (cases, planted) = (faults().len(), faults().filter(|&is_faulty| is_faulty).count());
            for (detector, scores) in scores {
                let roc = Roc::new(scores.into_iter().zip(faults()).collect());
                trials.extend(roc.map(|roc| Trial { fault, detector, seed, planted, cases, roc }));
            }
        }
        ensure!(
            !trials.is_empty(),
            TooLittleData,
            "No fault can be planted: that takes several papers by different authors."
        );
        Ok(trials)
    }

    /// A paper that a detector cannot judge comes last, as it does in the audit.
    async fn score_papers(&self, texts: &Texts, planted: &Planted, seed: u32, pace: &Pace) -> Result<Scores> {
        let share = if self.topics.is_some() { 0.2 } else { 1.0 };
        let mut words = Vec::new();
        let (mut rng, judging) = (seeded(seed, 0), pace.part(0.0..share));
        let Judged { doubts, .. } =
            bylines::judge_all(texts, &planted.signatures, &mut rng, &judging, &mut |byline| {
                words.push(f64::from(mean(byline.authors.iter().map(|signer| 1.0 - signer.mean_cosine))));
            })
            .await;
        let by = |score: fn(Doubt) -> f64| doubts.iter().map(|doubt| doubt.map_or(0.0, score)).collect();
        let mut scores = vec![
            (Detector::Audit, by(Doubt::score)),
            (Detector::BylineTest, by(|doubt| doubt.byline_odds)),
            (Detector::CoauthorTest, by(|doubt| doubt.coauthor_odds)),
            (Detector::Words, words),
        ];
        if let Some(settings) = &self.topics {
            let (dataset, pace) = (planted.dataset(&self.audit.papers.basis.dataset), pace.part(share..1.0));
            let training = topics::train(Arc::clone(&dataset), settings, seed)?;
            let model =
                pace.part(0.0..0.9).drive("Training a topic model on the faulty copy", training).await?;
            scores.push((Detector::Perplexity, model.perplexities(&dataset, &pace.part(0.9..1.0)).await));
        }
        Ok(scores)
    }
}

impl Task for TrialTask {
    type Job = Script<Vec<Trial>>;

    fn start(self) -> Result<Self::Job> {
        Ok(Script::new(|pace| self.run(pace)))
    }
}

async fn score_names(texts: &Texts, planted: &Planted, seed: u32, pace: &Pace) -> Scores {
    let authors: Vec<_> = planted.cases.iter().map(|&(author, _)| author).collect();
    let mut all = Scores::new();
    for (detector, feature_set) in [(Detector::Audit, FeatureSet::All), (Detector::Words, FeatureSet::Words)]
    {
        let (mut rng, pace) = (seeded(seed, 1), pace.nth_of(all.len(), 2));
        let mut scores = vec![0.0; planted.signatures.papers.len()];
        for division in
            namesakes::divide_all(texts, &planted.signatures, &authors, feature_set, &mut rng, &pace).await
        {
            scores[division.author as usize] = division.score;
        }
        all.push((detector, authors.iter().map(|&author| scores[author as usize]).collect()));
    }
    all
}
