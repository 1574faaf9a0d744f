use serde::Serialize;
use tsify::Tsify;

use super::ask::authorship::Likeness;
use super::{Model, Project, Settings};
use crate::ranking::LossPoint;

/// What the page needs to know about a project at all times.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Summary {
    revision: u32,
    papers: usize,
    unsigned_texts: usize,
    /// What a text is judged by until the user chooses.
    likeness: Likeness,
    authors: usize,
    /// The size of the trained models' vocabulary.
    words: Option<usize>,
    settings: Settings,
    /// The models that can answer, up to date or not.
    trained: Vec<Model>,
    /// The models that are missing or out of date.
    to_train: Vec<Model>,
    /// Whether the ranking model was stopped before its planned end.
    ranking_stopped: bool,
    losses: Vec<LossPoint>,
}

impl Project {
    pub(crate) fn summary(&self) -> Summary {
        let models = self.models.as_ref();
        let ranking = models.and_then(|models| models.ranking.as_ref());
        let unsigned = self.unsigned_documents();
        Summary {
            revision: self.revision,
            papers: self.corpus.papers().len(),
            unsigned_texts: unsigned.len(),
            likeness: self.fitting_likeness(&unsigned),
            authors: self.corpus.authors().count(),
            words: models.map(|models| models.basis.vocabulary.len()),
            settings: self.settings.clone(),
            trained: Model::ALL
                .into_iter()
                .filter(|&model| models.is_some_and(|all| all.has(model)))
                .collect(),
            to_train: Model::ALL.into_iter().filter(|&model| !self.is_up_to_date(model)).collect(),
            ranking_stopped: ranking.is_some_and(|ranking| !ranking.is_complete()),
            losses: ranking.map_or_else(Vec::new, |ranking| ranking.losses().to_vec()),
        }
    }
}
