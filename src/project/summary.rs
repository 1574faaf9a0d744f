use serde::Serialize;
use tsify::Tsify;

use super::Project;
use super::log::ChangeLine;
use crate::ask::authorship::Criterion;
use crate::models::ranking::LossPoint;
use crate::workspace::{Model, Settings};

/// What the page needs to know about a project at all times.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Summary {
    revision: u32,
    papers: usize,
    /// The records that were merged into others.
    duplicates: usize,
    /// The papers, where the passages of one text count once.
    texts: usize,
    unsigned_texts: usize,
    /// What a text is judged by until the user chooses.
    criterion: Criterion,
    authors: usize,
    /// Whether the job that tells people apart has yet to see some papers.
    people_due: bool,
    /// The size of the trained models' vocabulary.
    words: Option<usize>,
    settings: Settings,
    /// The models that can answer, up to date or not.
    trained: Vec<Model>,
    /// The models that are missing or out of date.
    to_train: Vec<Model>,
    /// Sequences of unfinished models, to be trained side by side.
    training_plan: Vec<Vec<Model>>,
    losses: Vec<LossPoint>,
    undo: Option<ChangeLine>,
    redo: Option<ChangeLine>,
}

impl Project {
    pub(crate) fn summary(&self) -> Summary {
        let workspace = &self.workspace;
        let (corpus, models) = (workspace.corpus(), workspace.latest_models().ok());
        let ranking = workspace.models(Model::Ranking).and_then(|models| models.ranking()).ok();
        Summary {
            revision: workspace.revision(),
            papers: corpus.papers().len(),
            duplicates: corpus.sources().values().map(|source| source.merged.len()).sum(),
            texts: corpus.document_count(),
            unsigned_texts: corpus.unsigned_documents().len(),
            criterion: if workspace.holds_essays() { Criterion::Style } else { Criterion::Subject },
            authors: corpus.authors().count(),
            people_due: workspace.are_people_due(),
            words: models.map(|models| models.basis.vocabulary.len()),
            settings: self.settings().clone(),
            trained: Model::ALL.into_iter().filter(|&model| workspace.models(model).is_ok()).collect(),
            to_train: Model::ALL.into_iter().filter(|&model| !workspace.is_up_to_date(model)).collect(),
            training_plan: workspace.training_plan(&workspace.unfinished_models()),
            undo: self.log.next_to_undo(),
            redo: self.log.next_to_redo(),
            losses: ranking.map_or_else(Vec::new, |ranking| ranking.losses().to_vec()),
        }
    }
}
