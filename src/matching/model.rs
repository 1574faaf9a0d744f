use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use super::TfIdf;
use crate::corpus::{AuthorScorer, Dataset, Text};
use crate::error::Result;
use crate::job::{Script, Task};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct MatchModel {
    dataset: Arc<Dataset>,
    #[serde(skip)]
    index: OnceLock<TfIdf>,
}

impl AuthorScorer for MatchModel {
    fn score_authors(&self, text: Text<'_>) -> Vec<f32> {
        self.index.get_or_init(|| TfIdf::new(&self.dataset)).score_authors(text)
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct MatchTask {
    dataset: Arc<Dataset>,
    seed: u32,
}

impl MatchTask {
    pub(crate) fn new(dataset: Arc<Dataset>, seed: u32) -> Self {
        Self { dataset, seed }
    }
}

impl Task for MatchTask {
    type Job = Script<MatchModel>;

    fn start(self) -> Result<Self::Job> {
        Ok(Script::new(|_| async { Ok(MatchModel { dataset: self.dataset, index: OnceLock::new() }) }))
    }
}
