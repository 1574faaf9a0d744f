//! Whether trimming a topic model's training papers helps when some of their bylines really are wrong.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::plant;
use crate::audit::detect::AuditTask;
use crate::audit::detect::bylines::Doubt;
use crate::corpus::Dataset;
use crate::error::{Result, check_range};
use crate::job::{Pace, Script, Task};
use crate::math::seeded;
use crate::models::topics::trimming::{kept_papers, mean_perplexity};
use crate::models::topics::{self, TopicSettings};

/// What a topic model was trained on.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Treatment {
    /// The real bylines.
    Clean,
    /// The faulty copy, whole.
    Untrimmed,
    ByPerplexity,
    ByAudit,
    /// Trimmed by someone who knows where the faults are.
    ByOracle,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Treated {
    pub(crate) treatment: Treatment,
    pub(crate) papers: usize,
    pub(crate) faults_left: usize,
    pub(crate) test_perplexity: f64,
}

/// Plants wrong bylines in a share of the training papers, and trims the same share in three ways.
#[derive(Serialize, Deserialize)]
pub(crate) struct TrimTrialTask {
    training: AuditTask,
    test: Dataset,
    settings: TopicSettings,
    percent: u32,
}

impl TrimTrialTask {
    pub(crate) fn new(
        training: AuditTask,
        test: Dataset,
        settings: TopicSettings,
        percent: u32,
    ) -> Result<Self> {
        check_range("The percentage of wrong bylines", percent, 1, 50)?;
        Ok(Self { training, test, settings, percent })
    }

    async fn run(self, pace: Pace) -> Result<Vec<Treated>> {
        let clean = &self.training.papers.basis.dataset;
        let (texts, real) = self.training.papers.evidence(&pace.part(0.0..0.02)).await;
        let mut rng = seeded(self.training.seed, 2);
        let planted = plant::wrong_bylines(&real, f64::from(self.percent) / 100.0, &mut rng);
        let doubts = self.training.doubts(&texts, &planted.signatures, &pace.part(0.02..0.1)).await.doubts;
        drop(texts);
        let faulty = planted.dataset(clean);
        let faults: Vec<_> = planted.cases.iter().map(|&(_, is_faulty)| is_faulty).collect();

        let pace = |run| pace.part(0.1..1.0).nth_of(run, 5);
        let treated = |treatment, papers, faults_left, test_perplexity| Treated {
            treatment,
            papers,
            faults_left,
            test_perplexity,
        };
        let (_, of_clean) = self.measure(Arc::clone(clean), &pace(0)).await?;
        let (perplexities, of_faulty) = self.measure(Arc::clone(&faulty), &pace(1)).await?;
        let mut results = vec![
            treated(Treatment::Clean, faults.len(), 0, of_clean),
            treated(
                Treatment::Untrimmed,
                faults.len(),
                faults.iter().filter(|&&fault| fault).count(),
                of_faulty,
            ),
        ];
        for (treatment, scores) in [
            (Treatment::ByPerplexity, perplexities),
            (Treatment::ByAudit, doubts.iter().map(|doubt| doubt.map_or(0.0, Doubt::score)).collect()),
            (Treatment::ByOracle, faults.iter().map(|&fault| f64::from(fault)).collect()),
        ] {
            let kept = kept_papers(&faulty, &scores, self.percent);
            let (papers, faults_left) = (kept.len(), kept.iter().filter(|&&paper| faults[paper]).count());
            let (_, of_test) = self.measure(Arc::new(faulty.select(kept)), &pace(results.len())).await?;
            results.push(treated(treatment, papers, faults_left, of_test));
        }
        Ok(results)
    }

    /// The perplexity of each training paper, and the mean of the test papers.
    async fn measure(&self, train: Arc<Dataset>, pace: &Pace) -> Result<(Vec<f64>, f64)> {
        let training = topics::train(Arc::clone(&train), &self.settings, self.training.seed)?;
        let model = pace.part(0.0..0.95).drive("Training topic models", training).await?;
        let of_train = model.perplexities(&train, &pace.part(0.95..0.99)).await;
        Ok((of_train, mean_perplexity(&model.perplexities(&self.test, &pace.part(0.99..1.0)).await)))
    }
}

impl Task for TrimTrialTask {
    type Job = Script<Vec<Treated>>;

    fn start(self) -> Result<Self::Job> {
        Ok(Script::new(|pace| self.run(pace)))
    }
}
